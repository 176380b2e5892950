"""Searching the texts."""

import pytest

TYPE_AT_ONCE = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
CASES = [
    ("don't", "I don’t know", "I dont know", "don’t"),
    ("won’t", "I won't go", "I won t go", "won't"),
    ("old mill", "the Old   Mill", "the oldmill", "Old   Mill"),
    (" red  car ", "a red\u00a0car", "a red bar", "red\u00a0car"),
    ("e-mail", "an e‑mail", "an e mail", "e‑mail"),
    ("a.*(", "say a.*( now", "say ab( now", "a.*("),
    ("café", "un cafe\u0301 noir", "un cafe noir", "cafe\u0301"),
    ("gb 5", "ＧＢ　５です", "GB 6です", "ＧＢ　５"),
    ("ガス", "ｶﾞｽです", "カスです", "ｶﾞｽ"),
    ("น้ำ", "ดื่มน้ำเย็น", "ดื่มนำเย็น", "น้ำ"),
    ("كتب", "قد كَتَبَ الولد", "قد كسب الولد", "كَتَبَ"),
    ("οδος", "Η ΟΔΟΣ", "Η ΟΔΟΙ", "ΟΔΟΣ"),
    ("istanbul", "İstanbul", "Astanbul", "İstanbul"),
    ("𠮷野", "😀𠮷野家", "😀吉野家", "𠮷野"),
]


def test_a_search_finds_other_ways_to_type_a_text_but_no_near_miss(show):
    texts = [text for _, match, miss, _ in CASES for text in (match, miss)]
    page = show({"a": [(str(at), text, "") for at, text in enumerate(texts)]}, profile="none").open()
    found = {}
    for query, *_ in CASES:
        page.run(TYPE_AT_ONCE, page.one("#search"), query)
        found[query] = page.texts(".reference"), "".join(page.texts("mark.hit"))
    assert found == {query: ([match], hit) for query, match, _, hit in CASES}


@pytest.mark.parametrize("key", ["next", "ENTER"])
def test_matches_are_counted_highlighted_and_visited_in_turn(show, key):
    filler = "over the hill and far away. " * 40
    said = f"{filler}The first Quarter. {filler}A quarterly report. {filler}"
    page = show({"a": [("call", said, said.replace("quarterly", "porterly")), ("short", "quarter", "water")]}).open()
    page.type("#search", "quarter")
    assert page.texts("#count") == ["4 matches in 2 utterances"]
    assert page.texts("mark.hit") == ["Quarter", "Quarter", "quarter", "quarter"]
    for number in (1, 2, 3, 4, 1):
        page.click("#next") if key == "next" else page.press(key)
        assert page.each("mark.hit", "e.ariaCurrent").index("true") == number - 1
        assert page.texts("#step") == [f"{number} of 4 matches"]
        assert page.is_in_view("mark[aria-current]")
    page.click("#previous")
    assert page.texts("#step") == ["4 of 4 matches"]
    page.type("#search", "nothing")
    assert page.texts("#count, #step") == ["0 of 2 utterances"]
