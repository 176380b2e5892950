// One utterance in the list. A long one is drawn only in part: a *gap* is a button that stands for a run of passages.

import { counted, element } from "./basics.js";
import { drawCritical, drawHeader, drawSuspicion } from "./findings.js";
import { drawPassage } from "./marks.js";
import { marksIn, passagesOf } from "./passages.js";

const FIRST_PASSAGES = 4;
const MOST_PLACES = 500; // The first letter of a search has thousands, and drawing them all would hold up the typing.
const NEARBY = 10;

export class DrawnUtterance {
  #elements = new Map(); // By passage.
  #gaps = new Map(); // By passage: its gap, and the run that the gap stands for.

  constructor(utterance, context) {
    this.utterance = utterance;
    this.context = context;
    this.passages = passagesOf(utterance);
    this.weight = 0; // How many elements its passages have, which is what drawing them costs.
    this.item = element("li", { tabIndex: -1 }, [
      drawHeader(utterance, context),
      utterance.suspect && drawSuspicion(utterance, context),
      drawCritical(utterance, context),
      ...this.#parts(this.passages, this.#firstShown()),
    ]);
  }

  // The passages that are drawn, each with its element.
  get drawn() {
    return this.passages.filter((each) => this.#elements.has(each)).map((each) => [each, this.#elements.get(each)]);
  }

  // If the passage is in a gap, it is drawn now, with those around it.
  elementOf(passage) {
    const at = this.passages.indexOf(passage);
    if (!this.#elements.has(passage)) this.#draw(this.passages.slice(Math.max(at - NEARBY, 0), at + NEARBY));
    return this.#elements.get(passage);
  }

  drawAllWanted() {
    this.#draw(this.#wanted());
  }

  // Those that hold its places or, if it has none, all.
  #wanted() {
    const places = new Set(this.utterance.places);
    return this.passages.filter((passage) => !places.size || marksIn(passage).some((mark) => places.has(mark)));
  }

  #firstShown() {
    if (this.passages.length <= FIRST_PASSAGES + 1) return new Set(this.passages);
    const { length } = this.utterance.places;
    return new Set(this.#wanted().slice(0, length && length <= MOST_PLACES ? Infinity : FIRST_PASSAGES));
  }

  #draw(passages) {
    const shown = new Set(passages.filter((passage) => !this.#elements.has(passage)));
    for (const { gap, run } of new Set([...shown].map((passage) => this.#gaps.get(passage)))) {
      gap.replaceWith(...this.#parts(run, shown));
    }
  }

  // The elements of the passages that are shown, and gaps for the others.
  #parts(passages, shown) {
    const parts = [];
    for (const passage of passages) {
      if (shown.has(passage)) parts.push(this.#elementFor(passage));
      else if (Array.isArray(parts.at(-1))) parts.at(-1).push(passage);
      else parts.push([passage]);
    }
    return parts.map((part) => (Array.isArray(part) ? this.#gapFor(part) : part));
  }

  #elementFor(passage) {
    const drawn = drawPassage(passage, this.context);
    this.#elements.set(passage, drawn);
    this.weight += drawn.getElementsByTagName("*").length;
    return drawn;
  }

  #gapFor(run) {
    const gap = element("button", { className: "gap" }, [counted(run.length, "more passage")]);
    gap.addEventListener("click", () => {
      this.#draw(run);
      this.elementOf(run[0]).focus({ preventScroll: true });
    });
    const standIn = { gap, run };
    for (const passage of run) this.#gaps.set(passage, standIn);
    return gap;
  }
}
