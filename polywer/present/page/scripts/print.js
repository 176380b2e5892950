// Paper cannot scroll. What the window shows bit by bit is laid out whole before printing, and put back afterwards.

import { all, byId, element } from "./basics.js";
import { drawAll, readingPlace, returnTo } from "./list.js";

const SYSTEMS_ON_PAPER = 8;

// Copies of a heat map, each with as many systems as fit.
function partsOf(table) {
  const systems = table.tHead.rows[0].cells.length - 1;
  const parts = Math.ceil(systems / SYSTEMS_ON_PAPER);
  const size = Math.ceil(systems / parts);
  return Array.from({ length: parts }, (_, part) => {
    const copy = table.cloneNode(true);
    for (const row of copy.rows) {
      const [language, ...cells] = row.cells;
      row.replaceChildren(language, ...cells.slice(part * size, (part + 1) * size));
    }
    return copy;
  });
}

// Each of these two returns the function that brings the reader back.
function layOutOverview() {
  const copies = all(".figure:not([hidden]) .heat").map((table) => {
    const copy = element("div", { className: "on-paper" }, partsOf(table));
    table.parentElement.after(copy);
    return copy;
  });
  return () => copies.forEach((copy) => copy.remove());
}

function layOutSheet() {
  const place = readingPlace();
  drawAll();
  return () => (place ? returnTo(place) : byId("details").scrollTo(0, 0));
}

let undo;
addEventListener("beforeprint", () => (undo ??= byId("details").open ? layOutSheet() : layOutOverview()));
addEventListener("afterprint", () => {
  undo?.();
  undo = undefined;
});
