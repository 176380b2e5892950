"""A recognizer's own JSON reply, which is one transcript."""

from typing import Any

from polywer.pair import Segment
from polywer.readers.formats.json_path import follow, split_path
from polywer.readers.source import Source
from polywer.readers.transcript import Transcript, document

TEXT_PATHS = (
    "text",  # Whisper, OpenAI, ElevenLabs, AssemblyAI, Mistral, AmiVoice
    "segments[].text",  # Whisper, WhisperX
    "transcription[].text",  # whisper.cpp
    "results.transcripts[].transcript",  # Amazon
    "results.channels[].alternatives[0].transcript",  # Deepgram
    "results[].alternatives[0].transcript",  # Google
    "combinedPhrases[].text",  # Azure
    "phrases[].text",
    "transcript",
    "transcription",
)


def read_reply(source: Source, reply: dict[str, Any], path: str | None, option: str) -> Transcript:
    texts = [text for each in ([path] if path else TEXT_PATHS) if (text := _text_at(reply, each)) is not None]
    if not any(texts) and (failure := _failure(reply)):
        raise source.error(
            1, f"the recognizer reported a failure ({failure:.200}). Run it again, or empty the file to count it."
        )
    if not texts and (path or not _is_silence(reply)):
        raise source.error(
            1,
            f"no text {f'at {path!r}' if path else 'in a known place'}. The keys are: {', '.join(list(reply)[:30])}. "
            f"Give its dotted path with {option}.",
        )
    return document(source.name, [Segment(next(filter(None, texts), ""))])


def _text_at(reply: dict[str, Any], path: str) -> str | None:
    try:
        text = follow(_without_silent_results(reply), split_path(path))
    except KeyError:
        return None
    return text if isinstance(text, str) else None


def _without_silent_results(reply: dict[str, Any]) -> dict[str, Any]:
    """Google leaves out whatever is empty, so a silent stretch has no alternatives or no transcript."""
    results = reply.get("results")
    if not isinstance(results, list) or not all(isinstance(result, dict) for result in results):
        return reply
    return {**reply, "results": [result for result in results if not _is_silent_result(result)]}


def _is_silent_result(result: dict[str, Any]) -> bool:
    if "alternatives" in result:
        return bool(result["alternatives"] == [{}])
    return result.keys() <= {"resultEndTime", "resultEndOffset", "languageCode", "channelTag"}


def _is_silence(reply: dict[str, Any]) -> bool:
    """Google's reply to audio without speech holds only the bill."""
    metadata = reply.get("metadata")
    is_billed = "totalBilledTime" in reply or (isinstance(metadata, dict) and "totalBilledDuration" in metadata)
    return is_billed and "results" not in reply


def _failure(reply: dict[str, Any]) -> str:
    return str(reply.get("error") or reply.get("err_msg") or (reply.get("code") and reply.get("message")) or "")
