// The page before any click: the theme, the choice of figure, and sorting, search and arrow keys in tables.

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const folded = (text) => text.normalize("NFKC").toLowerCase();

byId("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const isDark = root.className ? root.className === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.className = isDark ? "light" : "dark";
});

byId("figure")?.addEventListener("change", ({ target }) => {
  all(".figure").forEach((figure, at) => (figure.hidden = at !== target.selectedIndex));
});

// What has no number comes last in either direction.
function byNumber(a, b, sign) {
  return isNaN(a) - isNaN(b) || sign * (a - b) || 0;
}

function sortBy(heading) {
  const table = heading.closest("table");
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of all("thead th", table)) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const cells = all("tbody tr", table).map((row) => row.cells[heading.cellIndex]);
  const hasNumbers = cells.some((cell) => "value" in cell.dataset);
  cells.sort((a, b) =>
    hasNumbers
      ? byNumber(parseFloat(a.dataset.value), parseFloat(b.dataset.value), sign)
      : sign * a.textContent.localeCompare(b.textContent, "en"),
  );
  table.tBodies[0].append(...cells.map((cell) => cell.parentElement));
}

for (const button of all(".sort")) button.addEventListener("click", () => sortBy(button.parentElement));

// A heat map is one stop for the Tab key.
function setTabStop(table, cell = table.querySelector("tr:not([hidden]) button.cell")) {
  for (const other of all('.cell[tabindex="0"]', table)) other.tabIndex = -1;
  if (cell) cell.tabIndex = 0;
}

for (const input of all(".filter")) {
  const table = input.closest("section").querySelector("table");
  input.addEventListener("input", () => {
    const words = folded(input.value).split(/\s+/);
    for (const row of all("tbody tr", table)) {
      const names = folded(all("th b, th bdi, .name", row).map((name) => name.textContent).join(" "));
      row.hidden = !words.every((word) => names.includes(word));
    }
    setTabStop(table);
  });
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

for (const table of all(".heat")) {
  setTabStop(table);
  table.tBodies[0].addEventListener("focusin", ({ target }) => setTabStop(table, target));
  table.tBodies[0].addEventListener("keydown", (event) => {
    const next = !event.altKey && !event.metaKey && neighbour(event.target, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}
