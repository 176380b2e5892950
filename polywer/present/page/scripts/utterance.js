// One utterance in the list: its figures, what was found in it, and its passages.

import { addressOf, view } from "./address.js";
import { counted, element } from "./basics.js";
import { drawPassage, quoted } from "./marks.js";
import { marksIn, passagesOf } from "./passages.js";

const FIRST_PASSAGES = 4;
const FEW_FINDINGS = 3;

const tag = (className, text) => element("span", { className: `tag ${className}` }, [text]);

function linkTo({ id }, at, children) {
  const dataset = { utterance: id, at };
  const href = addressOf({ row: view.row, system: view.system, versus: view.versus, ...dataset });
  return element("a", { href, dataset }, children);
}

function drawFigures({ system, figures, lacks, hallucination }, { line, systems }) {
  return element("p", {}, [
    systems.length > 1 && element("bdi", { className: "system" }, [system]),
    ...figures.map(({ text, note }, at) =>
      element("span", {}, [`${line.figures[at].label} `, element("b", {}, [text]), note && ` (${note})`]),
    ),
    lacks && tag("alarm", "no hypothesis: counts as all deleted"),
    hallucination && tag("alarm", `likely hallucination: ${hallucination}`),
  ]);
}

// A place in its sentence, as in "Take 15 mg → 50 mg daily." It leads to its range of the reference, if it has one.
function drawFinding(utterance, heading, { before, said, heard, after, range }, { lang, dir }) {
  const change = element("b", { dir }, [quoted(said, lang), dir === "rtl" ? " ← " : " → ", quoted(heard, lang)]);
  const sentence = element("span", { lang, dir }, [before, change, after]);
  return element("li", {}, [heading, range ? linkTo(utterance, `${range[0]}`, [sentence]) : sentence]);
}

// A long list can be folded, and starts so while the reader steps through places of another type.
function drawFindings(items, type, summary, { places }) {
  const list = element("ul", { className: "findings" }, items);
  if (items.length <= FEW_FINDINGS) return list;
  const open = !places.length || places[0].type === type;
  return element("details", { open }, [element("summary", {}, [summary]), list]);
}

function drawCritical(utterance, { line, systems }) {
  const items = utterance.transcripts.flatMap(({ system, critical }) =>
    critical.map((error) => {
      const heading = tag("alarm", `${systems.length > 1 ? `${system}: ` : ""}${error.kind} ${error.change}`);
      return drawFinding(utterance, heading, error, line);
    }),
  );
  return drawFindings(items, "critical", counted(items.length, "critical error"), utterance);
}

function drawSuspicion(utterance, { line }) {
  const { reason, disputes } = utterance.suspect;
  const items = disputes.map((dispute) => {
    const heading = Object.assign(tag("doubt", dispute.agreement), { title: dispute.systems });
    return drawFinding(utterance, heading, dispute, line);
  });
  return element("div", {}, [
    element("p", { className: "suspicion" }, [element("b", {}, ["Suspect reference. "]), reason]),
    drawFindings(items, "suspect", counted(items.length, "disputed place"), utterance),
  ]);
}

// Of a long utterance, the passages that hold its places are drawn, or else the first few. A button stands for each
// run of the others, and draws them when it is pressed.
export class DrawnUtterance {
  #drawn = new Map();
  #gaps = new Map();

  constructor(utterance, context) {
    this.utterance = utterance;
    this.context = context;
    this.passages = passagesOf(utterance);
    const places = new Set(utterance.places);
    const isShort = this.passages.length <= FIRST_PASSAGES + 1;
    const isShown = (passage, at) =>
      isShort || (places.size ? marksIn(passage).some((mark) => places.has(mark)) : at < FIRST_PASSAGES);
    const header = element("header", {}, [
      linkTo(utterance, "", [element("bdi", { className: "id" }, [utterance.id])]),
      element("div", {}, utterance.transcripts.map((transcript) => drawFigures(transcript, context))),
    ]);
    const findings = [utterance.suspect && drawSuspicion(utterance, context), drawCritical(utterance, context)];
    this.item = element("li", { tabIndex: -1 }, [header, ...findings, ...this.#parts(isShown)]);
  }

  get size() {
    return this.#drawn.size;
  }

  // The passages that are drawn, each with its element.
  get drawn() {
    return this.passages.filter((passage) => this.#drawn.has(passage)).map((each) => [each, this.#drawn.get(each)]);
  }

  // The passage's element, which is drawn now if it was in a gap.
  elementOf(passage) {
    const gap = this.#gaps.get(passage);
    if (!this.#drawn.has(passage)) {
      const run = this.passages.filter((each) => this.#gaps.get(each) === gap);
      gap.replaceWith(element("div", {}, run.map((each) => this.#draw(each))));
    }
    return this.#drawn.get(passage);
  }

  #draw(passage) {
    return this.#drawn.set(passage, drawPassage(passage, this.context)).get(passage);
  }

  #parts(isShown) {
    const runs = [];
    this.passages.forEach((passage, at) => {
      if (isShown(passage, at)) runs.push(this.#draw(passage));
      else if (Array.isArray(runs.at(-1))) runs.at(-1).push(passage);
      else runs.push([passage]);
    });
    return runs.map((run) => (Array.isArray(run) ? this.#gapFor(run) : run));
  }

  #gapFor(run) {
    const gap = element("button", { className: "gap" }, [counted(run.length, "more passage")]);
    gap.addEventListener("click", () => this.elementOf(run[0]).focus({ preventScroll: true }));
    for (const passage of run) this.#gaps.set(passage, gap);
    return gap;
  }
}
