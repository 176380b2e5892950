// The controls of the overview: the theme, the choice of figure, finding a language, and sorting the tables.

import { change, choose, fill, follow, view } from "./address.js";
import { all, byId, byNumber } from "./basics.js";
import { holds, patternOf } from "./search.js";

byId("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const isDark = root.className ? root.className === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.className = isDark ? "light" : "dark";
});

function showFigure() {
  choose(byId("figure"), view.figure);
  all(".figure").forEach((figure, at) => (figure.hidden = at !== byId("figure").selectedIndex));
}

// The field named "language" looks into the attribute data-language-names, and so on.
function showFound() {
  const sought = all(".finder").flatMap((field) => {
    fill(field, view[field.name]);
    const patterns = field.value.split(/\s+/).map(patternOf).filter(Boolean);
    return patterns.map((pattern) => ({ key: `${field.name}Names`, pattern }));
  });
  for (const item of all("[data-language-names]")) {
    const isFound = sought.every(({ key, pattern }) => !(key in item.dataset) || holds(item.dataset[key], pattern));
    item.toggleAttribute("hidden", !isFound);
  }
  for (const notice of all(".nothing-found")) {
    notice.hidden = all("[data-language-names]", notice.closest("section")).some((item) => !item.matches("[hidden]"));
  }
}

// The address has the order under the table's name, as in rates=descending:whisper.
function showSorted(table, rows) {
  const [, direction, name] = view[table.dataset.name]?.match(/^(ascending|descending):(.*)/) ?? [];
  const headings = all("thead th", table);
  const column = headings.findIndex((heading) => heading.textContent === name);
  headings.forEach((heading, at) => (heading.ariaSort = at === column ? direction : null));
  const sorted = column < 0 ? rows : sortedRows(rows, column, direction === "ascending" ? 1 : -1);
  // Moving a row takes the focus from it, so rows that are in order stay.
  if (sorted.some((row, at) => row.sectionRowIndex !== at)) table.tBodies[0].append(...sorted);
}

function sortedRows(rows, column, sign) {
  const cells = rows.map((row) => row.cells[column]);
  const compare = cells.some((cell) => "value" in cell.dataset)
    ? (a, b) => byNumber(parseFloat(a.dataset.value), parseFloat(b.dataset.value), sign)
    : (a, b) => sign * a.textContent.localeCompare(b.textContent, "en", { numeric: true });
  return cells.sort(compare).map((cell) => cell.parentElement);
}

byId("figure").addEventListener("change", ({ target }) => change({ figure: target.value }));
for (const field of all(".finder")) field.addEventListener("input", () => change({ [field.name]: field.value }));
for (const table of all("table[data-name]")) {
  const rows = all("tbody tr", table);
  follow(() => showSorted(table, rows));
  table.tHead.addEventListener("click", ({ target }) => {
    const heading = target.closest("th");
    const direction = heading?.ariaSort === "ascending" ? "descending" : "ascending";
    if (heading) change({ [table.dataset.name]: `${direction}:${heading.textContent}` });
  });
}
follow(showFigure);
follow(showFound);
