// Opens the view that the URL names.

import { Fields } from "./address.js";
import * as play from "./play/play.js";
import * as search from "./search/search.js";
import "./theme.js";
import * as values from "./values/values.js";
import { complain } from "./view.js";

const VIEWS = { play, search, values };

function follow() {
  const link = location.hash;
  /** @type {(typeof VIEWS)[keyof typeof VIEWS]} */
  let chosen = play;

  /** @type {(fields: Fields, onError: (error: unknown) => unknown) => Promise<boolean>} */
  const open = (fields, onError) => {
    for (const { view } of Object.values(VIEWS)) view.shown = view === chosen.view;
    return chosen.view.run((signal) => chosen.open(fields, signal), onError);
  };

  /** @param {unknown} error */
  const startAfresh = async (error) => {
    const fresh = open(new Fields(""), complain);
    complain(error, "This link cannot be opened. ");
    // The link stays until the next action, to be mended or tried again.
    if (await fresh) history.replaceState(null, "", link);
  };

  try {
    const fields = new Fields(link);
    chosen = VIEWS[fields.choice("view", /** @type {const} */ (["play", "search", "values"]))];
    open(fields, link ? startAfresh : complain);
  } catch (error) {
    startAfresh(error);
  }
}

addEventListener("hashchange", follow);
follow();
