import json
from pathlib import Path

import pytest

from polywer.errors import InputError
from polywer.readers import ReadOptions, read_pairs


class Files:
    """Writes files in a scratch folder and reads them as pairs."""

    def write(self, name, content):
        """Bytes, text, or a list of records as JSON Lines."""
        if isinstance(content, list):
            content = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in content)
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def pairing(self, contents, **options):
        return read_pairs(*(self.write(*each) for each in contents.items()), options=ReadOptions(**options))

    def pairs(self, contents, **options):
        return list(self.pairing(contents, **options))

    def rows(self, contents, **options):
        return [pair[:3] for pair in self.pairing(contents, **options)]

    def texts(self, contents, **options):
        return [pair[1:3] for pair in self.pairing(contents, **options)]

    def heard(self, name, content, **options):
        """The one transcript in a hypothesis file."""
        [pair] = self.pairs({"reference.txt": "words\n", name: content}, **options)
        return pair.hypothesis

    def refusal(self, contents, **options):
        with pytest.raises(InputError) as caught:
            self.pairs(contents, **options)
        return str(caught.value)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Files()
