// Small tools that the other scripts share.

export const byId = (id) => document.getElementById(id);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const numeral = (count) => count.toLocaleString("en");
export const counted = (count, noun, plural = `${noun}s`) => `${numeral(count)} ${count === 1 ? noun : plural}`;
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// Strings among the children become text nodes, so nothing is ever parsed as HTML. Empty children are left out.
export function element(tag, { dataset, ...properties }, children = []) {
  const made = Object.assign(document.createElement(tag), properties);
  Object.assign(made.dataset, dataset);
  for (const child of children) if (child) made.append(child);
  return made;
}

// What has no number comes last in either direction.
export function byNumber(a, b, sign) {
  return Number.isFinite(b) - Number.isFinite(a) || sign * (a - b) || 0;
}

// The position of the first item that passes, in a list whose items first fail and then pass.
export function firstPassing(items, passes) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
