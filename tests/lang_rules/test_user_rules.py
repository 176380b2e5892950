import pytest

import polywer


@pytest.fixture
def rules(tmp_path):
    def written(text):
        path = tmp_path / "rules.toml"
        path.write_text(text, "utf-8")
        return path

    return written


@pytest.mark.parametrize(
    ("text", "first", "same", "near_miss"),
    [
        ('equivalences = [["Catherine", "Kathryn"]]', "ask Catherine", "ask KATHRYN", "ask Katrina"),
        ('[equivalences]\nCatherine = "Kathryn"', "ask Catherine,", "ask Kathryn", "ask Kathryn's"),
        ('[equivalences]\n"New York" = ["NY", "the Big Apple"]', "in new york", "in the big apple", "in the apple"),
        ('[equivalences]\n"3M" = "three em"', "buy 3M", "buy three em", "buy three million"),
        ('[equivalences]\nCatherine = "Kathryn"', "Catherine's desk", "Kathryn's desk", "Kathryn desk"),
        (r"drop = ['\$\w+\$']", "go $door$ on", "go on", "go door on"),
        ("[rewrite]\n'(\\w+)=(\\w+)' = '\\2'", "a libry=library book", "a library book", "a libry book"),
        ('ignore = ["you know"]', "it is, you know, fine", "it is fine", "it is you fine"),
        ("forgive_compounds = true", "now here it is", "nowhere it is", "a databases here"),
    ],
)
def test_rules_that_forgive(rules, text, first, same, near_miss):
    options = {"lang": "en", "rules": rules(text)}
    assert polywer.wer(first, same, lang="en") > 0
    assert polywer.wer(first, same, **options) == polywer.wer(same, first, **options) == 0
    assert polywer.wer(first, near_miss, **options) > 0


@pytest.mark.parametrize(
    ("switch", "lang", "first", "now_wrong", "still_same"),
    [
        ("keep_fillers", "en", "um 2 cats", "2 cats", "Um, two cats"),
        ("keep_case", "en", "I'm in Nice", "I'm in nice", "I am in Nice."),
        ("keep_punctuation", "en", "yes, 2.5 kg", "yes 2.5 kg", "Yes, two point five kilograms"),
        ("keep_script", "zh", "3个问题", "3個問題", "三个问题"),
    ],
)
def test_switches_that_keep(rules, switch, lang, first, now_wrong, still_same):
    path = rules(f"{switch} = true")
    assert polywer.score(first, now_wrong, lang=lang).errors == 0
    assert polywer.score(first, now_wrong, lang=lang, rules=path).errors > 0
    assert polywer.score(first, still_same, lang=lang, rules=path).errors == 0


def test_equivalences_work_without_spaces(rules):
    options = {"lang": "ja", "rules": rules('equivalences = [["斉藤", "斎藤"]]')}
    assert polywer.cer("斉藤さんです", "斎藤さんです", **options) == 0
    assert polywer.cer("斉藤さんです", "佐藤さんです", **options) > 0


def test_rules_enter_the_signature(rules):
    texts = ("", 'ignore = ["a"]', 'ignore = ["b"]', "keep_case = true")
    assert len({polywer.score("x", "x", rules=rules(text)).signature for text in texts}) == len(texts)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("keep_filler = true", "keep_filler: no such key"),
        ('keep_case = "yes"', "keep_case: must be true or false"),
        ('ignore = "like"', "ignore: must be a list"),
        ('equivalences = [["a", "b"], ["c"]]', r"equivalences\[1\]: needs two"),
        ("[equivalences]\nsix = 6", "equivalences.six: 6 must be a text"),
        ('[equivalences]\na = "b"\nignore = ["c"]', "move ignore above"),
        ("drop = ['(a']", "drop: '.a' cannot be used"),
        ('drop = ["\\bx"]', "single quotes"),
        ("[rewrite]\na = '\\2'", "rewrite: 'a' cannot be used"),
        ("[equivalences]\ndrop = ['<.*>']", "move drop above"),
        ("[languages.englsh]", "languages.englsh: unknown language"),
        ("[languages.en]\nignor = []", "languages.en.ignor: no such key"),
        ("format_version = 2", "format_version"),
        ("ignore = [", "rules.toml: "),
    ],
)
def test_errors_name_the_key(rules, text, named):
    with pytest.raises(polywer.InputError, match=named):
        polywer.score("a", "a", rules=rules(text))


def test_rules_are_refused_where_they_would_do_nothing(rules):
    with pytest.raises(polywer.InputError, match="standard profile"):
        polywer.score("a", "a", profile="basic", rules=rules('ignore = ["a"]'))


def test_later_rules_add_to_earlier_ones(rules):
    sources = [rules('ignore = ["like"]\nkeep_case = true'), {"ignore": ["well"], "keep_case": False}]
    assert polywer.score("Well like Paris", "paris", lang="en", rules=sources).errors == 0
    assert polywer.score("like Paris", "paris", lang="en", rules=sources[:1]).errors == 1


def test_a_section_holds_only_for_its_language():
    rules = {"languages": {"portuguese": {"ignore": ["tipo"]}}}
    errors = {lang: polywer.score("tipo dos", "dos", lang=lang, rules=rules).errors for lang in ("pt", "pt-BR", "es")}
    assert errors == {"pt": 0, "pt-BR": 0, "es": 1}


def test_new_keys_are_still_words_in_equivalences():
    assert polywer.wer("a drop", "a drip", rules={"format_version": 1, "equivalences": {"drop": "drip"}}) == 0


def test_a_pattern_that_never_ends_is_refused(monkeypatch):
    monkeypatch.setattr("lang_rules.text.user_rules.PATIENCE", 0.01)
    with pytest.raises(polywer.InputError, match="simplify it"):
        polywer.score("a" * 60, "b", rules={"drop": ["(a|aa)+[bc]"]})
