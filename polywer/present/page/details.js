// The sheet that a cell opens: its figures, and its utterances a batch at a time.

const BATCH = 50;
const SHOWN = {
  all: () => true,
  errors: (utterance) => utterance.errors,
  forgiven: (utterance) => utterance.kinds.length,
  hallucination: (utterance) => utterance.hallucination,
};

const dialog = byId("details");
const list = byId("utterances");
let line, utterances, matching;

const query = () => folded(byId("search").value.trim());

async function unpacked(at) {
  const text = atob(byId(`line-${at}`).textContent);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

async function openCell(key) {
  const [at, system] = key.split("-");
  line = await unpacked(at);
  byId("title").textContent = line.title;
  byId("system").replaceChildren(...line.cells.flatMap((cell, index) => (cell ? new Option(cell.system, index) : [])));
  byId("system").value = system;
  byId("search").value = "";
  byId("show").value = "all";
  showCell();
  dialog.showModal();
  dialog.scrollTop = 0;
}

function showCell() {
  const system = byId("system").value;
  const { facts, saved } = line.cells[system];
  byId("facts").replaceChildren(
    ...facts.map(([name, value, remark]) =>
      element("div", {}, [
        element("dt", {}, [name]),
        element("dd", { className: "value" }, [value]),
        element("dd", {}, [remark]),
      ]),
    ),
  );
  utterances = line.utterances.map((rows) => rows[system]).filter(Boolean).map(utteranceOf);
  byId("tools").hidden = !utterances.length;
  showUtterances();
  if (!utterances.length) {
    byId("count").textContent = saved ? "A saved result holds no utterances." : "The utterances were not kept.";
  }
}

function ordering({ value, dataset }) {
  if (value === "input") return () => 0;
  if (value === "errors") return (a, b) => b.errors - a.errors;
  return (a, b) => byNumber(parseFloat(a.values[value]), parseFloat(b.values[value]), -dataset.sign);
}

function showUtterances() {
  const sought = query();
  matching = utterances
    .filter(SHOWN[byId("show").value])
    .filter((each) => !sought || (each.text ??= `${folded(each.id)}\n${textOf(each.stretches)}`).includes(sought))
    .sort(ordering(byId("order").selectedOptions[0]));
  const part = matching.length < utterances.length ? `${matching.length.toLocaleString("en")} of ` : "";
  byId("count").textContent = part + counted(utterances.length, "utterance");
  list.replaceChildren();
  showBatch();
}

function showBatch() {
  const batch = matching.slice(list.children.length, list.children.length + BATCH);
  const items = batch.map((utterance) => drawUtterance(utterance, line, query()));
  list.append(...items);
  byId("more").hidden = list.children.length === matching.length;
  return items;
}

document.querySelector("main").addEventListener("click", ({ target }) => {
  const cell = target.closest("[data-cell]");
  if (cell) openCell(cell.dataset.cell);
});
byId("system").addEventListener("change", showCell);
byId("search").addEventListener("input", showUtterances);
byId("show").addEventListener("change", showUtterances);
byId("order").addEventListener("change", showUtterances);
byId("more").addEventListener("click", () => showBatch()[0].querySelector("div").focus({ preventScroll: true }));
byId("close").addEventListener("click", () => dialog.close());
// The sheet fills the dialog, so only a press on the backdrop lands on the dialog itself, left of its edge.
dialog.addEventListener("click", ({ target, offsetX }) => target === dialog && offsetX < 0 && dialog.close());
