// Which utterances are listed, in which order, and which places in them a reader can step through.

import { byNumber } from "./basics.js";
import { soundsSame } from "./marks.js";
import { hitsIn, holds } from "./search.js";
import { marksOf } from "./transcripts.js";

const errorsOf = ({ transcripts }) => Math.max(...transcripts.map(({ errors }) => errors));
// How many errors fewer the first system made than the second.
export const leadOf = ({ transcripts: [first, second] }) => second.errors - first.errors;

// Such a filter keeps the utterances that have one of its marks, and leads from one mark to the next. Its `nouns` name
// one mark and, if the plural is irregular, several.
function markFilter(value, label, nouns, isSought, side = "hypothesis") {
  const places = (utterance) => marksOf(utterance, side).filter(isSought);
  return { value, label, nouns, places, keeps: (utterance) => places(utterance).length };
}

function comparingFilters([first, second]) {
  return [
    { value: "different", label: "Where either is better", keeps: leadOf },
    { value: "better", label: `Where ${first} is better`, keeps: (utterance) => leadOf(utterance) > 0 },
    { value: "worse", label: `Where ${second} is better`, keeps: (utterance) => leadOf(utterance) < 0 },
  ];
}

// The first is the default. Those that would keep nothing are left out, unless the address asks for one.
export function filtersOf(utterances, { systems, kinds }, asked) {
  const is = (type, kind) => (mark) => mark.type === type && (!kind || mark.kind === kind);
  const any = (has) => (utterance) => utterance.transcripts.some(has);
  const forgiven = (value, label, kind) => markFilter(value, label, ["forgiven span"], is("forgiven", kind));
  const filters = [
    { value: "errors", label: "With errors", keeps: errorsOf },
    ...(systems.length > 1 ? comparingFilters(systems) : []),
    {
      ...markFilter("critical", "With critical errors", ["critical error"], is("critical")),
      keeps: any(({ critical }) => critical.length),
    },
    markFilter("speaker", "With a wrong speaker", ["wrong turn"], ({ isWrong }) => isWrong),
    markFilter("sound", "With errors that sound the same", ["place"], soundsSame),
    { value: "missing", label: "Without a hypothesis", keeps: any(({ lacks }) => lacks) },
    { value: "hallucination", label: "Likely hallucinations", keeps: any(({ hallucination }) => hallucination) },
    {
      ...markFilter("suspect", "With a suspect reference", ["disputed place"], is("suspect"), "reference"),
      keeps: ({ suspect }) => suspect,
    },
    forgiven("forgiven", "With forgiven spans"),
    ...[...kinds.keys()].map((kind) => forgiven(`forgiven:${kind}`, `Forgiven: ${kind}`, kind)),
  ];
  const useful = filters.filter(({ value, keeps }) => value === asked || utterances.some(keeps));
  return [{ value: "", label: "All utterances", keeps: () => true }, ...useful];
}

// The first is the default. The utterance with the highest score comes first.
export function ordersOf(utterances, { line, systems }) {
  const [first, second] = systems;
  const comparing = [
    { value: "difference", label: "Largest difference", score: (utterance) => Math.abs(leadOf(utterance)) },
    { value: "better", label: `Most in favour of ${first}`, score: leadOf },
    { value: "worse", label: `Most in favour of ${second}`, score: (utterance) => -leadOf(utterance) },
  ];
  const suspicion = { value: "suspect", label: "Most suspect reference", score: ({ suspect }) => -suspect?.rank };
  return [
    { value: "", label: "Most errors", score: errorsOf },
    ...(second ? comparing : []),
    ...line.figures.map(({ name, label }, at) => ({
      value: name,
      label: `Worst: ${label}`,
      score: ({ transcripts }) => Math.max(...transcripts.map(({ figures }) => figures[at].badness ?? -Infinity)),
    })),
    ...(utterances.some(({ suspect }) => suspect) ? [suspicion] : []),
    { value: "input", label: "As in the input", score: () => 0 },
  ];
}

// Each text gets its `hits`, and each utterance its `places`: the hits or, with no search, the marks of the filter.
export function listed(utterances, filter, order, pattern) {
  const searched = (text) => ({ ...text, hits: pattern ? hitsIn(text.string, pattern) : [] });
  return utterances
    .filter(filter.keeps)
    .map((utterance) => {
      const texts = utterance.texts.map(searched);
      const places = pattern ? texts.flatMap(({ hits }) => hits) : (filter.places?.(utterance) ?? []);
      return { ...utterance, texts, places, score: order.score(utterance) };
    })
    .filter(({ id, places }) => !pattern || places.length || holds(id, pattern))
    .sort((a, b) => byNumber(a.score, b.score, -1));
}
