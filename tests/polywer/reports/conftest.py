import json
import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(tmp_path):
    def write(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())

    return write


@pytest.fixture
def bench(write):
    """In English, a errs once in 8 words and b twice; in Japanese, a errs once in 4 characters and b is absent."""
    write(
        {
            "bench/en/reference.txt": "the red car\nit costs 5 dollars today\n",
            "bench/en/a.txt": "the red cart\nit costs five dollars today\n",
            "bench/en/b.txt": "a red cart\nIt costs $5 today.\n",
            "bench/ja/reference.txt": "橋を渡る\n",
            "bench/ja/a.txt": "箸を渡る。\n",
        }
    )
    return "bench"


@pytest.fixture
def run():
    def run(*arguments):
        command = [sys.executable, "-m", "polywer", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    return run


@pytest.fixture
def write_rows(write):
    """Write JSON Lines files, each from a list of objects."""
    return lambda files: write({name: "".join(json.dumps(row) + "\n" for row in rows) for name, rows in files.items()})
