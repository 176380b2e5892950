"""What `normalize` writes is used as training text, so it holds no guess at a word."""

import pytest

import polywer


@pytest.mark.parametrize(
    ("lang", "text", "written"),
    [
        ("en", "It's been a while, and she'd gone.", "it's been a while and she'd gone"),
        ("en", "We don't know Dr. Lee of Elm Dr.", "we do not know doctor lee of elm drive"),
        ("en", "the dr said 2 things, e.g. this", "the dr said two things eg this"),
        ("de", "Fr. Weber sagt, fr. geht nicht", "frau weber sagt fr geht nicht"),
        ("ko", "내일 3시에 만나요.", "내일 세 시에 만나요"),
        ("zh", "我有3个 Apple Watch，很好。", "我有三个 apple watch很好"),
        ("zh,en", "I don't 知道。", "i do not 知道"),
    ],
)
def test_only_what_is_certain_is_rewritten(lang, text, written):
    assert polywer.normalize(text, lang=lang) == written
    assert polywer.score(text, written, lang=lang).errors == 0


def test_korean_keeps_its_spaces_under_basic():
    assert polywer.normalize("내일 만나요.", lang="ko", profile="basic") == "내일 만나요"
