"""The suspects of the audit."""

HEARD = {
    "sound": "the ship left the harbour at dawn",
    "cut": "we walked along the old canal for an hour",
    "swapped": "please send the blue folder to my office",
}
SAID = HEARD | {"cut": "😀 We walked along for an hour.", "swapped": "a storm is coming from northern hills tonight"}
BENCH = {system: [(id, SAID[id], HEARD[id]) for id in HEARD] for system in "abc"}
BENCH["d"] = [("sound", SAID["sound"], "the sheep left"), *((id, SAID[id], SAID[id]) for id in ("cut", "swapped"))]


def test_the_overview_counts_them_and_leads_to_each(show):
    page = show(BENCH).visit()
    row = [text.strip() for text in page.texts("#suspects td")]
    assert row == [
        "2 of 3",
        "swapped cut",
        "d: 23.81%",
        "a, b, c: 0.00%",
    ]
    page.click("#suspects [data-utterance=cut]")
    page.wait_for_sheet()
    assert page.texts(".id") == ["swapped", "cut"]
    assert page.texts("[aria-current] .id") == ["cut"]
    assert page.texts("#facts dl > :last-child") == ["Without the suspects71.43%WER, rank 4 (was 1)"]


def test_a_suspect_shows_what_the_systems_agree_on_and_where(show):
    page = show(BENCH).open(system="a", sort="suspect")
    assert page.texts(".id") == ["swapped", "cut", "sound"]
    assert [text.endswith("belong to its audio.") for text in page.texts(".suspicion")] == [True, False]
    assert page.texts(".findings li") == [
        f"3 of 4 systems… → {HEARD['swapped']}",
        "3 of 4 systems😀 We walked along∅ → the old canal for an hour.",
    ]
    page.all(".findings a")[1].click()
    assert page.each("mark.suspect[aria-current]", "e.previousSibling.textContent") == ["😀 We walked along"]


def test_two_systems_are_not_audited(show):
    assert not show({system: BENCH[system] for system in "ab"}).visit().all("#suspects")
