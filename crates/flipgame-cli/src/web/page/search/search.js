// The Search view: loading a trace, and moving through its steps.

import { ask } from "../api.js";
import { find, onSubmit } from "../dom.js";
import { View } from "../view.js";
import { figure } from "../wording.js";
import { plantCache } from "./cache.js";
import { plantGain } from "./gain.js";
import { plantStages } from "./stages.js";
import { timeline } from "./steps.js";
import { METHODS, tell } from "./story.js";
import { plantTree } from "./tree.js";

const APPROACHES = /** @type {const} */ (["memo", "brute", "smart"]);
const WALKTHROUGH = "++-++++-++";
/** Browsers refuse a URL that changes many times a second. */
const PUBLISH_DELAY_MS = 150;

export const view = new View("search");

const form = find("search-form", HTMLFormElement);
const approachField = /** @type {RadioNodeList} */ (form.elements.namedItem("approach"));
const boardField = find("search-board", HTMLInputElement);
const example = find("example", HTMLSelectElement);
const slider = find("position", HTMLInputElement);
const speed = find("speed", HTMLSelectElement);
const story = find("story", HTMLElement);
const [rewind, back, forward, auto] = ["rewind", "back", "step", "auto"].map((id) =>
  find(id, HTMLButtonElement),
);

/** @type {import("./steps.js").Timeline | undefined} */
let line;
/**
 * Each shows its part of the view as it stands at a step.
 * @type {((at: number) => void)[]}
 */
let parts = [];
let at = 0;
/** @type {number | undefined} */
let autoTimer;
/** @type {number | undefined} */
let publishTimer;

/**
 * @param {import("../address.js").Fields} fields
 * @param {AbortSignal} signal
 */
export function open(fields, signal) {
  approachField.value = fields.choice("approach", APPROACHES);
  boardField.value = fields.text("board") ?? WALKTHROUGH;
  return load(fields.number("step") ?? 1, signal);
}

/**
 * @param {number} step From 1, as the page counts.
 * @param {AbortSignal} signal
 */
async function load(step, signal) {
  pause();
  clearTimeout(publishTimer);
  const question = { board: boardField.value, approach: approachField.value };
  const { trace, totals } = await ask("search", question, signal).catch((error) => {
    // The old trace stays, so its approach must stay the chosen one.
    if (line && !signal.aborted) approachField.value = line.trace.approach;
    throw error;
  });
  const loaded = timeline(trace);
  if (step < 1 || step > loaded.steps.length) throw new Error(`the search has no step ${step}`);
  line = loaded;
  parts = [
    plantStages(line, jump),
    plantTree(line, jump),
    plantCache(line),
    plantGain(line, totals),
  ];
  slider.max = String(line.steps.length - 1);
  example.value = trace.board;
  example.selectedIndex = Math.max(example.selectedIndex, 0);
  find("method", HTMLElement).textContent = METHODS[trace.approach].summary;
  show(step - 1);
  publish();
}

/** @param {number} wanted */
function show(wanted) {
  if (!line) return;
  const last = line.steps.length - 1;
  at = Math.min(Math.max(wanted, 0), last);
  story.replaceChildren(...tell(line, at));
  for (const part of parts) part(at);
  slider.value = String(at);
  slider.ariaValueText = `Step ${figure(at + 1)} of ${figure(last + 1)}`;
  find("progress", HTMLElement).textContent = slider.ariaValueText;
  // Not `disabled`, which would drop the keyboard's focus.
  rewind.ariaDisabled = back.ariaDisabled = String(at === 0);
  forward.ariaDisabled = String(at === last);
  if (at === last) pause();
  clearTimeout(publishTimer);
  publishTimer = setTimeout(publish, PUBLISH_DELAY_MS);
}

function publish() {
  clearTimeout(publishTimer);
  if (line) view.publish({ board: line.trace.board, approach: line.trace.approach, step: at + 1 });
}

/** @param {number} wanted */
function jump(wanted) {
  pause();
  show(wanted);
}

function pause() {
  clearInterval(autoTimer);
  autoTimer = undefined;
  auto.textContent = "Auto-play";
  story.ariaLive = "polite";
}

function play() {
  pause();
  if (at === Number(slider.max)) show(0);
  autoTimer = setInterval(() => (view.shown ? show(at + 1) : pause()), Number(speed.value));
  auto.textContent = "Pause";
  story.ariaLive = "off";
}

const restart = () => view.run((signal) => load(1, signal));

onSubmit(form, restart);
find("approaches", HTMLElement).addEventListener("change", restart);
example.addEventListener("change", () => {
  if (!example.value) return;
  boardField.value = example.value;
  restart();
});
rewind.addEventListener("click", () => jump(0));
back.addEventListener("click", () => jump(at - 1));
forward.addEventListener("click", () => jump(at + 1));
auto.addEventListener("click", () => (autoTimer === undefined ? play() : pause()));
speed.addEventListener("change", () => autoTimer === undefined || play());
slider.addEventListener("input", () => jump(slider.valueAsNumber));
addEventListener("keydown", (event) => {
  const inField = event.target instanceof Element && event.target.matches("input, select");
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!view.shown || inField || !direction || event.altKey || event.metaKey) return;
  event.preventDefault();
  jump(at + direction);
});
