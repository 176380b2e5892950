// The address holds the view, as in #row=ja&system=whisper&search=mg. A control only changes the address, and the
// page follows it. So a click, a reload, a pasted link and Back all take the same path.

const followers = [];
const inAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export let view = inAddress();

export function addressOf(values) {
  const address = new URL(location.href);
  address.hash = new URLSearchParams(Object.entries(values).filter(([, value]) => value));
  return address.href;
}

function announce() {
  view = inAddress();
  for (const follower of followers) follower();
}

export function follow(follower) {
  followers.push(follower);
  follower();
}

// An empty value removes its key.
export function change(changes) {
  history.replaceState(history.state, "", addressOf({ ...view, ...changes }));
  announce();
}

// Only opening the details adds to the history, so one step back always closes them.
export function enter(changes) {
  history.pushState({ wasEntered: true }, "", addressOf({ ...view, ...changes }));
  announce();
}

// Details that came from a pasted link have no overview behind them in the history.
export function leave(keys) {
  if (history.state?.wasEntered) history.back();
  else change(Object.fromEntries(keys.map((key) => [key, ""])));
}

// A choice that the menu lacks gives way to its first, which is the default.
export function choose(menu, value) {
  menu.selectedIndex = Math.max(0, [...menu.options].findIndex((option) => option.value === value));
}

// Setting the text that a field already has would move the cursor, and end the composing of a word.
export function fill(field, value = "") {
  if (field.value !== value) field.value = value.slice(0, field.maxLength);
}

// With a modifier key, the browser opens the link in its own way.
export function isPlainClick({ ctrlKey, metaKey, shiftKey, altKey }) {
  return !(ctrlKey || metaKey || shiftKey || altKey);
}

addEventListener("popstate", announce);
