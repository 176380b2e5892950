"""Synthesize each reference sentence and write down what three Whisper models hear."""

import json
import subprocess
import tempfile
import wave
from pathlib import Path

import numpy as np
import pyopenjtalk
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

ROOT = Path(__file__).parent
MODELS = ("whisper-tiny", "whisper-base", "whisper-small")
# The plain "cmn" voice of espeak-ng 1.51 reads most characters as English-accented pinyin plus a tone digit.
VOICES = {"en": "en-us", "sv": "sv", "de": "de", "fr": "fr-fr", "es": "es", "zh": "cmn-latn-pinyin"}
SAMPLE_RATE = 16_000
MAX_NEW_TOKENS = 64


def synthesize(text: str, lang: str) -> np.ndarray:
    """Return `text` as mono speech at Whisper's sample rate."""
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "speech.wav"))
        if lang == "ja":
            samples, rate = pyopenjtalk.tts(text)
            with wave.open(path, "wb") as wav:
                wav.setparams((1, 2, rate, 0, "NONE", ""))
                wav.writeframes(samples.clip(-32768, 32767).astype(np.int16).tobytes())
        else:
            subprocess.run(["espeak-ng", "-v", VOICES[lang], "-s", "150", "-w", path, text], check=True)
        raw = subprocess.check_output(["sox", "-D", "-G", path, "-t", "f32", "-r", str(SAMPLE_RATE), "-"])
    return np.frombuffer(raw, dtype=np.float32)


def main() -> None:
    torch.set_num_threads(1)
    for name in MODELS:
        processor = WhisperProcessor.from_pretrained(f"openai/{name}")
        model = WhisperForConditionalGeneration.from_pretrained(f"openai/{name}")
        for reference in sorted(ROOT.glob("*/reference.jsonl")):
            lang = reference.parent.name
            lines = []
            for row in map(json.loads, reference.read_text(encoding="utf-8").splitlines()):
                inputs = processor(synthesize(row["text"], lang), sampling_rate=SAMPLE_RATE, return_tensors="pt")
                tokens = model.generate(
                    **inputs,
                    language=lang,
                    task="transcribe",
                    do_sample=False,
                    num_beams=1,
                    max_new_tokens=MAX_NEW_TOKENS,
                )
                text = processor.decode(tokens[0], skip_special_tokens=True).strip()
                lines.append(json.dumps({"id": row["id"], "text": text}, ensure_ascii=False) + "\n")
            reference.with_name(f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")
            print(name, lang, flush=True)


if __name__ == "__main__":
    main()
