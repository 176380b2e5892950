import json
from itertools import groupby
from pathlib import Path

import pytest

from polywer.api import score_files
from polywer.errors import InputError
from polywer.pair import Segment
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

    def turns(self, name, content, **options):
        """Who says what in a hypothesis file."""
        [pair] = self.pairs({"reference.txt": "words\n", name: content}, document=True, **options)
        runs = groupby(pair.hypothesis_segments or [Segment(pair.hypothesis)], key=lambda segment: segment.speaker)
        turns = [(speaker, " ".join(segment.text for segment in run)) for speaker, run in runs]
        assert " ".join(text for _, text in turns) == pair.hypothesis
        return turns

    def times(self, name, content):
        [pair] = self.pairs({"reference.txt": "words\n", name: content}, document=True)
        return [(segment.start, segment.end) for segment in pair.hypothesis_segments]

    def counts(self, contents, **options):
        [result] = score_files(*(self.write(*each) for each in contents.items()), lang="en", **options)
        return result.errors, result.reference_length

    def refusal(self, contents, **options):
        with pytest.raises(InputError) as caught:
            self.pairs(contents, **options)
        return str(caught.value)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Files()
