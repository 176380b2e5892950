// Drawing a passage with its marks, and the key that explains them.

import { all, element, numeral } from "./basics.js";
import { marksOf } from "./transcripts.js";

// Marks of different layers may overlap. The first layer is drawn outermost.
const LAYERS = [["turn"], ["suspect"], ["critical"], ["replace", "delete", "insert", "forgiven", "wrong"], ["hit"]];
const MEANINGS = {
  replace: "substituted",
  delete: "deleted",
  insert: "inserted",
  wrong: "an error in either system",
  "sounds-same": "an error that sounds the same",
  critical: "critical",
  "wrong-speaker": "✕ wrong speaker",
  suspect: "disputed by most systems",
  forgiven: "forgiven, not an error",
};
const SHORTEST_LABEL = 3;
const markOfElement = new WeakMap();

export const soundsSame = ({ type, kind }) => type !== "forgiven" && kind === "sound";
const classesOf = (mark) =>
  [mark.type, soundsSame(mark) && "sounds-same", mark.isWrong && "wrong-speaker"].filter(Boolean);

const isTelling = ({ said, heard }) => said && heard && said.length + heard.length < 40;

// The kinds of forgiven span, commonest first. Each is labelled with as many letters of its name as tell it apart.
export function kindsOf(utterances) {
  const forgiven = utterances.flatMap((each) => marksOf(each, "hypothesis")).filter(({ type }) => type === "forgiven");
  const groups = [...Map.groupBy(forgiven, ({ kind }) => kind)].sort(([, a], [, b]) => b.length - a.length);
  return new Map(
    groups.map(([kind, marks]) => {
      let size = SHORTEST_LABEL;
      const isShared = ([other]) => other !== kind && other.startsWith(kind.slice(0, size));
      while (size < kind.length && groups.some(isShared)) size++;
      return [kind, { label: kind.slice(0, size), count: marks.length, example: marks.find(isTelling) ?? marks[0] }];
    }),
  );
}

// Names, labels and lacking words are drawn by the style sheet, so they are never copied or found as part of the text.
function drawMark(mark, children, isLast, kinds) {
  const classes = classesOf(mark);
  const title = [...classes.map((name) => MEANINGS[name]), !soundsSame(mark) && mark.kind].filter(Boolean).join(": ");
  const label = mark.type === "forgiven" && mark.isLabelled && isLast && kinds.get(mark.kind).label;
  const given = Object.entries({ label, speaker: mark.name, lacking: mark.lacking }).filter(([, value]) => value);
  const drawn = element("mark", { className: classes.join(" "), title, dataset: Object.fromEntries(given) }, children);
  markOfElement.set(drawn, mark);
  return drawn;
}

function drawSlice({ text, start, end, marks }, kinds) {
  const sorted = marks.toSorted((a, b) => a.start - b.start);
  const empty = sorted.filter((mark) => mark.start === mark.end);
  const emptyUpTo = (offset) => {
    const due = empty.splice(0, empty.findLastIndex((mark) => mark.start <= offset) + 1);
    return due.map((mark) => drawMark(mark, [], true, kinds));
  };

  function drawPlain(from, to) {
    if (from >= to) return [];
    const before = emptyUpTo(from);
    const stop = Math.min(to, empty[0]?.start ?? to);
    return [...before, text.string.slice(from, stop), ...drawPlain(stop, to)];
  }

  // Each layer holds its marks that are not yet drawn to their end, the next one last.
  function drawLayers([layer, ...inner], from, to) {
    if (!layer) return drawPlain(from, to);
    const nodes = [];
    while (from < to && layer.at(-1)?.start < to) {
      const mark = layer.at(-1);
      const [first, last] = [Math.max(mark.start, from), Math.min(mark.end, to)];
      if (mark.end <= to) layer.pop();
      if (first >= last) continue;
      nodes.push(drawLayers(inner, from, first), mark.type === "turn" ? [] : emptyUpTo(first));
      nodes.push(drawMark(mark, drawLayers(inner, first, last), last === mark.end, kinds));
      from = last;
    }
    return [...nodes.flat(), ...drawLayers(inner, from, to)];
  }

  const layers = LAYERS.map((types) => sorted.filter(({ type }) => types.includes(type)).reverse());
  return [...drawLayers(layers, start, end), ...emptyUpTo(Infinity)];
}

export function drawPassage({ slices }, { line: { lang, dir }, kinds }) {
  const rows = slices.flatMap((slice) => {
    const { name, side, string, transcript } = slice.text;
    const dataset = string ? {} : { blank: transcript?.lacks ? "(no hypothesis)" : "(empty)" };
    return [
      element("dt", {}, [element("bdi", {}, [name])]),
      element("dd", { className: side, lang, dir, dataset }, drawSlice(slice, kinds)),
    ];
  });
  return element("dl", { className: "passage", tabIndex: -1 }, rows);
}

// A mark is drawn in pieces where the edge of an outer one crosses it.
export function piecesOf(marks, within) {
  return all("mark", within).filter((drawn) => marks.includes(markOfElement.get(drawn)));
}

export const quoted = (text, lang) => element("bdi", { lang }, [text || "∅"]);

// It lists only the marks that these utterances have.
export function drawKey(utterances, { line: { lang }, kinds }) {
  const marks = utterances.flatMap(({ texts }) => texts).flatMap((text) => text.marks);
  const present = new Set(marks.flatMap(classesOf));
  const meanings = Object.entries(MEANINGS).filter(([name]) => present.has(name));
  const samples = meanings.map(([name, meaning]) => element("span", { className: name }, [meaning]));
  const examples = [...kinds].map(([kind, { label, count, example }]) =>
    element("span", {}, [
      element("b", { className: "label" }, [label]),
      ` ${kind} (${numeral(count)}): `,
      ...[quoted(example.said, lang), " → ", quoted(example.heard, lang)],
    ]),
  );
  return [element("p", {}, samples), element("p", { id: "kinds" }, examples)];
}
