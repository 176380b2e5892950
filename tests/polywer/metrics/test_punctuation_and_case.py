import json

import pytest

import polywer
from polywer.present.terminal.metrics import metric_lines

# The errors, and the marks of both sides once they are paired.
PUNCTUATION = [
    ("en", "Hello, world.", "Hello, world.", 0, 2),
    ("en", "Hello, world.", "hello world", 2, 2),
    ("en", "Hello, world.", "Hello. World?", 2, 2),
    ("en", "Hello world", "Hello, world.", 2, 2),
    ("en", "Yes, we can go.", "Yes we, can go.", 2, 3),
    ("en", "The cat, the dog.", "The hat, the log.", 0, 2),
    ("en", "We left early. They stayed.", "We left. They stayed.", 0, 2),
    ("en", "We left. They stayed.", "We left them there. They stayed.", 0, 2),
    ("en", "One, two. Three?", "", 3, 3),
    ("en", "", "Thank you.", 1, 1),
    ("en", "Really?! Stop!!!", "Really? Stop!", 1, 3),
    ("en", "Wait... no.", "Wait… no.", 0, 2),
    ("en", 'She said "go".', "She said go.", 0, 1),
    ("en", "Dr. Lee took 3.5 mg.", "Doctor Lee took three point five milligrams.", 0, 1),
    ("en", "Dr. Lee took 3.5 mg.", "Dr Lee took 3.5 mg", 1, 1),
    ("en", "It cost $1,200.50 in all.", "It cost twelve hundred dollars and fifty cents in all.", 0, 1),
    ("en", "On May 5, 2020, we met.", "On May fifth, twenty twenty, we met.", 0, 2),
    ("en", "On May 5, 2020, we met.", "On May fifth twenty twenty we met.", 1, 2),
    ("en", "Come at 5 p.m. Then eat.", "Come at five pm. Then eat.", 0, 2),
    ("en", "Come at 5 p.m.", "Come at five pm", 1, 1),
    ("en", "The U.S. team won.", "The US team won.", 0, 1),
    ("en", "Ask J. Lee.", "Ask J Lee.", 0, 1),
    ("en", "See example.org now.", "See example dot org now.", 0, 1),
    ("en", "Um, I, uh, think so.", "I think so.", 0, 1),
    ("en", "Yes, um, I do.", "Yes, I do.", 0, 2),
    ("en", "Yes. Um, I do.", "Yes I do.", 1, 2),
    ("en", "Fine. [inaudible 00:12] Go on.", "Fine. Go on.", 0, 2),
    ("de", "Am 3. Mai sind es 3,5 Grad.", "Am dritten Mai sind es drei Komma fünf Grad.", 0, 1),
    ("de", "Obst, z. B. Äpfel.", "Obst, zum Beispiel Äpfel.", 0, 2),
    ("fr", "Tu viens ? Oui !", "Tu viens? Oui!", 0, 2),
    ("es", "¿Qué tal? Bien.", "Qué tal? Bien.", 1, 3),
    ("ja", "はい、そうです。", "はい,そうです.", 0, 2),
    ("ja", "子供が、来ますか？", "子どもが来ますか。", 2, 2),
    ("ja", "3.5キロです。", "三点五キロです。", 0, 1),
    ("zh", "苹果、香蕉，都好。", "苹果，香蕉，都好。", 1, 3),
    ("hi", "मैं ठीक हूँ। और आप?", "मैं ठीक हूँ. और आप", 1, 2),
    ("ar", "نعم، كيف حالك؟", "نعم, كيف حالك?", 0, 2),
    ("el", "Τι κάνεις;", "Τι κάνεις?", 0, 1),
]
# The words with the wrong case, and the correct words.
CASE = [
    ("en", "Hello World", "hello World", 1, 2),
    ("en", "Hello World", "hello Word", 1, 1),
    ("en", "the iPhone by NASA", "the iphone by Nasa", 2, 4),
    ("en", "I'm here", "i'm here", 1, 3),
    ("en", "I'm here", "I am here", 0, 3),
    ("en", "It's here", "it is here", 1, 3),
    ("en", "Two cats", "2 cats", 0, 2),
    ("en", "for Film-editing", "for Film Editing", 1, 3),
    ("en", "a Well-Known name", "a well-known name", 2, 4),
    ("en", "ask Mr. Lee", "ask mister Lee", 0, 3),
    ("en", "Colour me", "Color me", 0, 2),
    ("en", "Colour me", "color me", 1, 2),
    ("en", "Um, the cat", "The cat", 0, 2),
    ("en", "Um. The cat", "the cat", 1, 2),
    ("en", "the U.S. team", "the US team", 0, 3),
    ("de", "der Hund bellt", "der hund Bellt", 2, 3),
    ("tr", "İzmir ve Isparta", "İzmir ve ısparta", 1, 3),
    ("ru", "Это Москва", "это Москва", 1, 2),
    ("ja", "Pythonを学ぶ", "pythonを学ぶ", 1, 1),
    ("ja", "本を読む", "本を読む", 0, 0),
]


@pytest.mark.parametrize(("lang", "reference", "hypothesis", "errors", "marks"), PUNCTUATION)
def test_punctuation(lang, reference, hypothesis, errors, marks):
    result = polywer.score(reference, hypothesis, lang=lang, metrics="punctuation")
    assert result.tallies.ratios["punctuation"] == (errors, marks)


@pytest.mark.parametrize(("lang", "reference", "hypothesis", "wrong", "correct"), CASE)
def test_case(lang, reference, hypothesis, wrong, correct):
    assert polywer.score(reference, hypothesis, lang=lang, metrics="case").tallies.ratios["case"] == (wrong, correct)


@pytest.mark.parametrize(
    "options",
    [
        {"unit": "char"},
        {"profile": "none"},
        {"profile": "whisper"},
        {"rules": {"keep_case": True, "keep_punctuation": True}},
    ],
)
def test_the_words_are_aligned_alike_under_any_settings(options):
    result = polywer.score(
        "Take 15 mg, Ann.", "take fifteen milligrams. Ann.", lang="en", metrics="punctuation,case", **options
    )
    assert (result.metrics["punctuation"], result.metrics["case"]) == (1 / 2, 1 / 4)


def test_each_mark_has_its_precision_and_recall():
    result = polywer.score("So, we go. Do we? Yes.", "So. We go. Do we. Yes", lang="en", metrics="punctuation")
    marks = {each.pop("mark"): each for each in json.loads(json.dumps(result.to_dict()))["marks"]}
    assert marks["period"] == {"hits": 1, "missed": 1, "invented": 2, "recall": 1 / 2, "precision": 1 / 3, "f1": 2 / 5}
    assert (marks["comma"]["recall"], marks["comma"]["precision"]) == (0, None)
    assert (result.metrics["punctuation"], result.metrics["punctuation_f1"]) == (3 / 4, 2 / 7)
    assert any("period" in line and "33.33%" in line for line in metric_lines(result.tallies, result.unit))


def test_frequent_errors_show_a_wrong_case():
    result = polywer.score("Great, a Cat", "great, a hat", lang="en", top=5, rules={"keep_case": True})
    assert [each[:2] for each in result.analysis.substitutions] == [("Great", "great"), ("cat", "hat")]
