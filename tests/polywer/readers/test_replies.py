import json

import pytest

WORDS = [("Is", 0.0, 1), ("it", 0.5, 1), ("open?", 1.0, 1), ("Not", 2.0, 2), ("yet.", 2.5, 2)]
TEXT = "Is it open? Not yet."
PHRASES = [("Is it open?", 0.0, 1), ("Not yet.", 2.0, 2)]


def each(make, rows=WORDS):
    return [make(*row) for row in rows]


def bare(word):
    return word.strip("?.").lower()


def with_punctuation(word, mark):
    return [item for w, t, s in WORDS for item in [word(w.strip("?."), t, s), *[mark(w[-1], s)] * (w[-1] in "?.")]]


def google_words(**more):
    return each(lambda w, t, s: {"word": w, "startTime": f"{t}s", "endTime": f"{t + 0.4}s"} | dict.fromkeys(more, s))


GOOGLE = {"results": [{"alternatives": [{"transcript": TEXT, "words": google_words(speakerLabel=1)}]}]}
REPLIES = {
    "whisperx": {"segments": each(lambda w, t, s: {"text": w, "start": t, "end": t + 1, "speaker": s}, PHRASES)},
    "openai": {
        "text": "1: Is it open?\n2: Not yet.",
        "segments": each(lambda w, t, s: {"text": w, "start": t, "end": t + 1, "speaker": str(s)}, PHRASES),
    },
    "elevenlabs": {
        "text": "(door) Is it open? (long sigh) Not yet.",
        "words": each(
            lambda w, t, s: {"text": w, "start": t, "type": "audio_event" if "(" in w else "word", "speaker_id": s},
            [("(door)", 0, 1), *WORDS[:3], ("(long sigh)", 1.5, 2), *WORDS[3:]],
        ),
    },
    "assemblyai": {
        "id": "a1b2",
        "status": "completed",
        "text": TEXT,
        "words": each(lambda w, t, s: {"text": w, "start": int(t * 1000), "end": int(t * 1000) + 400, "speaker": s}),
    },
    "soniox": {
        "id": "a1b2",
        "text": TEXT,
        "tokens": each(
            lambda w, t, s: {"text": w, "start_ms": t * 1000, "end_ms": t * 1000 + 90, "speaker": s},
            [("Is", 0, 1), (" it", 0.5, 1), (" op", 1, 1), ("en", 1.1, 1), ("?", 1.2, 1), (" Not yet.", 2, 2)],
        ),
    },
    "deepgram": {
        "results": {
            "channels": [
                {
                    "alternatives": [
                        {"transcript": TEXT, "words": each(lambda w, t, s: {"word": bare(w), "start": t, "speaker": s})}
                    ]
                }
            ]
        }
    },
    "amazon": {
        "results": {
            "transcripts": [{"transcript": TEXT}],
            "speaker_labels": {
                "segments": [{"items": each(lambda w, t, s: {"start_time": str(t), "speaker_label": s})}]
            },
            "items": with_punctuation(
                lambda w, t, s: {"start_time": str(t), "end_time": str(t + 0.4), "alternatives": [{"content": w}]},
                lambda w, s: {"type": "punctuation", "alternatives": [{"content": w}]},
            ),
        }
    },
    "google": GOOGLE,
    "google operation": {"name": "1", "done": True, "response": GOOGLE},
    "google batch": {"results": {"gs://bucket/a.wav": {"inlineResult": {"transcript": GOOGLE}}}},
    "google v1": {
        "results": [
            {"alternatives": [{"transcript": TEXT, "words": google_words()}]},
            {"alternatives": [{"words": google_words(speakerTag=1)}]},
        ]
    },
    "watson": {
        "results": [{"alternatives": [{"transcript": TEXT, "timestamps": each(lambda w, t, s: [w, t, t + 0.4])}]}],
        "speaker_labels": each(lambda w, t, s: {"from": t, "to": t + 0.4, "speaker": s}),
    },
    "speechmatics": {
        "results": with_punctuation(
            lambda w, t, s: {"type": "word", "start_time": t, "alternatives": [{"content": w, "speaker": s}]},
            lambda w, s: {"type": "punctuation", "alternatives": [{"content": w, "speaker": s}]},
        )
    },
    "azure fast": {
        "combinedPhrases": [{"text": TEXT}],
        "phrases": each(lambda w, t, s: {"text": w, "offsetMilliseconds": t * 1000, "speaker": s}, PHRASES),
    },
    "azure batch": {
        "combinedRecognizedPhrases": [{"channel": 0, "display": TEXT}],
        "recognizedPhrases": each(
            lambda w, t, s: {
                "channel": 0,
                "speaker": s,
                "offset": "PT1S",
                "offsetInTicks": t * 1e7,
                "nBest": [{"display": w}],
            },
            PHRASES,
        ),
    },
    "rev": {
        "monologues": [
            {
                "speaker": speaker,
                "elements": [x for w, t, s in WORDS if s == speaker for x in ({"value": w, "ts": t}, {"value": " "})],
            }
            for speaker in (1, 2)
        ]
    },
    "gladia": {
        "id": "a1b2",
        "status": "done",
        "result": {
            "transcription": {
                "full_transcript": TEXT,
                "utterances": each(lambda w, t, s: {"text": w, "start": t, "speaker": s, "channel": 0}, PHRASES),
            }
        },
    },
}


@pytest.mark.parametrize("vendor", REPLIES)
def test_a_reply_keeps_its_text_speakers_and_times(files, vendor):
    content = json.dumps(REPLIES[vendor])
    assert files.turns("h.json", content) == [("1", "Is it open?"), ("2", "Not yet.")]
    assert {0, 2} <= {start for start, _ in files.times("h.json", content)}


def channel(*words):
    timed = [{"word": word, "start": start, "end": start + 0.3} for word, start in words]
    return {"alternatives": [{"transcript": " ".join(word for word, _ in words), "words": timed}]}


def test_channels_are_merged_by_phrases_and_are_speakers(files):
    channels = [channel(("a", 0), ("b", 0.3), ("c", 0.6), ("d", 3)), channel(("yes", 0.2), ("no", 2))]
    turns = files.turns("h.json", json.dumps({"results": {"channels": channels}}))
    assert turns == [("channel 0", "a b c"), ("channel 1", "yes no"), ("channel 0", "d")]


def test_google_s_channels_go_by_the_ends_of_their_parts(files):
    parts = [("a", 1, "1s"), ("c", 1, "5s"), ("b", 2, "3s"), ("d", 2, "7s")]
    results = each(lambda w, c, t: {"alternatives": [{"transcript": w}], "channelTag": c, "resultEndTime": t}, parts)
    assert files.heard("h.json", json.dumps({"results": results})) == "a b c d"


def test_unspaced_text_is_cut_only_between_speakers(files):
    words = [
        {"text": letter, "start": at, "end": at + 1, "speaker_id": at // 3} for at, letter in enumerate("はい。どうぞ")
    ]
    assert files.turns("h.json", json.dumps({"text": "はい。どうぞ", "words": words})) == [
        ("0", "はい。"),
        ("1", "どうぞ"),
    ]


def test_the_text_counts_where_the_words_are_spelled_otherwise(files):
    said = [("pay", 1), ("twenty", 1), ("now", 1), ("please", 1), ("all", 2), ("right", 2), ("then", 2)]
    reply = {"text": 'Pay $20 now, please. "All right then."', "words": [{"word": w, "speaker": s} for w, s in said]}
    assert files.turns("h.json", json.dumps(reply)) == [("1", "Pay $20 now, please."), ("2", '"All right then."')]


def test_a_batch_of_files_pairs_by_their_names(files):
    reply = {"results": {f"gs://bucket/{name}.wav": {"transcript": GOOGLE} for name in "ab"}}
    assert files.rows({"r.csv": "id,text\nb,x\n", "h.json": json.dumps(reply)}) == [("b", "x", TEXT)]


@pytest.mark.parametrize(
    "reply",
    [
        [{"word": "a", "start": 0}, {"word": "b", "start": 1}],
        [{"timestamp": [0, 1], "text": "a"}, {"timestamp": [1, None], "text": "b"}],
        [{"DisplayText": "a"}, {"DisplayText": "b"}],
        {"segments": [{"text": "[SPEAKER_00]: a"}, {"text": "[SPEAKER_01]: b"}]},
        {"segments": [{"text": "a", "words": [{"word": "a"}]}, {"text": "b", "words": []}]},
        {"results": [{"alternatives": [{"transcript": text}], "final": text != "a"} for text in ("a", "a b")]},
        {"text": "a b c", "tokens": [{"text": "a b"}, {"text": " c", "translation_status": "translation"}]},
        {"data": {"transcription": {"text": "a b"}}},
    ],
)
def test_only_what_was_said_is_read(files, reply):
    assert files.heard("h.json", json.dumps(reply)) == "a b"


@pytest.mark.parametrize(
    "reply",
    [
        {"RecognitionStatus": "NoMatch"},
        {"monologues": []},
        {"text": "(music)", "words": [{"text": "(music)", "type": "audio_event"}]},
    ],
)
def test_silence_is_no_error(files, reply):
    assert files.heard("h.json", json.dumps(reply)) == ""


@pytest.mark.parametrize(
    "reply",
    [
        {"RecognitionStatus": "Error"},
        {"id": "a1", "status": "queued", "text": None},
        {"results": {"gs://bucket/a.wav": {"error": {"message": "no access"}}}},
    ],
)
def test_an_unfinished_job_is_no_silence(files, reply):
    assert "reported a failure" in files.refusal({"r.txt": "a", "h.json": json.dumps(reply)})
