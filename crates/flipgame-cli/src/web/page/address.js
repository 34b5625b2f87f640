// The part of the URL after `#`. People keep these links, so version 1 must always open.

const VERSION = "1";

/** The `key=value` pairs of an address. A reader fails on a value that it cannot take. */
export class Fields {
  /** @type {Map<string, string>} */
  #values = new Map();

  /** @param {string} hash With its `#`, or empty. */
  constructor(hash) {
    if (!hash) return;
    // URLSearchParams would read a board's `+` as a space.
    for (const pair of hash.slice(1).split("&")) {
      const equals = pair.indexOf("=");
      if (equals < 1) throw new Error("a part of it is not of the form key=value");
      try {
        this.#values.set(pair.slice(0, equals), decodeURIComponent(pair.slice(equals + 1)));
      } catch (cause) {
        throw new Error("it has a broken % escape", { cause });
      }
    }
    if (this.text("v") !== VERSION) {
      throw new Error(`it lacks v=${VERSION}, so it is damaged or from a newer flipgame`);
    }
  }

  /** @param {string} key */
  text(key) {
    return this.#values.get(key);
  }

  /**
   * @template {string} Choice
   * @param {string} key
   * @param {readonly Choice[]} choices The first is the default.
   */
  choice(key, choices) {
    const choice = choices.find((choice) => choice === (this.text(key) ?? choices[0]));
    if (choice === undefined) throw new Error(`${key} must be one of ${choices.join(", ")}`);
    return choice;
  }

  /** @param {string} key */
  flag(key) {
    return this.choice(key, ["0", "1"]) === "1";
  }

  /** @param {string} key */
  number(key) {
    const text = this.text(key);
    if (text === undefined) return undefined;
    if (!/^\d+$/.test(text) || !Number.isSafeInteger(Number(text))) {
      throw new Error(`${key} must be a whole number`);
    }
    return Number(text);
  }

  /**
   * @param {string} key
   * @returns {import("./api.js").Move[]}
   */
  moves(key) {
    const text = this.text(key);
    return (text ? text.split(",") : []).map((move, index) => {
      const parts = /^(\d{1,9})\.(\d{1,9})$/.exec(move);
      if (!parts) throw new Error(`move ${index + 1} is not of the form START.LENGTH`);
      return [Number(parts[1]), Number(parts[2])];
    });
  }
}

/** @typedef {Record<string, string | number | boolean | undefined>} Entries */

/**
 * Leaves out what is `undefined` or `false`.
 * @param {Entries} entries
 */
export function format(entries) {
  /** @param {string | number | boolean | undefined} value */
  const escape = (value) =>
    encodeURIComponent(value === true ? 1 : String(value)).replace(/%2B|%2C|%3A/g, (code) =>
      decodeURIComponent(code),
    );
  const pairs = Object.entries({ v: VERSION, ...entries })
    .filter(([, value]) => /** @type {unknown} */ (value) !== false && value !== undefined)
    .map(([key, value]) => `${key}=${escape(value)}`);
  return `#${pairs.join("&")}`;
}
