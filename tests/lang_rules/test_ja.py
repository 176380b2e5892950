from concurrent.futures import ThreadPoolExecutor

import pytest

import polywer
from lang_rules.registry import load_language
from polywer.testing import assert_forgiven, errors_both_ways

SPELLINGS = [
    ("子供が遊ぶ", "子どもが遊ぶ", "子猫が遊ぶ"),
    ("座って下さい", "座ってください", "座ってくださる"),
    ("雪が降る", "雪がふる", "雪が振る"),
    ("橋を架ける", "はしを架ける", "箸を架ける"),
    ("私が書く", "わたしがかく", "私が書ける"),
    ("まだ来ない", "まだこない", "まだきない"),
    ("課題に取り組む", "課題に取りくむ", "課題に取り組め"),
    ("着用を義務付ける", "着用を義務づける", "着用を義務付けた"),
    ("取り扱い説明書", "取扱説明書", "取り扱う説明書"),
    ("会議を行なう", "会議を行う", "会議を行え"),
    ("荷物を仕分けする", "荷物をしわけする", "荷物を仕訳する"),
    ("意味が分かる", "意味が解る", "意味が変わる"),
    ("映画を見る", "映画を観る", "映画を診る"),
    ("時計を直す", "時計をなおす", "時計を治す"),
    ("大学の付属病院", "大学の附属病院", "大学の不足病院"),
    ("猫が鳴く", "ネコが鳴く", "ネゴが鳴く"),
    ("暴徒が来た", "ぼうとが来た", "ボートが来た"),
    ("ウォン・カンセン氏", "ウォンカンセン氏", "ウォン幹線氏"),
    ("山田さんです", "ヤマダさんです", "ヤマタさんです"),
    ("プリンターを買う", "プリンタを買う", "プリントを買う"),
    ("ドラマを見た", "どらまを見た", "ドラマーを見た"),
    ("メインの通り", "メーンの通り", "メンツの通り"),
    ("レインの歌", "れいんの歌", "レーンの歌"),
    ("レヴォナリス社", "レボナリス社", "レポナリス社"),
    ("YouTubeで見た", "ユーチューブで見た", "チューブで見た"),
    ("そうですねー", "そうですねえ", "そうですかあ"),
    ("私は行く", "わたしは行く", "私歯行く"),
    ("そこにいた", "そこに居た", "そこに板"),
    ("家から出る", "家からでる", "家殻出る"),
    ("夜まで待つ", "夜迄待つ", "夜窓待つ"),
]
NUMBERS = [
    ("Ⅱ型の患者", "二型の患者", "三型の患者"),
    ("8÷4", "八ワル四", "八カケル四"),
    ("48人", "四十八人", "八十四人"),
    ("34日", "三十四日", "三四日"),
    ("3〜4日", "三四日", "三十四日"),
    ("3〜7日", "三から七日", "三七日"),
    ("2万8000円", "28,000円", "2万800円"),
    ("3億5千万", "3.5億", "3億5万"),
    ("1万2000km", "12000km", "12000kg"),
    ("一九八五年", "千九百八十五年", "千九百五十八年"),
    ("1000万", "一千万", "百万"),
    ("0.25", "ゼロ点二五", "零点五二"),
    ("-7℃", "氷点下七度", "七度"),
    ("2/5", "五分の二", "二分の五"),
    ("12%", "十二パーセント", "十二"),
    ("$3.20", "三ドル二十セント", "三円二十銭"),
    ("¥800", "800円", "800ドル"),
    ("60km/h", "時速六十キロ", "秒速六十キロ"),
    ("8:30", "8時半", "8時13分"),
    ("2023/7/9(日)", "2023年7月9日日曜日", "2023年9月7日日曜日"),
    ("H12年", "平成十二年", "昭和十二年"),
    ("4-1", "4対1", "1対4"),
    ("03-5555-0142", "ゼロサンの五五五五の〇一四二", "〇三の五五五五の〇一二四"),
    ("6÷2=3", "六割る二は三", "六かける二は三"),
    ("3つ", "みっつ", "むっつ"),
    ("2人で", "ふたりで", "ひとりで"),
    ("3本", "さんぼん", "よんほん"),
    ("600円", "ろっぴゃくえん", "はっぴゃくえん"),
    ("5ヶ月", "五か月", "五か国"),
]
WORDS = [
    ("えーと、次です", "次です", "ええ、次です"),
    ("あのー、店です", "あの店です", "この店です"),
    ("[拍手]どうも", "どうも", "拍手どうも"),
    ("ﾊﾟﾝとＤＶＤ", "パンとDVD", "バンとDVD"),
    ("ジャン=ポール", "ジャン・ポール", "ジャン・ボール"),
]


@pytest.mark.parametrize(("text", "same", "near_miss"), SPELLINGS + NUMBERS + WORDS)
def test_forgives_only_spelling(text, same, near_miss):
    assert_forgiven("ja", text, same, near_miss)


def test_okurigana_does_not_spell_another_word():
    assert errors_both_ways("ja", "仕事を終えた", "仕事を得た") == (2, 2)


def test_a_demonstrative_is_no_filler():
    assert errors_both_ways("ja", "あの店です", "店です") == (2, 2)


@pytest.mark.parametrize(
    ("text", "said"),
    [("1万5000円", "一万五千円"), ("10:05", "十時五分"), ("2.5kg", "二点五キログラム"), ("子ども", "子ども")],
)
def test_default_reading(text, said):
    assert polywer.normalize(text, lang="ja") == said


def test_words_come_from_sudachi():
    reference, hypothesis = "ダロウェイ夫人は、自分で花を買うと言った。", "ミス・ダロウェイは、自分で花を買うと言った。"
    result = polywer.score(reference, hypothesis, lang="ja", unit="word")
    assert (result.errors, result.reference_length) == (2, 11)


@pytest.mark.parametrize("unit", ["word", "mixed"])
def test_spellings_beside_latin_words(unit):
    assert polywer.score("Linux kernelが分かる子供", "Linux kernelがわかる子ども", lang="ja", unit=unit).errors == 0
    assert polywer.score("Linux kernelの橋", "Linux kernelの箸", lang="ja", unit=unit).errors == 1


def test_segments_text_longer_than_sudachi_takes():
    words = ["自分", "で", "花", "を", "買う", "と", "言っ", "た"] * 2_000
    assert load_language("ja").segment("".join(words)) == words


def test_segments_from_several_threads():
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(load_language("ja").segment, ["花を買う" * 500] * 16))
    assert found == [["花", "を", "買う"] * 500] * 16
