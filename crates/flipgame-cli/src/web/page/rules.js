// The controls that choose a rule, and a rule in words.

import { find } from "./dom.js";

const NAMED = [
  { rule: "flip", title: "Flip Game", move: "Flip two neighbouring + to −." },
  { rule: "kayles", title: "Kayles", move: "Flip one +, or two neighbours." },
  {
    rule: "dawsons-chess",
    title: "Dawson’s Chess",
    move: "Flip three neighbouring +, two at an end of a run, or a lone one.",
  },
  { rule: "officers", title: "Officers", move: "Flip one + that has a + beside it." },
  { rule: "flip:3", title: "Flip three", move: "Flip three neighbouring +." },
  { rule: "take:1,3,4", title: "Take 1, 3 or 4", move: "Flip 1, 3 or 4 + at an end of a run." },
  { rule: "grundy", title: "Grundy’s game", move: "Split a run into two of unequal length." },
];

/**
 * @param {import("./api.js").Rules} rules
 * @param {string} code The rule as the server writes it.
 */
export function describeRules({ rule, misere }, code) {
  const move = NAMED.find((named) => named.rule === rule)?.move ?? `The rule is ${code}.`;
  return `${move} Who makes the last move ${misere ? "loses" : "wins"}.`;
}

export class RuleControls {
  #list;
  #code;
  #misere;

  /**
   * @param {string} view The start of the controls' ids.
   * @param {() => unknown} onChange
   */
  constructor(view, onChange) {
    this.#list = find(`${view}-rule`, HTMLSelectElement);
    this.#code = find(`${view}-code`, HTMLInputElement);
    this.#misere = find(`${view}-misere`, HTMLInputElement);
    this.#code.placeholder = "0.137";
    this.#list.append(...NAMED.map(({ rule, title }) => new Option(title, rule)));
    this.#list.append(new Option("Another rule…", ""));
    this.#list.addEventListener("change", () => {
      this.#showCode();
      if (this.#list.value) onChange();
      else this.#code.focus();
    });
    this.#misere.addEventListener("change", onChange);
  }

  /** @returns {import("./api.js").Rules} */
  get value() {
    return { rule: this.#list.value || this.#code.value.trim(), misere: this.#misere.checked };
  }

  set value({ rule, misere }) {
    const named = NAMED.some((named) => named.rule === rule);
    this.#list.value = named ? rule : "";
    if (!named) this.#code.value = rule;
    this.#misere.checked = misere;
    this.#showCode();
  }

  #showCode() {
    this.#code.closest("label")?.toggleAttribute("hidden", this.#list.value !== "");
  }
}
