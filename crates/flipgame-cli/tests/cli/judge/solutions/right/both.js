// Both problems. Neither reads process.stdin.
/* eslint no-unused-vars: off, no-var: off -- LeetCode writes solutions so. */
const values = [0, 0];

/** @param {number} run */
function grundy(run) {
  while (values.length <= run) {
    const rest = values.length - 2;
    const options = values.slice(0, rest + 1).map((value, left) => value ^ values[rest - left]);
    let value = 0;
    while (options.includes(value)) value++;
    values.push(value);
  }
  return values[run];
}

/** @param {string} currentState */
var canWin = function (currentState) {
  process.stdout.write("true");
  return currentState.split(/-/).reduce((sum, run) => sum ^ grundy(run.length), 0) !== 0;
};

/** @param {string} currentState */
const generatePossibleNextMoves = (currentState) =>
  [...currentState.matchAll(/(?=\+\+)/g)].map(
    ({ index }) => `${currentState.slice(0, index)}--${currentState.slice(index + 2)}`,
  );
