import random

from rapidfuzz.distance import Editops, Levenshtein

from polywer.align.levenshtein import LONG, edits, rough_edits


def texts(lost=0):
    draw = random.Random(1)
    reference = "".join(draw.choices("กขคงจฉชซญดตถทนบปผพฟมยรลวสหอ", k=3 * LONG))
    heard = "".join(draw.choice(["", "ฮ", letter * 2]) if draw.random() < 0.05 else letter for letter in reference)
    return reference, heard[:LONG] + heard[LONG + lost :]


def test_a_long_text_has_the_edits_of_its_own_characters():
    assert edits(*texts()) == Levenshtein.editops(*texts(), score_hint=31).as_list()


def test_sections_give_a_true_script_that_is_as_short():
    for reference, hypothesis in (texts(), texts(lost=LONG // 2)):
        script = rough_edits(reference, hypothesis)
        assert Editops(script, len(reference), len(hypothesis)).apply(reference, hypothesis) == hypothesis
        assert len(script) == len(edits(reference, hypothesis))
