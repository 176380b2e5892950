// Getting around a heat map: with the arrow keys, and past the edge of the window.

import { follow } from "./address.js";
import { all, counted } from "./basics.js";

const SLIVER = 10; // In pixels. A column that lacks only so much still counts as in view.

// A heat map is one stop for the Tab key.
function setTabStop(table, cell) {
  for (const other of all('.cell[tabindex="0"]', table)) other.tabIndex = -1;
  if (cell) cell.tabIndex = 0;
}

function keepTabStopInView(table) {
  const cells = all("tr:not([hidden]) button.cell", table);
  setTabStop(table, cells.find((cell) => cell.tabIndex === 0) ?? cells[0]);
}

function neighbour(cell, key) {
  const column = cell.parentElement.cellIndex;
  const across = all("button.cell", cell.closest("tr"));
  const down = all(`tr:not([hidden]) > :nth-child(${column + 1}) > button.cell`, cell.closest("tbody"));
  return {
    ArrowLeft: across[across.indexOf(cell) - 1] ?? cell,
    ArrowRight: across[across.indexOf(cell) + 1] ?? cell,
    ArrowUp: down[down.indexOf(cell) - 1] ?? cell,
    ArrowDown: down[down.indexOf(cell) + 1] ?? cell,
    Home: across[0],
    End: across.at(-1),
  }[key];
}

function moveWithArrowKeys(table) {
  follow(() => keepTabStopInView(table));
  table.tBodies[0].addEventListener("focusin", ({ target }) => setTabStop(table, target));
  table.tBodies[0].addEventListener("keydown", (event) => {
    const next = !event.altKey && !event.metaKey && neighbour(event.target, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

// Two buttons say how many systems are out of view on each side, and lead there.
function tellWhatIsOutOfView(table) {
  const frame = table.parentElement;
  const [languages, ...systems] = table.tHead.rows[0].cells;
  const [earlier, later] = all(".beyond button", table.closest("section"));
  const edges = (each) => each.getBoundingClientRect();
  const tell = (button, isBeyond) => {
    const count = systems.map(edges).filter(isBeyond).length;
    button.textContent = counted(count, "more system");
    button.hidden = !count;
  };
  const update = () => {
    tell(earlier, ({ left }) => left < edges(languages).right - SLIVER);
    tell(later, ({ right }) => right > edges(frame).right + SLIVER);
  };
  const turn = (sign) => frame.scrollBy(sign * 0.8 * (frame.clientWidth - languages.offsetWidth), 0);
  earlier.addEventListener("click", () => turn(-1));
  later.addEventListener("click", () => turn(1));
  frame.addEventListener("scroll", update);
  new ResizeObserver(update).observe(frame);
}

for (const table of all(".heat")) {
  moveWithArrowKeys(table);
  tellWhatIsOutOfView(table);
}
