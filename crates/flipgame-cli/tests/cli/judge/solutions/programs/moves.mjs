import { readFileSync } from "node:fs";

const board = readFileSync(0, "ascii").trim();
const pairs = [...board.matchAll(/(?=\+\+)/g)];
console.log(pairs.map(({ index }) => `${board.slice(0, index)}--${board.slice(index + 2)}`));
