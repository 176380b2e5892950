// The figures above the list: those of each system, and how two systems differ.

import { counted, element, numeral } from "./basics.js";
import { leadOf } from "./choices.js";

const LONG_NAME = 20; // The menu may have to cut such a name short, so it is repeated in full.

function drawCell({ system, facts }, isOneOfTwo) {
  const isNamed = isOneOfTwo || system.length > LONG_NAME;
  const items = facts.map(([name, value, remark]) =>
    element("div", {}, [
      element("dt", {}, [name]),
      element("dd", { className: "value" }, [value]),
      element("dd", {}, [remark]),
    ]),
  );
  return element("div", {}, [isNamed && element("h3", {}, [element("bdi", {}, [system])]), element("dl", {}, items)]);
}

function drawDifference(line, shown, utterances) {
  const [first, second] = shown.map((at) => line.cells[at].system);
  const [wins, losses, draws] = [1, -1, 0].map((sign) => utterances.filter((each) => Math.sign(leadOf(each)) === sign));
  const record =
    `${first} has fewer errors in ${counted(wins.length, "utterance")}, and ${second} in ${numeral(losses.length)}. ` +
    `They have equally many in ${numeral(draws.length)}.`;
  const verdicts = line.verdicts[shown.toSorted((a, b) => a - b).join("-")] ?? [];
  const sentences = [...verdicts, utterances.length && record].filter(Boolean);
  return element("ul", { id: "difference" }, sentences.map((sentence) => element("li", {}, [sentence])));
}

export function drawFacts(line, shown, utterances) {
  const cells = shown.map((at) => drawCell(line.cells[at], shown.length > 1));
  return shown.length > 1 ? [...cells, drawDifference(line, shown, utterances)] : cells;
}
