// What the three views share: a tab, an address, one job at a time, and the line for messages.

import { format } from "./address.js";
import { find } from "./dom.js";

const message = find("message", HTMLElement);

/**
 * @param {unknown} error
 * @param {string} [context]
 */
export function complain(error, context = "") {
  const text = error instanceof Error ? error.message : String(error);
  message.textContent = context + text.charAt(0).toUpperCase() + text.slice(1);
  message.scrollIntoView({ block: "nearest" });
}

/** @typedef {(signal: AbortSignal) => Promise<void>} Job */

export class View {
  #name;
  #section;
  #tab;
  #job = new AbortController();

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
    this.#section = find(name, HTMLElement);
    this.#tab = find(`${name}-tab`, HTMLAnchorElement);
  }

  get shown() {
    return !this.#section.hidden;
  }

  set shown(shown) {
    this.#section.hidden = !shown;
    this.#tab.ariaCurrent = shown ? "page" : null;
    if (!shown) this.#job.abort();
  }

  get busy() {
    return this.#section.ariaBusy === "true";
  }

  /**
   * Does `job` in place of any that is still waiting, so that no late answer is shown.
   * @param {Job} job
   * @param {(error: unknown) => unknown} [onError]
   * @returns {Promise<boolean>} Whether it was not replaced in turn.
   */
  async run(job, onError = complain) {
    this.#job.abort();
    const own = (this.#job = new AbortController());
    this.#section.ariaBusy = "true";
    message.textContent = "";
    try {
      await job(own.signal);
    } catch (error) {
      if (!own.signal.aborted) await onError(error);
    } finally {
      if (own === this.#job) this.#section.ariaBusy = "false";
    }
    return !own.signal.aborted;
  }

  /**
   * Puts the view's state in the URL, and in its tab for the way back.
   * @param {import("./address.js").Entries} entries
   */
  publish(entries) {
    const hash = format({ view: this.#name, ...entries });
    this.#tab.href = hash;
    if (this.shown) history.replaceState(null, "", hash);
  }
}
