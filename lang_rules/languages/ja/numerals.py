"""Whether a numeral is a number, or a part of another word."""

from bisect import bisect_left, bisect_right

from lang_rules.languages.ja.kana import kanji_of
from lang_rules.languages.ja.sudachi import analyzed
from lang_rules.languages.ja.words import Lexis, counter_tags, lemmas_of
from lang_rules.rules.schema import Rules

_AFTER_NAMES = ("県", "市", "町", "村", "区", "郡", "駅", "さん", "氏", "様")


def is_inside_word(before: str, number: str, after: str, lexis: Lexis, rules: Rules) -> bool:
    """It is so in 千葉 and 一緒, but not in 一番 or ツーアウト, which Sudachi also takes for one word."""
    start, end = len(before), len(before) + len(number)
    found, edges = analyzed(before + number + after)
    first, last = bisect_right(edges, start) - 1, bisect_left(edges, end)
    head, tail = before[edges[first] :], after[: edges[last] - end]
    word = lexis.word(found[last - 1])
    if word.tag.is_numeral or not (head or tail):
        return False
    if not kanji_of(number):
        return not all(len(part) > 1 and lemmas_of(part) for part in (head, tail) if part)
    if head:
        return head not in rules.before_numbers
    if word.tag.kind == "形状詞" and after[len(tail) :].startswith(("に", "な")):
        return True  # With the endings of an adjective, 十分 is "enough".
    if word.tag.is_name and after[len(tail) :].startswith(_AFTER_NAMES):
        return True
    if tail in rules.counters:
        return False
    if word.tag.is_name:  # Sudachi takes 三本 for a surname. A noun that can also count, as in 千葉, is not enough.
        return not any(tag.kind == "接尾辞" for tag in counter_tags(tail).values())
    # The rest must be read as a counter, as it is not in 百合. What follows other numerals too is one: 三塁.
    counters = counter_tags(tail)
    is_counted = word.sound.endswith(tuple(counters)) if counters else all(lemmas_of(each + tail) for each in "一二三")
    return not is_counted or word.tag.kind == "副詞"
