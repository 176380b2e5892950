// The list of utterances. Only a run of them is drawn, which grows on request and moves to where a link leads.

import { all, byId, counted, numeral } from "./basics.js";
import { piecesOf } from "./marks.js";
import { marksIn } from "./passages.js";
import { DrawnUtterance } from "./utterance.js";

const BATCH = 50; // In utterances.
const HEAVIEST_BATCH = 3000; // In elements.
const LINE = 24; // In pixels. A passage of which less is in view is not being read.

const list = byId("utterances");
let [utterances, context] = [[]];
let [first, run] = [0, []]; // The position of the first utterance that is drawn, and all that are.

export function showList(listed, newContext) {
  [utterances, context] = [listed, newContext];
  startAt(0);
}

function startAt(position) {
  [first, run] = [position, []];
  list.replaceChildren();
  drawBatch(1);
}

// Draws a batch after the run or, with a step of -1, before it.
function drawBatch(step) {
  const batch = [];
  let [at, weight] = [step > 0 ? first + run.length : first - 1, 0];
  for (; utterances[at] && batch.length < BATCH && weight < HEAVIEST_BATCH; at += step) {
    batch.push(new DrawnUtterance(utterances[at], context));
    weight += batch.at(-1).weight;
  }
  if (step < 0) first -= batch.reverse().length;
  run.splice(step > 0 ? run.length : 0, 0, ...batch);
  list[step > 0 ? "append" : "prepend"](...batch.map(({ item }) => item));
  const rest = utterances.length - first - run.length;
  Object.assign(byId("earlier"), { hidden: !first, textContent: `${counted(first, "utterance")} before these` });
  Object.assign(byId("more"), { hidden: !rest, textContent: `${numeral(rest)} more` });
  return batch;
}

function drawnAt(position) {
  if (!run[position - first]) startAt(position);
  return run[position - first];
}

function pointOut(elements) {
  for (const other of all("[aria-current]", list)) other.ariaCurrent = null;
  for (const each of elements) each.ariaCurrent = "true";
}

function showMarks(drawn, passage, marks) {
  const element = drawn.elementOf(passage);
  const pieces = piecesOf(marks, element);
  pointOut(pieces.length ? pieces : [element]);
  (pieces[0]?.getClientRects().length ? pieces[0] : element).scrollIntoView({ block: "center" });
  return element;
}

const passageAt = ({ passages }, offset) => passages.findLast(({ start }) => start <= offset) ?? passages[0];

// Leads to an utterance or, given an offset in its reference, to what was found there. Says whether it is listed.
export function showUtterance(id, offset) {
  const own = utterances.findIndex((each) => each.id === id);
  const position = own >= 0 ? own : utterances.findIndex(({ ids }) => ids.includes(id));
  if (position < 0) return false;
  const drawn = drawnAt(position);
  if (offset >= 0) {
    const isFound = ({ type, anchor }) => anchor === offset && (type === "critical" || type === "suspect");
    const passage = passageAt(drawn, offset);
    showMarks(drawn, passage, marksIn(passage).filter(isFound)).focus({ preventScroll: true });
  } else {
    pointOut([drawn.item]);
    drawn.item.scrollIntoView();
    drawn.item.focus({ preventScroll: true });
  }
  return true;
}

// Leads to one of the places of all listed utterances, counted from 0 in the order in which they are read.
export function showPlace(number) {
  let position = 0;
  while (number >= utterances[position].places.length) number -= utterances[position++].places.length;
  const drawn = drawnAt(position);
  const unseen = new Set(utterances[position].places);
  for (const passage of drawn.passages) {
    for (const mark of marksIn(passage)) if (unseen.delete(mark) && !number--) return showMarks(drawn, passage, [mark]);
  }
}

// Which passage is at the top of the window, and how far down. Nothing while the start of the list is in view.
export function readingPlace() {
  const edge = byId("heading").getBoundingClientRect().bottom;
  if (!first && list.getBoundingClientRect().top >= edge) return;
  for (const { utterance, drawn } of run) {
    for (const [{ start }, element] of drawn) {
      const { top, bottom } = element.getBoundingClientRect();
      if (bottom > edge + LINE) return { position: utterance.position, start, top };
    }
  }
}

export function returnTo({ position, start, top }) {
  const at = utterances.findIndex((each) => each.position === position);
  if (at < 0) return;
  const drawn = drawnAt(at);
  const element = drawn.elementOf(passageAt(drawn, start));
  byId("details").scrollBy(0, element.getBoundingClientRect().top - top);
}

byId("more").addEventListener("click", () => drawBatch(1)[0].item.focus({ preventScroll: true }));
byId("earlier").addEventListener("click", () => drawBatch(-1).at(-1).item.focus());

// Paper gets all that is listed. A long utterance is whole there, unless a search or a filter chose its passages.
export function drawAll() {
  while (first) drawBatch(-1);
  while (run.length < utterances.length) drawBatch(1);
  for (const drawn of run) drawn.drawAllWanted();
}
