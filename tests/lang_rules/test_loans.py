import pytest

import polywer


@pytest.mark.parametrize(
    ("lang", "term", "reference", "hypothesis", "wrong"),
    [
        ("ko", "멤버십", "새 멤버쉽을 샀다", "새 멤버십을 샀다", "새 멤버를 샀다"),
        ("th", "โน้ตบุ๊ก", "ซื้อโน๊ตบุ๊ค", "ซื้อโน้ตบุ๊ค", "ซื้อโน้ต"),
    ],
)
def test_a_key_term_is_found_in_any_spelling_of_a_loan(lang, term, reference, hypothesis, wrong):
    found = [polywer.score(reference, each, lang=lang, keyterms=[term]) for each in (hypothesis, wrong)]
    assert [result.metrics["keyterm_recall"] for result in found] == [1, 0]


def test_a_loan_with_its_particle_is_one_word():
    found = [
        polywer.score("메세지를 봐", each, lang="ko", unit="word").errors for each in ("메시지를 봐", "메시지가 봐")
    ]
    assert found == [0, 1]
