"""A recognizer's own JSON reply, which is one transcript. Tables say where each vendor keeps what."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from polywer.pair import Segment, has_speakers
from polywer.readers.formats.json_path import follow, split_path
from polywer.readers.formats.labels import continued, labelled_lines
from polywer.readers.formats.lines import may_be_labelled
from polywer.readers.formats.pieces import AudioEvent, spoken_segments
from polywer.readers.formats.times import seconds
from polywer.readers.formats.turns import segments_in
from polywer.readers.source import Source
from polywer.readers.transcript import HalfPair, Shape, Transcript, document, join_segments


class ReplyShape(NamedTuple):
    """Keys match in any letter case, with or without underscores. A list is followed through all its items."""

    text: str | None
    """The path of the transcript, or of one for each channel. Without one, the pieces are joined."""
    pieces: tuple[str, ...] = ()
    """Paths of words or phrases with speakers and times. The first that has any is used."""
    brings_spaces: bool = False
    """Whether a piece that starts a word starts with a space."""


_WORDS = ("words.punctuated_word", "words.word", "words.text")
_SEGMENTS = ("segments.words.word", "segments.words.text", "segments.text")
_PHRASES = ("utterances.text", "speakers.text", "chunks.text", "sentence_info.text", "phrases.text")
_DEEPGRAM, _GOOGLE = "results.channels.alternatives.0", "results.alternatives.0"
SHAPES = (
    # Whisper, OpenAI, ElevenLabs, AssemblyAI, Mistral, Soniox, Transformers, FunASR, Vosk and AmiVoice
    ReplyShape("text", (*_WORDS, *_SEGMENTS, *_PHRASES, "tokens.text", "result.word", "results.tokens.written")),
    ReplyShape("segments.text", _SEGMENTS),  # WhisperX
    ReplyShape(None, ("transcription.text",), brings_spaces=True),  # whisper.cpp
    ReplyShape("transcripts.text", ("transcripts.words.text", "transcripts.sentences.text")),  # ElevenLabs' channels
    ReplyShape(None, ("results.channel_labels.channels.items.alternatives.0.content",)),  # Amazon's channels
    ReplyShape("results.transcripts.transcript", ("results.items.alternatives.0.content",)),  # Amazon
    ReplyShape(f"{_DEEPGRAM}.transcript", tuple(f"{_DEEPGRAM}.{path}" for path in _WORDS)),
    ReplyShape(f"{_GOOGLE}.transcript", (f"{_GOOGLE}.words.word",)),  # Google and Watson
    ReplyShape(None, ("results.alternatives.0.content",)),  # Speechmatics
    ReplyShape("combined_phrases.text", ("phrases.words.text", "phrases.text")),  # Azure's fast transcription
    ReplyShape("combined_recognized_phrases.display", ("recognized_phrases.nbest.0.display",)),  # Azure's batches
    ReplyShape("display_text"),  # Azure's short audio
    ReplyShape("nbest.0.display"),
    ReplyShape("chunks.display_text"),  # A list of those, from its continuous recognition
    ReplyShape(None, ("monologues.elements.value",)),  # Rev AI
    ReplyShape(None, ("events.segs.utf8",)),  # YouTube's json3 captions
    ReplyShape("full_transcript", ("utterances.words.word", "utterances.text")),  # Gladia
    ReplyShape("transcript", (*_WORDS, *_SEGMENTS, "diarized_transcript.entries.transcript")),
    ReplyShape("transcription", (*_WORDS, *_SEGMENTS)),
    ReplyShape(None, ("tokens.text",), brings_spaces=True),  # Soniox's stream
    ReplyShape(None, (*_PHRASES, "recognized_phrases.nbest.0.display", *_WORDS)),
)
ENVELOPES = ("response", "result", "transcription", "inline_result", "transcript", "data", "output")
"""Keys under which a job's status or a webhook holds the reply itself."""

_ROLES = {
    "speaker": "speaker speakerid speakerlabel speakertag spk label",
    "channel": "channel channelindex channeltag channellabel channelid",
    "start": "start starttime startoffset begintime ts offset startms tstartms offsetmilliseconds offsetinticks from",
    "end": "end endtime endoffset endts endms to resultendtime resultendoffset",
    "duration": "duration durationmilliseconds durationinticks",
    "times": "offsets timestamp",
    "kind": "type translationstatus",
}
_ROLE_OF_KEY = {key: role for role, keys in _ROLES.items() for key in keys.split()}
_PER_SECOND = {"ms": 1e3, "milliseconds": 1e3, "ticks": 1e7}
_NOT_SPEECH = ("audio_event", "translation")
_MARKS = ("<end>", "<fin>", "[SPEAKER_TURN]")
_UNKNOWN_SPEAKERS = ("", "UU", "?")
_SILENT = ("NoMatch", "InitialSilenceTimeout", "BabbleTimeout")
_BILLS = ("time", "duration")
_LISTS = ("segments", "transcription", "monologues", "combined_phrases", "phrases", "recognized_phrases", "utterances")
_UNFINISHED = ("error", "failed", "failure", "rejected", "queued", "processing", "running", "in_progress")


def read_reply(source: Source, reply: dict[str, Any], path: str | None, option: str) -> Transcript:
    if path:
        return document(source.name, segments_in(source.name, _text_at(source, reply, path, option).splitlines()))
    job = reply.get("response") if isinstance(reply.get("response"), dict) else reply
    files = _get(job, "results")
    if not (isinstance(files, dict) and files and all("://" in key for key in files)):
        return document(source.name, _segments(source, reply, option))
    # Google answers a batch with a reply for each file's address.
    if len(files) == 1:
        return document(source.name, _segments(source, next(iter(files.values())), option))
    joined = {id: join_segments(_segments(source, each, option), source.name) for id, each in files.items()}
    halves: list[HalfPair] = [(1, id, text, None, None, segments, None) for id, (text, segments) in joined.items()]
    return Transcript(source.name, Shape.IDS, iter(halves))


def _text_at(source: Source, reply: dict[str, Any], path: str, option: str) -> str:
    try:
        text = follow(reply, split_path(path))
    except KeyError:
        text = None
    if not text:
        _check_success(source, reply)
    if not isinstance(text, str):
        raise _no_text(source, reply, f"at {path!r}", option)
    return text


def _segments(source: Source, outermost: Any, option: str) -> list[Segment]:
    layers = [outermost]
    while len(layers) < 6 and (inner := [x for key in ENVELOPES if isinstance(x := _get(layers[-1], key), dict)]):
        layers.append(inner[0])
    is_silent = False
    for reply in layers:
        for shape in SHAPES:
            texts = list(_found(reply, shape.text)) if shape.text else []
            is_silent = is_silent or bool(texts)
            if (shape.text is None or any(each.text.strip() for each in texts)) and (
                segments := _read_shape(source, reply, shape, texts)
            ):
                return segments
    for reply in layers:
        _check_success(source, reply)
    if not (is_silent or any(map(_is_silence, layers))):
        raise _no_text(source, outermost, "in a known place", option)
    return []


def _read_shape(source: Source, reply: dict[str, Any], shape: ReplyShape, texts: list[Segment]) -> list[Segment]:
    found = [pieces for path in shape.pieces if (pieces := list(_found(reply, path)))]
    pieces = max(found, key=lambda each: any(piece.speaker for piece in each), default=[])
    if shape.text == f"{_GOOGLE}.transcript":
        pieces = _without_first_pass(pieces) or list(_watson_words(reply))
    pieces = _with_listed_speakers(reply, pieces)
    join_segments(texts or pieces, source.name)  # This refuses an overlong text before any work is spent on it.
    if len(texts) == 1 and (not pieces or texts[0].text.lstrip().startswith(f"{pieces[0].speaker}:")):
        # A language model that transcribes may write its speakers and times into the text.
        return list(_found(reply, "segments.text")) if pieces else segments_in(source.name, texts[0].text.splitlines())
    segments = spoken_segments(texts, pieces, shape.brings_spaces)
    has_labels = not has_speakers(segments) and segments and may_be_labelled([segments[0].text])
    if has_labels and (labelled := labelled_lines([each.text for each in segments], set(range(len(segments))))):
        return [segments[at]._replace(text=each.text, speaker=each.speaker) for at, each in continued(labelled)]
    return segments


def _found(value: Any, path: str) -> Iterator[Segment]:
    """The strings at a path, each with the speaker, channel and times of the objects that hold it."""
    return _walk(value, path.split("."), {}, is_root=True)


def _walk(value: Any, steps: list[str], known: dict[str, Any], is_root: bool = False) -> Iterator[Segment]:
    if not steps:
        if isinstance(value, str):
            yield _segment(value, known)
    elif isinstance(value, list) and len(steps) == 1 and steps != ["0"]:
        # A reply may have a hundred thousand words, so the last step is taken without recursion.
        for item in value:
            if isinstance(text := _get(item, steps[0]), str) and _is_final(item):
                yield _segment(text, known | _fields(item))
    elif isinstance(value, list):
        is_first = steps[0] == "0"
        if steps[0] == "words" and any(_get(each, steps[1]) for item in value for each in _items(item, "words")[:1]):
            # WhisperX lists no words for a segment that it could not align, so the segment stands for them.
            value = [x if _items(x, "words") else _with_text_as_word(x, steps[1]) for x in value]
        for item in value[:1] if is_first else value:
            if isinstance(item, dict) and _is_final(item):
                yield from _walk(item, steps[is_first:], known)
    elif isinstance(value, dict) and (inner := _get(value, steps[0])) is not None:
        known = known if is_root else known | _fields(value)
        if steps[0] == "channels" and isinstance(inner, list):  # Deepgram numbers them only by their order.
            for number, item in enumerate(inner):
                yield from _walk(item, steps[1:], known | {"channel": number})
        else:
            yield from _walk(inner, steps[1:], known)


def _is_final(item: dict[str, Any]) -> bool:
    return item.get("final", item.get("is_final")) is not False


def _with_text_as_word(item: Any, key: str) -> Any:
    return item | {"words": [{key: item.get("text")}]} if isinstance(item, dict) else item


def _fields(item: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, role, per_second in _roles(tuple(item)):
        value = item[key]
        if role == "times" and isinstance(value, dict):  # whisper.cpp's are milliseconds.
            fields |= _fields({"start_ms": value.get("from"), "end_ms": value.get("to")})
        elif role == "times" and isinstance(value, list) and len(value) == 2:
            fields |= _fields({"start": value[0], "end": value[1]})
        elif role in ("start", "end", "duration"):
            if (time := seconds(value)) is not None and (per_second > 1 or role not in fields):
                fields[role] = time / per_second
        elif isinstance(value, (str, int)) and value not in _UNKNOWN_SPEAKERS:
            fields[role] = value
    if "start" in fields and "duration" in fields:
        fields.setdefault("end", fields["start"] + fields["duration"])
    return fields


def _segment(text: str, known: dict[str, Any]) -> Segment:
    speaker = str(known["speaker"]) if "speaker" in known else None
    channel = str(known["channel"]) if "channel" in known else None
    kind = AudioEvent if known.get("kind") in _NOT_SPEECH or text.strip() in _MARKS else Segment
    return kind(text.replace(" [SPEAKER_TURN]", ""), speaker, channel, known.get("start"), known.get("end"))


@lru_cache(maxsize=1000)
def _plain_key(key: str) -> str:
    return key.replace("_", "").lower()


@lru_cache(maxsize=1000)
def _roles(keys: tuple[str, ...]) -> list[tuple[str, str, float]]:
    """The keys that have a role, each with it and, for a time, with how many of its units make a second."""
    return [
        (key, _ROLE_OF_KEY[plain], next((count for unit, count in _PER_SECOND.items() if plain.endswith(unit)), 1))
        for key in keys
        if (plain := _plain_key(key)) in _ROLE_OF_KEY
    ]


@lru_cache(maxsize=1000)
def _spelling(key: str, names: tuple[str, ...]) -> str | None:
    return next((name for name in names if _plain_key(name) == _plain_key(key)), None)


def _get(value: Any, key: str) -> Any:
    if not isinstance(value, dict):
        return None
    if key in value:
        return value[key]
    return value.get(_spelling(key, tuple(value)))


def _without_first_pass(words: list[Segment]) -> list[Segment]:
    """When Google's first version tells speakers apart, its last result repeats all words with their speakers."""
    starts = [at for at, word in enumerate(words) if (word.text, word.start) == (words[0].text, words[0].start)]
    if words and words[0].start is not None and words[-1].speaker and len({word.channel for word in words}) == 1:
        return words[starts[-1] :]
    labelled = [word for word in words if word.speaker not in (None, "0")]
    return labelled if len(words) == 2 * len(labelled) and words[len(labelled) :] == labelled else words


def _watson_words(reply: dict[str, Any]) -> Iterator[Segment]:
    for result in _items(reply, "results"):
        for best in _items(result, "alternatives")[:1]:
            for word in _items(best, "timestamps"):
                if isinstance(word, list) and len(word) == 3:
                    yield Segment(str(word[0]), None, None, seconds(word[1]), seconds(word[2]))


def _with_listed_speakers(reply: dict[str, Any], words: list[Segment]) -> list[Segment]:
    """Watson and Amazon list the speakers apart from the words, by the time at which each word starts."""
    turns = _items(_get(_get(reply, "results"), "speaker_labels"), "segments")
    listed = _items(reply, "speaker_labels") or [item for turn in turns for item in _items(turn, "items")]
    labels = [_segment("", _fields(item)) for item in listed if isinstance(item, dict)]
    speakers = {label.start: label.speaker for label in labels}
    speakers.pop(None, None)
    return [each._replace(speaker=each.speaker or speakers.get(each.start)) for each in words] if speakers else words


def _items(value: Any, key: str) -> list[Any]:
    return items if isinstance(items := _get(value, key), list) else []


def _is_silence(reply: Any) -> bool:
    """Vendors leave out whatever is empty. Google's reply to audio without speech holds only the bill."""
    bills = (_get(each, f"total_billed_{what}") for each in (reply, _get(reply, "metadata")) for what in _BILLS)
    results = _get(reply, "results")
    if isinstance(results, list):
        return all(_is_silent_result(result) for result in results)
    is_empty = any(_get(reply, key) == [] for key in _LISTS)
    return is_empty or _get(reply, "recognition_status") in _SILENT or (results is None and any(bills))


def _is_silent_result(result: Any) -> bool:
    keys = {*map(_plain_key, result)} if isinstance(result, dict) else {""}
    is_bare = keys <= {"alternatives", "resultendtime", "resultendoffset", "languagecode", "channeltag"}
    return is_bare and not any(_items(result, "alternatives"))


def _check_success(source: Source, reply: Any) -> None:
    status = str(_get(reply, "status") or _get(reply, "recognition_status")).lower()
    told = (_get(reply, key) for key in ("error", "err_msg", "error_message", "failure_detail"))
    failure = next(filter(None, told), None) or (_get(reply, "code") and _get(reply, "message"))
    if failure := failure or (status in _UNFINISHED and f"its status is {status}"):
        raise source.error(
            1, f"the recognizer reported a failure ({failure!s:.200}). Run it again, or empty the file to count it."
        )


def _no_text(source: Source, reply: Any, where: str, option: str) -> Exception:
    keys = ", ".join(list(reply)[:30]) if isinstance(reply, dict) else ""
    return source.error(1, f"no text {where}. The keys are: {keys:.1000}. Give its dotted path with {option}.")
