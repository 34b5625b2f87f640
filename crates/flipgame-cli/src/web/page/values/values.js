// The Values view: a rule's values, and what is proved about their period.

import { ask } from "../api.js";
import { find, onSubmit } from "../dom.js";
import { RuleControls, describeRules } from "../rules.js";
import { View } from "../view.js";
import { figure } from "../wording.js";
import { drawFigures } from "./figures.js";
import { drawPlot } from "./plot.js";

/** @import { Listing } from "../api.js" */

export const view = new View("values");

const fromField = find("from", HTMLInputElement);
const toField = find("to", HTMLInputElement);
const toPeriod = find("to-period", HTMLButtonElement);
const plot = find("plot", HTMLElement);
const rules = new RuleControls("values", () => showFrom(0));

/** @type {{ listing: Listing, misere: boolean } | undefined} */
let shown;

/**
 * @param {import("../address.js").Fields} fields
 * @param {AbortSignal} signal
 */
export function open(fields, signal) {
  rules.value = { rule: fields.text("rule") ?? "flip", misere: fields.flag("misere") };
  fromField.value = String(fields.number("from") ?? 0);
  toField.value = String(fields.number("to") ?? "");
  return load(signal);
}

/** @param {number} from */
function showFrom(from) {
  fromField.value = String(from);
  toField.value = "";
  view.run(load);
}

/** @param {AbortSignal} signal */
async function load(signal) {
  const to = toField.value ? toField.valueAsNumber : undefined;
  const question = { ...rules.value, from: Number(fromField.value), to };
  const listing = await ask("values", question, signal);
  const { misere } = question;
  const { period, from, values } = listing;
  shown = { listing, misere };

  const [verdict, proof] = claim(listing, misere);
  find("verdict", HTMLElement).textContent = verdict;
  find("proof", HTMLElement).textContent = `${describeRules(question, listing.rule)} ${proof}`;
  find("plot-legend", HTMLElement).textContent = [
    "The player to move loses at a ring, and wins at a dot.",
    period && period.start < from + values.length ? " The period holds in the shaded part." : "",
  ].join("");
  toPeriod.hidden = !period || period.start < from + values.length;
  drawPlot(plot, listing, misere);
  drawFigures(find("figures", HTMLElement), listing, misere);
  view.publish(question);
}

/**
 * @param {Listing} listing
 * @param {boolean} misere
 */
function claim({ period, computed, rule }, misere) {
  if (misere) {
    return ["No period is proved", "Values do not decide misère play, so each run was searched."];
  }
  if (!period) {
    const reason =
      rule === "grundy"
        ? "The periodicity theorem does not cover this game."
        : `The first ${figure(Number(computed))} values prove none; flipgame period looks further.`;
    return ["No period is proved", reason];
  }
  return [
    `Period ${figure(period.length)}, from a run of ${figure(period.start)}`,
    `By the theorem of Guy and Smith, the first ${figure(period.proof_heaps)} values prove that ` +
      "the pattern repeats for ever.",
  ];
}

onSubmit(find("values-form", HTMLFormElement), () => view.run(load));
toPeriod.addEventListener("click", () =>
  showFrom(Math.max((shown?.listing.period?.start ?? 0) - 30, 0)),
);
new ResizeObserver(() => shown && drawPlot(plot, shown.listing, shown.misere)).observe(plot);
