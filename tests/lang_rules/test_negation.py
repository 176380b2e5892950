import pytest

from lang_rules.meaning.negation import FILE, negation_finder
from lang_rules.registry import load_language, neutral_language
from lang_rules.rules.files import LANGUAGES, read
from lang_rules.rules.templates import wordings
from lang_rules.text.running_text import RunningText
from lang_rules.text.standard import StandardNormalizer
from lang_rules.text.user_rules import UserRules

CODES = sorted(path.parent.name for path in LANGUAGES.glob(f"*/{FILE}"))

# A negated sentence, and one that only looks so or says the opposite. Model-written.
SENTENCES = [
    ("en", "I haven't been", "I know the knot"),
    ("en", "it ain't so", "the notes are here"),
    ("sv", "jag har inte ont", "ett intyg på internet"),
    ("de", "Ich habe keine Schmerzen", "meine Nichte kommt"),
    ("nl", "ik heb geen pijn", "ik heb een nier"),
    ("fr", "je ne fume plus", "il fume plus que cette personne"),
    ("fr", "personne ne vient", "il passe"),
    ("es", "nunca fuma", "el norte"),
    ("pt", "não fuma", "fica no norte"),
    ("it", "non fuma", "il nonno"),
    ("ro", "n-am timp", "am un nume"),
    ("ru", "он не курит", "несколько недель"),
    ("uk", "болю немає", "неділя"),
    ("pl", "nie palę", "niedziela"),
    ("cs", "nemám čas", "čaj nebo káva"),
    ("fi", "en tiedä", "eilen"),
    ("el", "δεν καπνίζω", "το δέντρο"),
    ("tr", "ilacı almadım", "ilacı aldım"),
    ("tr", "gelmiyorum", "namaz ve komedi"),
    ("tr", "içmeyin", "çalışmasını bekledi"),
    ("tr", "sigara içmem", "tamam"),
    ("ar", "ولم يذهب", "ما اسمك"),
    ("fa", "نمی‌روم", "نمک و نان"),
    ("he", "שלא ידע", "לאכול"),
    ("hi", "दर्द नहीं है", "नया नाम"),
    ("id", "saya tidak merokok", "takut"),
    ("vi", "tôi chưa ăn", "đi chùa"),
    ("th", "ผมไม่กินยา", "กินอย่างไร"),
    ("ja", "薬を飲まないでください", "数が少ない"),
    ("ja", "薬を飲みません", "まず飲みます"),
    ("ja", "痛くなかった", "危ない"),
    ("zh", "我沒有吃药", "不过未来特别好"),
    ("zh", "别吃", "别人差不多都吃"),
    ("zh", "他不是", "他是不是"),
    ("yue", "我唔食藥", "唔該你"),
    ("ko", "약을 먹지 않았다", "안녕하세요"),
    ("ko", "약을 안 먹어요", "안전한 방안"),
]


def negations(code, text, unit=None):
    language = load_language(code)
    normalizer = StandardNormalizer(language, unit or language.unit, UserRules())
    return list(negation_finder(language).find(RunningText.of(normalizer(text), normalizer)))


@pytest.mark.parametrize("unit", ["word", "char", "mixed"])
@pytest.mark.parametrize(("code", "negated", "plain"), SENTENCES)
def test_sentences(code, negated, plain, unit):
    assert len(negations(code, negated, unit)) == 1
    assert negations(code, plain, unit) == []


@pytest.mark.parametrize("code", CODES)
def test_every_listed_word_is_found_after_normalization(code):
    rules = read(LANGUAGES / code / FILE)
    language = load_language(code)
    words = [word for template in rules["words"] for word in wordings(template)]
    normalizer, finder = StandardNormalizer(language, language.unit, UserRules()), negation_finder(language)
    texts = {word: RunningText.of(normalizer(word), normalizer) for word in words}
    assert [word for word, text in texts.items() if not any(finder.find(text))] == []


def test_an_affix_gives_the_stem_to_look_for():
    normalizer = StandardNormalizer(load_language("en"), "word", UserRules())
    text = RunningText.of(normalizer("unsafe under income harmless unless"), normalizer)
    found = negation_finder(normalizer.language).find_affixed(text)
    assert [negation.stems for negation in found] == [("safe",), ("harm",), ("un",)]


def test_no_data_no_finder():
    assert negation_finder(neutral_language()) is None
