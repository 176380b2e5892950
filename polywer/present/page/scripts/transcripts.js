// From what utterances.py packed to the utterances of one or two systems, with their texts and marks.
//
// A *transcript* is one system's version of an utterance, and a *text* is the reference or a hypothesis.
// A *mark* is a range of a text: its `type`, `start` and `end`. An empty mark stands for something that the text lacks.
// A mark's `anchor` is the place in the reference that it belongs to.

const ERRORS = ["replace", "delete", "insert"];

export async function unpacked(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// Each side of a stretch becomes a range of that side's whole string.
function transcriptOf(row, system) {
  const strings = { reference: "", hypothesis: "" };
  const append = (side, piece) => ({ start: strings[side].length, end: (strings[side] += piece).length });
  const stretches = row.stretches.map((packed) => {
    const [status, said, heard, kind] = typeof packed === "string" ? ["equal", packed, packed] : packed;
    return { status, kind, said, heard, reference: append("reference", said), hypothesis: append("hypothesis", heard) };
  });
  return { critical: [], turns: [], ...row, ...strings, stretches, system };
}

// Under a shared reference, only the hypothesis can show what its system left out.
function stretchMarks({ stretches, hypothesis }, side, isShared) {
  return stretches
    .filter((stretch) => stretch.status !== "equal")
    .map(({ status, kind, said, heard, [side]: range, reference }) => ({
      type: status,
      ...range,
      anchor: reference.start,
      kind,
      said,
      heard,
      isLabelled: side === "hypothesis" ? heard || isShared : !heard,
      lacking: isShared && hypothesis && !heard ? said : "",
    }));
}

// The reference is cut only where its own speaker changes.
function turnMarks(transcript, side) {
  const { turns, stretches, [side]: string } = transcript;
  const marks = [];
  for (const { start: first, [side]: name, wrong_speaker } of turns) {
    if (side === "reference" && name === marks.at(-1)?.name) continue;
    const { start } = stretches[first][side];
    if (marks.length) marks.at(-1).end = start;
    marks.push({ type: "turn", start, end: string.length, name, isWrong: side === "hypothesis" && wrong_speaker });
  }
  return marks.filter(({ start, end }) => start < end);
}

function criticalMarks({ critical }, side) {
  return critical
    .filter(({ range }) => range)
    .map(({ kind, range, heardRange }) => {
      const [start, end] = side === "reference" ? range : heardRange;
      return { type: "critical", start, end, anchor: range[0], kind };
    });
}

function referenceText(transcripts, suspect) {
  const [first] = transcripts;
  // A system that wrote nothing would mark the whole of a shared reference, and so hide the other's errors.
  const marking = transcripts.length > 1 ? transcripts.filter(({ hypothesis }) => hypothesis) : transcripts;
  const own = marking.flatMap((each) => stretchMarks(each, "reference")).filter(({ start, end }) => start < end);
  const asWrong = ({ type, start, end }) => (ERRORS.includes(type) ? { type: "wrong", start, end } : []);
  const disputes = suspect?.reference === first.reference ? suspect.disputes : [];
  const marks = [
    ...(transcripts.length > 1 ? own.flatMap(asWrong) : own),
    ...turnMarks(first, "reference"),
    ...transcripts.flatMap((each) => criticalMarks(each, "reference")),
    ...disputes.map(({ range: [start, end] }) => ({ type: "suspect", start, end, anchor: start })),
  ];
  return { side: "reference", name: "Reference", string: first.reference, marks };
}

function hypothesisText(transcript, isShared) {
  const [side, name] = ["hypothesis", isShared ? transcript.system : "Hypothesis"];
  const marks = [
    ...stretchMarks(transcript, side, isShared),
    ...turnMarks(transcript, side),
    ...criticalMarks(transcript, side),
  ];
  return { side, name, string: transcript.hypothesis, marks, transcript };
}

// `shown` has the positions of the systems in the line.
export function utterancesOf(line, shown) {
  return line.utterances.flatMap(({ rows, suspect }, position) => {
    if (!shown.every((at) => rows[at])) return [];
    const transcripts = shown.map((at) => transcriptOf(rows[at], line.cells[at].system));
    const ids = rows.map((row) => row?.id);
    const hypotheses = transcripts.map((each) => hypothesisText(each, shown.length > 1));
    const texts = [referenceText(transcripts, suspect), ...hypotheses];
    return { position, id: transcripts[0].id, ids, transcripts, suspect, texts };
  });
}

export function marksOf({ texts }, side) {
  return texts.flatMap((text) => (text.side === side ? text.marks : []));
}
