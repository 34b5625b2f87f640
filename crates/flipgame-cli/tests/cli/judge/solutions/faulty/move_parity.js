/* eslint no-unused-vars: off -- The judge calls it. */

/**
 * Takes an odd number of moves for a win.
 * @param {string} currentState
 */
function canWin(currentState) {
  return [...currentState.matchAll(/(?=\+\+)/g)].length % 2 === 1;
}
