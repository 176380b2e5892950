// The sheet that a cell opens. It follows the address, and redraws only the parts whose keys changed.

import { change, choose, enter, fill, follow, isPlainClick, leave, view } from "./address.js";
import { all, byId, counted, numeral, sum } from "./basics.js";
import { filtersOf, listed, ordersOf } from "./choices.js";
import { drawFacts } from "./facts.js";
import { readingPlace, returnTo, showList, showPlace, showUtterance } from "./list.js";
import { drawKey, kindsOf } from "./marks.js";
import { patternOf } from "./search.js";
import { unpacked, utterancesOf } from "./transcripts.js";

const CELL_KEYS = ["row", "system", "versus"];
const LIST_KEYS = ["search", "show", "sort"];
const NO_PLACE = { utterance: "", at: "", place: "" };

const sheet = byId("details");
const lines = new Map();
let drawnView = {}; // The view that the sheet shows now.
let cell; // Its utterances, and the `context` that drawing them needs.
let places; // How many there are to step through, and what they are called.

function lineOf(row) {
  const packed = all("script[data-row]").find(({ dataset }) => dataset.row === row);
  if (packed && !lines.has(row)) lines.set(row, unpacked(packed.textContent));
  return lines.get(row);
}

// Fills a menu, and returns the choice that the address names.
function offer(key, choices) {
  byId(key).replaceChildren(...choices.map(({ label, value }) => new Option(label, value)));
  choose(byId(key), view[key]);
  return choices[byId(key).selectedIndex];
}

function showCell(line) {
  const choices = line.cells.map(({ system }, at) => ({ label: system, value: system, at }));
  const first = offer("system", choices);
  const others = choices.filter((each) => each !== first);
  const second = offer("versus", [{ label: "no other system", value: "" }, ...others]);
  const chosen = second.value ? [first, second] : [first];
  const shown = chosen.map(({ at }) => at);
  const utterances = utterancesOf(line, shown);
  const context = { line, systems: chosen.map(({ value }) => value), kinds: kindsOf(utterances) };
  cell = { utterances, context, isSaved: shown.some((at) => line.cells[at].saved) };
  byId("title").textContent = line.title;
  byId("versus").parentElement.hidden = choices.length < 2;
  byId("facts").replaceChildren(...drawFacts(line, shown, utterances));
  byId("key").replaceChildren(...drawKey(utterances, context));
  byId("tools").hidden = !utterances.length;
}

function showChoice({ utterances, context, isSaved }) {
  fill(byId("search"), view.search);
  const pattern = patternOf(byId("search").value);
  const filter = offer("show", filtersOf(utterances, context, view.show));
  const kept = listed(utterances, filter, offer("sort", ordersOf(utterances, context)), pattern);
  showList(kept, context);
  places = { count: sum(kept.map((each) => each.places.length)), nouns: pattern ? ["match", "matches"] : filter.nouns };
  const found = places.count ? `${counted(places.count, ...places.nouns)} in ` : "";
  const part = kept.length < utterances.length ? `${numeral(kept.length)} of ` : "";
  const absence = isSaved ? "A saved result holds no utterances." : "The utterances were not kept.";
  byId("count").textContent = utterances.length ? found + part + counted(utterances.length, "utterance") : absence;
}

// The number of the place that the address names, counted from 1. It is 0 where there is none.
function placeNumber() {
  const number = Number(view.place);
  return Number.isInteger(number) && number > 0 && number <= places.count ? number : 0;
}

function showStepper() {
  byId("stepper").hidden = !places.count;
  if (!places.count) return;
  const current = placeNumber() ? `${numeral(placeNumber())} of ` : "";
  byId("step").textContent = current + counted(places.count, ...places.nouns);
}

function step(sign) {
  const { count } = places;
  const from = placeNumber() || (sign > 0 ? 0 : 1);
  if (count) change({ ...NO_PLACE, place: ((from - 1 + sign + count) % count) + 1 });
}

// A link may be older than the report, or mistyped.
function tellOfAbsence(notice, what, name) {
  Object.assign(byId(notice), { hidden: !what, textContent: what ? `The address names ${what}: ${name}` : "" });
}

async function showSheet() {
  const asked = view;
  const line = await lineOf(view.row);
  if (asked !== view) return;
  tellOfAbsence("absent-row", view.row && !line && "a row that this report lacks", view.row);
  if (!line) {
    drawnView = {};
    return sheet.close();
  }
  const hasChanged = (keys) => keys.some((key) => view[key] !== drawnView[key]);
  const isSwitch = hasChanged(CELL_KEYS) && !hasChanged(["row", ...LIST_KEYS]);
  const place = isSwitch && !view.utterance && readingPlace();
  if (hasChanged(CELL_KEYS)) showCell(line);
  if (hasChanged([...CELL_KEYS, ...LIST_KEYS])) showChoice(cell);
  if (!sheet.open) sheet.showModal();
  if (hasChanged(["row"])) sheet.scrollTop = 0;
  drawnView = view;
  showStepper();
  const stranger = [view.system, view.versus].find((name) => name && !cell.context.systems.includes(name));
  tellOfAbsence("absent", stranger && "a system that this row lacks", stranger);
  if (place) returnTo(place);
  else if (placeNumber()) showPlace(placeNumber() - 1);
  else if (view.utterance && !showUtterance(view.utterance, parseInt(view.at))) {
    tellOfAbsence("absent", "an utterance that is not listed", view.utterance);
  }
}

document.querySelector("main").addEventListener("click", ({ target }) => {
  // The list starts with what is worst by the figure that the overview shows.
  const figure = byId("figure").selectedIndex ? view.figure : "";
  const { row, system, show, sort = figure, utterance } = target.closest("[data-row]")?.dataset ?? {};
  if (row) enter({ ...NO_PLACE, row, system, versus: "", search: "", show, sort, utterance });
});
byId("utterances").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || !isPlainClick(event)) return;
  event.preventDefault();
  change({ ...NO_PLACE, ...link.dataset });
});
// Choosing the second system as the first makes the two change places.
byId("system").addEventListener("change", ({ target: { value } }) => {
  change({ ...NO_PLACE, system: value, versus: value === view.versus ? cell.context.systems[0] : view.versus });
});
for (const key of ["versus", ...LIST_KEYS]) {
  const event = key === "search" ? "input" : "change";
  byId(key).addEventListener(event, ({ target }) => change({ ...NO_PLACE, [key]: target.value }));
}
byId("search").addEventListener("keydown", ({ key, shiftKey, isComposing }) => {
  if (key === "Enter" && !isComposing) step(shiftKey ? -1 : 1);
});
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("close").addEventListener("click", () => sheet.close());
// Escape closes the dialog by itself, so here the address follows the page. After Back it has changed already.
sheet.addEventListener("close", () => {
  if (drawnView.row && !sheet.open) leave([...CELL_KEYS, ...LIST_KEYS, ...Object.keys(NO_PLACE)]);
});
// The sheet fills the dialog, so only a press on the backdrop lands on the dialog itself, left of its edge.
sheet.addEventListener("click", ({ target, offsetX }) => target === sheet && offsetX < 0 && sheet.close());
follow(showSheet);
