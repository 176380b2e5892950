// Paper cannot scroll. What the window shows bit by bit is laid out whole before printing, and put back afterwards.

import { all, byId, element } from "./basics.js";
import { drawAll, readingPlace, returnTo } from "./list.js";

const COLUMNS_ON_PAPER = 8; // Besides the leading ones, which say which row it is.

// Copies of a table, each with as many columns as fit.
function partsOf(table) {
  const leading = Number(table.dataset.leading);
  const columns = table.tHead.rows[0].cells.length - leading;
  const parts = Math.ceil(columns / COLUMNS_ON_PAPER);
  const size = Math.ceil(columns / parts);
  return Array.from({ length: parts }, (_, part) => {
    const copy = table.cloneNode(true);
    // Chromium repeats the headings on each sheet, but leaves a button among them blank.
    for (const button of all(".sort", copy)) button.replaceWith(...button.childNodes);
    const start = leading + part * size;
    for (const row of copy.rows) {
      row.replaceChildren(...[...row.cells].filter((_, at) => at < leading || (start <= at && at < start + size)));
    }
    return copy;
  });
}

// Each of these two returns the function that brings the reader back.
function layOutOverview() {
  const copies = all("table[data-leading]").map((table) => {
    const copy = element("div", { className: "on-paper" }, partsOf(table));
    table.parentElement.after(copy);
    return copy;
  });
  return () => copies.forEach((copy) => copy.remove());
}

function layOutSheet() {
  const place = readingPlace();
  drawAll();
  // Firefox still has the layout of paper when it says that printing is over.
  return () => requestAnimationFrame(() => (place ? returnTo(place) : byId("details").scrollTo(0, 0)));
}

let undo;
addEventListener("beforeprint", () => (undo ??= byId("details").open ? layOutSheet() : layOutOverview()));
addEventListener("afterprint", () => {
  undo?.();
  undo = undefined;
});
