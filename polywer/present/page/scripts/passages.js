// A long utterance is cut into passages, so that the same words of all its texts stay near each other.
// A *passage* has a *slice* of each text: its `start` and `end`, and the marks that fall into it.

import { firstPassing } from "./basics.js";

const SHORTEST_PASSAGE = 200; // In characters.
// Where to cut, best first: after a sentence, after a word, after any letter.
const PAUSES = [/\p{STerm}\s+|[。！？]/gu, /\s+|[、，]/gu, /\P{M}\p{M}*/gu];
const LETTER = /[\p{L}\p{N}]/gu;
const REST_OF_WORD = /[^\p{L}\p{N}\s]*\s*/uy;

function stretchAt({ stretches }, offset) {
  return stretches[firstPassing(stretches, ({ reference }) => reference.end > offset || reference.start >= offset)];
}

function pauseAfter(offset, reference, transcripts) {
  const ahead = reference.slice(offset, offset + SHORTEST_PASSAGE);
  const cutsNoMark = (cut) =>
    transcripts.map((each) => stretchAt(each, cut)).every((at) => at.status === "equal" || at.reference.start === cut);
  const pauses = (pattern) => [...ahead.matchAll(pattern)].map((found) => offset + found.index + found[0].length);
  for (const pattern of PAUSES) {
    const cut = pauses(pattern).find(cutsNoMark);
    if (cut) return cut;
  }
  return PAUSES.flatMap(pauses)[0] ?? offset;
}

// Where the passages start in the reference. Each speaker's turn starts one.
function referenceCuts({ string, marks }, transcripts) {
  const turns = marks.filter(({ type, start }) => type === "turn" && start).map(({ start }) => start);
  const cuts = [0];
  for (const end of [...turns, string.length]) {
    while (end - cuts.at(-1) > 2 * SHORTEST_PASSAGE) {
      cuts.push(pauseAfter(cuts.at(-1) + SHORTEST_PASSAGE, string, transcripts));
    }
    cuts.push(end);
  }
  return cuts.slice(0, -1);
}

function afterLetters(string, offset, count) {
  LETTER.lastIndex = offset;
  for (let seen = 0; seen < count; seen++) if (!LETTER.test(string)) return string.length;
  REST_OF_WORD.lastIndex = LETTER.lastIndex;
  REST_OF_WORD.test(string);
  return REST_OF_WORD.lastIndex;
}

// The sides of a stretch may differ in spaces and punctuation, so a cut inside one is carried over by counting letters.
function hypothesisCuts(cuts, transcript) {
  const found = [0];
  for (let at = 1; at < cuts.length; at++) {
    const { reference, hypothesis } = stretchAt(transcript, cuts[at]);
    const [said, heard] = [Math.max(reference.start, cuts[at - 1]), Math.max(hypothesis.start, found[at - 1])];
    const letters = transcript.reference.slice(said, cuts[at]).match(LETTER)?.length ?? 0;
    const cut = said === cuts[at] ? heard : afterLetters(transcript.hypothesis, heard, letters);
    found.push(Math.min(cut, hypothesis.end));
  }
  return found;
}

const positionAmong = (cuts, offset) => firstPassing(cuts, (cut) => cut > offset) - 1;

function slicesOf(text, cuts) {
  const starts = text.transcript ? hypothesisCuts(cuts, text.transcript) : cuts;
  const slices = starts.map((start, at) => ({ text, start, end: starts[at + 1] ?? text.string.length, marks: [] }));
  for (const mark of [...text.marks, ...text.hits]) {
    let at = mark.start === mark.end ? positionAmong(cuts, mark.anchor) : positionAmong(starts, mark.start);
    do slices[at++].marks.push(mark);
    while (mark.start < mark.end && starts[at] < mark.end);
  }
  return slices;
}

export function passagesOf({ texts, transcripts }) {
  const cuts = referenceCuts(texts[0], transcripts);
  const slices = texts.map((text) => slicesOf(text, cuts));
  return cuts.map((start, at) => ({ start, slices: slices.map((each) => each[at]) }));
}

// In the order in which they are read.
export function marksIn({ slices }) {
  return slices.flatMap(({ marks }) => marks.toSorted((a, b) => a.start - b.start));
}
