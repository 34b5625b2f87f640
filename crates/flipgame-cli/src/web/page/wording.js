// Small pieces of text that several views show.

/** @param {number} number */
export const figure = (number) => number.toLocaleString("en");

/**
 * `1 call`, `2 calls`.
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * `flip cells 3–4`.
 * @param {import("./api.js").Move} move
 */
export function describeMove([start, length]) {
  if (length === 0) return `split before cell ${start}`;
  return length === 1 ? `flip cell ${start}` : `flip cells ${start}–${start + length - 1}`;
}
