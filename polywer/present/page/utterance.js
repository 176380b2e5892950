// One utterance, with its errors and forgiven spans marked.

const PASSAGE = 200; // Characters. A long text is cut up, so that its two sides stay near each other.
const FIRST_PASSAGES = 4;
const AFTER_PAUSE = /(?<=\s|(?![.,:])\p{Term})/u; // Those three also stand inside numbers.
const MARKS = { replace: "substituted", delete: "deleted", insert: "inserted", forgiven: "forgiven" };

// Strings among the children become text nodes: nothing here is ever parsed as HTML.
function element(tag, properties, children = []) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const sideOf = (stretches, side) => stretches.map((stretch) => stretch[side]).join("");
const textOf = (stretches) => folded(`${sideOf(stretches, "reference")}\n${sideOf(stretches, "hypothesis")}`);

function utteranceOf([id, length, errors, values, packed, hallucination, critical]) {
  const stretches = packed
    .map((each) => (typeof each === "string" ? ["equal", each, each] : each))
    .map(([status, reference, hypothesis, kind]) => ({ status, reference, hypothesis, kind }));
  const kinds = [...new Set(stretches.filter(({ status }) => status === "forgiven").map(({ kind }) => kind))];
  return { id, length, errors, values, stretches, hallucination, critical, kinds };
}

// Only a stretch that is the same on both sides can be cut.
function piecesOf(stretch) {
  const { status, reference, hypothesis } = stretch;
  if (status !== "equal" || reference.length < PASSAGE || reference !== hypothesis) return stretch;
  return reference.split(AFTER_PAUSE).map((text) => ({ status, reference: text, hypothesis: text }));
}

function passagesOf(stretches) {
  const passages = [[]];
  let size = 0;
  for (const stretch of stretches.flatMap(piecesOf)) {
    passages.at(-1).push(stretch);
    size += Math.max(stretch.reference.length, stretch.hypothesis.length);
    const isPause = stretch.status === "equal" && AFTER_PAUSE.test(stretch.reference.slice(-1));
    if (size > (isPause ? PASSAGE : 2 * PASSAGE)) {
      passages.push([]);
      size = 0;
    }
  }
  if (passages.length > 1 && size < PASSAGE) passages.push(passages.splice(-2).flat());
  return passages;
}

function drawPassage(stretches, { lang, dir }) {
  const side = (name) =>
    stretches.map(({ status, kind, [name]: text }) => {
      if (status === "equal" || !text) return text;
      return element("mark", { className: status, title: MARKS[status] + (kind && `: ${kind}`) }, [text]);
    });
  return element("dl", { className: "passage" }, [
    element("dt", {}, ["Reference"]),
    element("dd", { className: "reference", lang, dir }, side("reference")),
    element("dt", {}, ["Hypothesis"]),
    element("dd", { className: "hypothesis", lang, dir }, side("hypothesis")),
  ]);
}

function drawHeader({ id, length, errors, values, kinds, hallucination, critical }, line) {
  const tag = (className, ...children) => element("span", { className: `tag ${className}` }, children);
  const quoted = (text) => element("bdi", { lang: line.lang }, [text || "∅"]);
  return element("header", {}, [
    element("bdi", { className: "id" }, [id]),
    ...values.map((value, at) => element("span", {}, [`${line.labels[at]} `, element("b", {}, [value])])),
    element("span", {}, [`${counted(errors, "error")} in ${counted(length, line.unit)}`]),
    kinds.length > 0 && tag("", `forgiven: ${kinds.join(", ")}`),
    hallucination && tag("alarm", `likely hallucination: ${hallucination}`),
    ...critical.map(([kind, said, heard]) => tag("alarm", `${kind}: `, quoted(said), " → ", quoted(heard))),
  ]);
}

// Of a long text, the first passages that hold the query are shown, and the rest on request.
function drawUtterance(utterance, line, query) {
  const passages = passagesOf(utterance.stretches);
  const found = query && passages.length > FIRST_PASSAGES ? passages.filter((each) => textOf(each).includes(query)) : [];
  const first = (found.length ? found : passages).slice(0, FIRST_PASSAGES);
  const draw = (shown) => element("div", { tabIndex: -1 }, shown.map((each) => drawPassage(each, line)));
  const item = element("li", {}, [drawHeader(utterance, line), draw(first)]);
  if (first.length < passages.length) {
    const button = element("button", {}, [`Show all ${passages.length.toLocaleString("en")} passages`]);
    button.addEventListener("click", () => {
      item.replaceChildren(item.firstChild, draw(passages));
      item.lastChild.focus({ preventScroll: true });
    });
    item.append(button);
  }
  return item;
}
