"""Two systems under one reference."""

SAID = "we saw the old mill"
HEARD = {
    "same": (SAID, SAID),
    "a wins": (SAID, "we saw the mill"),
    "b wins far": ("he was a cold mill", "We saw the old mill."),
    "both err": ("we saw the old hill", "we saw the gold mill"),
}
BENCH = {
    "a": [(id, SAID, heard[0]) for id, heard in HEARD.items()],
    "b": [(id, SAID, heard[1]) for id, heard in reversed(HEARD.items())],
}


def test_both_stand_under_one_reference(show):
    page = show(BENCH).open(system="a")
    page.choose("#versus", "b")
    shown = page.each("#utterances > li", "[...e.querySelectorAll('.id, dd')].map(part => part.textContent)")
    assert sorted(shown) == sorted([id, SAID, *heard] for id, heard in HEARD.items())
    page.type("#search", "both")
    assert page.texts(".passage dt") == ["Reference", "a", "b"]
    assert page.texts("mark") == ["old", "mill", "hill", "gold"]
    page.type("#search", "a wins")
    assert page.drawn(".hypothesis:last-child .delete", "before") == ["old"]
    assert (
        page.texts("#difference li")[-1]
        == "a has fewer errors in 1 utterance, and b in 1. They have equally many in 2."
    )
    assert page.texts("#difference li")[0].startswith("WER: Too few utterances")


def test_sort_and_filter_by_the_difference(show):
    page = show(BENCH).open(system="a", versus="b")
    for choice, ends in {
        "Most in favour of a": ("a wins", "b wins far"),
        "Most in favour of b": ("b wins far", "a wins"),
    }.items():
        page.choose("#sort", choice)
        assert (page.texts(".id")[0], page.texts(".id")[-1]) == ends
    page.choose("#sort", "Largest difference")
    for choice, ids in {
        "Where either is better": ["b wins far", "a wins"],
        "Where a is better": ["a wins"],
        "Where b is better": ["b wins far"],
    }.items():
        page.choose("#show", choice)
        assert page.texts(".id") == ids
    page.choose("#system", "b")
    assert (page.address["system"], page.address["versus"]) == ("b", "a")


def test_switching_the_system_keeps_the_place(show):
    page = show(
        {
            "a": [(f"u{at}", SAID, SAID + " x" * (at // 10)) for at in range(120)],
            "b": [(f"u{at}", SAID, SAID + " x" * (12 - at // 10)) for at in range(120)],
        }
    ).open(system="a")
    page.run("document.querySelector('[data-utterance=u100]').scrollIntoView()")
    for menu, system in (("#system", "b"), ("#versus", "a")):
        page.choose(menu, system)
        assert page.is_in_view("li:has([data-utterance=u100]) .reference")


def test_rows_without_shared_ids_are_paired_by_their_references(show):
    page = show({"a": [("1", "cat", "cap"), ("2", "dog", "dot")], "b": [("3", "dog", "fog"), ("4", "cat", "hat")]})
    shown = page.open(system="a", versus="b").texts(".passage dd")
    assert shown == ["cat", "cap", "hat", "dog", "dot", "fog"]
