// What stands above an utterance's texts: its link and figures, its critical errors, and any doubt of its reference.

import { addressOf, view } from "./address.js";
import { counted, element } from "./basics.js";
import { quoted } from "./marks.js";

const FEW_FINDINGS = 3;

const tag = (className, text) => element("span", { className: `tag ${className}` }, [text]);

function linkTo({ id }, at, children) {
  const dataset = { utterance: id, at };
  const href = addressOf({ row: view.row, system: view.system, versus: view.versus, ...dataset });
  return element("a", { href, dataset }, children);
}

function drawFigures({ system, figures, lacks, hallucination }, { line, systems }) {
  return element("p", {}, [
    systems.length > 1 && element("bdi", { className: "system" }, [system]),
    ...figures.map(({ text, note }, at) =>
      element("span", {}, [`${line.figures[at].label} `, element("b", {}, [text]), note && ` (${note})`]),
    ),
    lacks && tag("alarm", "no hypothesis: counts as all deleted"),
    hallucination && tag("alarm", `likely hallucination: ${hallucination}`),
  ]);
}

// A place in its sentence, as in "Take 15 mg → 50 mg daily." It leads to its range of the reference, if it has one.
function drawFinding(utterance, heading, { before, said, heard, after, range }, { lang, dir }) {
  const change = element("b", { dir }, [quoted(said, lang), dir === "rtl" ? " ← " : " → ", quoted(heard, lang)]);
  const sentence = element("span", { lang, dir }, [before, change, after]);
  return element("li", {}, [heading, range ? linkTo(utterance, `${range[0]}`, [sentence]) : sentence]);
}

// A long list can be folded. It starts open while the reader steps through its type, and critical errors also when
// there is nothing to step through.
function drawFindings(items, type, summary, { places }) {
  const list = element("ul", { className: "findings" }, items);
  if (items.length <= FEW_FINDINGS) return list;
  const open = (places[0]?.type ?? "critical") === type;
  return element("details", { open }, [element("summary", {}, [summary]), list]);
}

export function drawCritical(utterance, { line, systems }) {
  const items = utterance.transcripts.flatMap(({ system, critical }) =>
    critical.map((error) => {
      const heading = tag("alarm", `${systems.length > 1 ? `${system}: ` : ""}${error.kind} ${error.change}`);
      return drawFinding(utterance, heading, error, line);
    }),
  );
  return drawFindings(items, "critical", counted(items.length, "critical error"), utterance);
}

export function drawSuspicion(utterance, { line }) {
  const { reason, disputes } = utterance.suspect;
  const items = disputes.map((dispute) => {
    const heading = Object.assign(tag("doubt", dispute.agreement), { title: dispute.systems });
    return drawFinding(utterance, heading, dispute, line);
  });
  return element("div", {}, [
    element("p", { className: "suspicion" }, [element("b", {}, ["Suspect reference. "]), reason]),
    drawFindings(items, "suspect", counted(items.length, "disputed place"), utterance),
  ]);
}

export function drawHeader(utterance, context) {
  return element("header", {}, [
    linkTo(utterance, "", [element("bdi", { className: "id" }, [utterance.id])]),
    element("div", {}, utterance.transcripts.map((transcript) => drawFigures(transcript, context))),
  ]);
}
