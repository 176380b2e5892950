// Finding what a person typed, whatever its case, width, spacing, apostrophes and vowel points.

const LOOK_ALIKES = ["'’‘ʼ`´′", '"“”„«»', "-‐‑‒–—−", "iIİı"];
// Invisible characters, the Arabic tatweel, and the points of Arabic and Hebrew, which most writers leave out.
const IGNORED = String.raw`[\p{Cf}\u0640\u064b-\u065f\u0670\u0591-\u05bd\u05c1\u05c2]`;
const escaped = (character) => `\\u{${character.codePointAt(0).toString(16)}}`;

function plainForm(character) {
  return LOOK_ALIKES.find((group) => group.includes(character))?.[0] ?? character.normalize("NFKD");
}

// The characters by their plain form. They are gathered at the first search.
let variants;
function anyOf(character) {
  variants ??= Map.groupBy(Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)), plainForm);
  return `[${[character, ...(variants.get(plainForm(character)) ?? [])].map(escaped).join("")}]`;
}

// An accented letter may stand in the text as one character, or as a letter and its accent.
function patternOfCharacter(character) {
  if (character === " ") return String.raw`\s+`;
  const parts = [...plainForm(character)];
  return parts.length > 1 ? `(?:${anyOf(character)}|${parts.map(anyOf).join("")})` : anyOf(character);
}

// Null for an empty query. A match takes in the marks after it, so that it never ends inside a letter.
export function patternOf(query) {
  const characters = [...query.normalize("NFC").replace(new RegExp(IGNORED, "gu"), "").trim().replace(/\s+/g, " ")];
  if (!characters.length) return null;
  return new RegExp(String.raw`${characters.map(patternOfCharacter).join(`${IGNORED}*`)}\p{M}*`, "giu");
}

export const holds = (text, pattern) => text.search(pattern) >= 0;

export function hitsIn(text, pattern) {
  return [...text.matchAll(pattern)].map((hit) => ({ type: "hit", start: hit.index, end: hit.index + hit[0].length }));
}
