"""polywer and its peers on the same work, side by side. Needs `pip install '.[benchmark,meetings]'`."""

import json
import logging
import sys
import tempfile
from pathlib import Path

import jiwer
import werx
from inputs import CORPORA, Texts, calls, conversation, distinct, transcripts, utterances, write_lines
from meeteval.wer import cp_word_error_rate
from timing import POLYWER, arguments, print_header, print_row, run, seconds_of

import polywer

PEERS = Path(__file__).with_name("peers.py")
PEER_NAMES = {
    "english": "whisper-normalizer + jiwer",
    "basic": "Whisper's basic normalizer + jiwer",
    "sudachi": "Whisper's basic normalizer + Sudachi + jiwer",
    "none": "jiwer",
}
PEER_OF_STANDARD = {"en": "english", "ja": "sudachi"}


def report(work: str, peer: str, ours: float, theirs: float, totals: str) -> None:
    times = (f"{seconds:.2f} s" if seconds > 0.01 else f"{seconds * 1e6:.0f} µs" for seconds in (ours, theirs))
    print_row(work, peer, *times, f"{theirs / ours:.1f}x", totals)


def whole_process(work: str, pairs: list[Texts], lang: str, profile: str, unit: str, repeat: int) -> None:
    peer = PEER_OF_STANDARD.get(lang, "basic") if profile == "standard" else profile
    with tempfile.TemporaryDirectory() as folder:
        files = write_lines(Path(folder), "input", pairs)
        options = ("--lang", lang, "--profile", profile, "--unit", unit, "--format", "json")
        ours = run(*POLYWER, "score", *files, *options, "--ref-format", "lines", "--hyp-format", "lines", repeat=repeat)
        theirs = run(sys.executable, PEERS, peer, unit, *files, repeat=repeat)
    result = json.loads(ours.output)
    totals = [result["errors"], result["reference_length"]], list(map(int, theirs.output.split()))
    if profile == "none" and totals[0] != totals[1]:
        raise SystemExit(f"{work}: errors and length differ, {totals[0]} against {totals[1]}")
    agreement = "equal" if totals[0] == totals[1] else f"{totals[0][0]:,} and {totals[1][0]:,}"
    report(f"{work}, `{profile}`", PEER_NAMES[peer], ours.seconds, theirs.seconds, agreement)


def whole_benchmark(folder: Path, repeat: int) -> None:
    ours = run(*POLYWER, "report", folder, repeat=repeat)
    theirs = run(sys.executable, PEERS.with_name("peers_report.py"), folder, repeat=repeat)
    report(
        f"`report`, {len(theirs.output.splitlines())} cells",
        "Whisper's normalizers + jiwer",
        ours.seconds,
        theirs.seconds,
        "",
    )


def in_process(pairs: list[Texts], repeat: int) -> None:
    references, hypotheses = map(list, zip(*pairs, strict=True))
    if abs(polywer.wer(references, hypotheses, profile="none") - werx.wer(references, hypotheses)) > 1e-6:
        raise SystemExit("polywer and werx differ")
    ours = seconds_of(lambda: polywer.wer(references, hypotheses, profile="none"), repeat)
    theirs = seconds_of(lambda: werx.wer(references, hypotheses), repeat)
    report(f"{len(pairs):,} utterances, API, `none`", "werx", ours, theirs, "equal")
    few = [pair for pair in pairs[:10_000] if polywer.normalize(pair[0], lang="en")]
    theirs = seconds_of(lambda: [jiwer.wer(*pair) for pair in few], repeat) / len(few)
    for profile in ("none", "standard"):
        ours = seconds_of(lambda at=profile: [polywer.wer(*pair, lang="en", profile=at) for pair in few], repeat)
        report(f"One API call on one pair, `{profile}`", "jiwer", ours / len(few), theirs, "")


def speakers(data: Path | None, repeat: int) -> None:
    sides = conversation(data)
    logging.getLogger("preprocess").setLevel(logging.ERROR)  # meeteval warns of the missing times on every call.
    found, expected = polywer.score(*sides, profile="none", metrics="cpwer"), cp_word_error_rate(*sides)
    if found.tallies.ratios["cpwer"] != (expected.errors, expected.length):
        raise SystemExit("polywer and meeteval differ")
    ours = seconds_of(lambda: polywer.score(*sides, profile="none", metrics="cpwer"), repeat)
    theirs = seconds_of(lambda: cp_word_error_rate(*sides), repeat)
    report("cpWER of an hour-long call, API, `none`", "meeteval", ours, theirs, "equal")


def main() -> None:
    options = arguments(__doc__)
    count, repeat = int(50_000 * options.scale), options.repeat
    english = list(utterances(transcripts(options.data, "en"), 2 * count))
    japanese = list(utterances(transcripts(options.data, "ja"), count, spaced=False))
    hours = calls(options.data)
    print_header("Work", "Peer", "polywer", "Peer", "Ratio", "Errors")
    for profile in ("standard", "none"):
        whole_process(f"{count:,} English utterances", english[:count], "en", profile, "word", repeat)
    with_codes = list(utterances(distinct(options.data, "en") + hours, count))
    whole_process(
        f"{count:,} English utterances with phone calls among them", with_codes, "en", "standard", "word", repeat
    )
    whole_process(f"{count:,} Japanese utterances", japanese, "ja", "basic", "char", repeat)
    for lang, name, unit in (("ja", "Japanese", "char"), ("en", "English", "word"), ("sv", "Swedish", "word")):
        pairs = distinct(options.data, lang)
        whole_process(f"{len(pairs):,} distinct {name} utterances", pairs, lang, "standard", unit, repeat)
    whole_process(f"{len(hours)} long English calls", hours, "en", "standard", "word", repeat)
    whole_process("The same calls, CER", hours, "en", "none", "char", repeat)
    whole_process("Ten utterances", english[:10], "en", "standard", "word", 5 * repeat)
    whole_benchmark(options.data / "engines" if options.data else CORPORA, repeat)
    in_process(english, repeat)
    speakers(options.data, repeat)


if __name__ == "__main__":
    main()
