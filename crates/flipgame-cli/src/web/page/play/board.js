// The cells, the hints around them, and choosing one of the server's legal moves.

import { button, find, make } from "../dom.js";
import { drawHints, label, legend } from "./hints.js";
import { isEngines, isOver, position } from "./match.js";

/**
 * @import { MarkedMove, Move } from "../api.js"
 * @import { Match } from "./match.js"
 */

const board = find("board", HTMLElement);
const choices = find("choices", HTMLElement);

/** @type {HTMLButtonElement[]} */
let cells = [];
/** The cell that Tab reaches. */
let cursor = 0;
/**
 * The moves from a clicked cell, while the other end is still to be clicked.
 * @type {{ cell: number, moves: MarkedMove[] } | undefined}
 */
let pending;

/** @param {MarkedMove} move */
const lastCell = ({ start, length }) => start + Math.max(length - 1, 0);

/**
 * @param {Match} match
 * @param {boolean} hints
 * @param {(move: Move) => unknown} play
 */
export function drawBoard(match, hints, play) {
  const text = position(match).board;
  const { moves } = match.analysis;
  const mayMove = !isOver(match) && !isEngines(match, match.game.at);
  const starting = Map.groupBy(moves, (move) => move.start);
  const ending = Map.groupBy(moves, lastCell);
  const [lastStart, lastLength] = match.game.moves[match.game.at - 1] ?? [-1, 0];

  /** @type {(move: MarkedMove) => unknown} */
  const choose = (move) => mayMove && play([move.start, move.length]);
  /** @type {(move: MarkedMove, text: string) => HTMLButtonElement} */
  const moveButton = (move, text) =>
    previewing(
      button("", () => choose(move), text),
      () => [move],
    );

  /**
   * The moves that a click on this cell can mean.
   * @param {number} cell
   */
  const meant = (cell) => {
    if (!mayMove) return [];
    const span = [pending?.cell ?? cell, cell];
    const completed = pending?.moves.findLast(
      (move) => move.start === Math.min(...span) && lastCell(move) === Math.max(...span),
    );
    if (completed) return [completed];
    const covering = () => moves.filter((move) => move.start < cell && cell < lastCell(move));
    return starting.get(cell) ?? ending.get(cell) ?? covering();
  };

  /** @param {number} cell */
  const click = (cell) => {
    const options = meant(cell);
    cancel();
    if (!mayMove) return;
    if (options.length === 0) {
      const cause =
        text[cell] === "+" ? "No move of this rule takes" : "Only a + can be flipped, not";
      choices.append(make("p", "", `${cause} cell ${cell}.`));
    } else if (options.length === 1) {
      choose(options[0]);
    } else {
      pending = { cell, moves: options };
      cells[cell].classList.add("held");
      choices.append(
        make("p", "", "Click the move’s other end, or choose:"),
        ...options.map((move) => moveButton(move, label(move, hints))),
      );
    }
  };

  const hadFocus =
    board.contains(document.activeElement) || choices.contains(document.activeElement);
  cancel();
  cells = [...text].map((sign, index) => {
    const cell = button(
      sign === "+" ? "cell plus" : "cell",
      () => click(index),
      sign === "+" ? "+" : "−",
    );
    const marks = hints ? (starting.get(index) ?? []).map((move) => label(move, true)) : [];
    cell.ariaLabel = [`cell ${index}, ${sign === "+" ? "plus" : "minus"}`, ...marks].join("; ");
    cell.classList.toggle(
      "last",
      lastStart <= index && index < lastStart + Math.max(lastLength, 1),
    );
    cell.tabIndex = -1;
    cell.addEventListener("focus", () => moveCursor(index));
    return previewing(cell, () => meant(index));
  });

  const slots = cells.map((cell, index) =>
    make("div", "slot", make("div", "brace"), cell, make("span", "index", String(index))),
  );
  if (hints) drawHints(slots, match.analysis, moveButton);
  board.replaceChildren(...slots);
  board.style.setProperty("--cells", String(Math.max(text.length, 1)));
  board.classList.toggle("live", mayMove);
  find("legend", HTMLElement).textContent = isOver(match) ? "" : legend(match.analysis, hints);
  moveCursor(Math.min(cursor, cells.length - 1));
  if (hadFocus) cells[cursor]?.focus({ preventScroll: true });
}

/**
 * Makes `control` outline the cells of its move while it is pointed at or has the keyboard's focus.
 * @param {HTMLButtonElement} control
 * @param {() => MarkedMove[]} moves
 */
function previewing(control, moves) {
  /** @param {MarkedMove[]} shown */
  const preview = ([move, another]) =>
    cells.forEach((cell, index) => {
      const inside =
        move !== undefined && !another && move.start <= index && index <= lastCell(move);
      cell.classList.toggle("aimed", inside && move.length > 0);
      cell.classList.toggle("parted", inside && move.length === 0);
    });
  control.addEventListener("pointerenter", () => preview(moves()));
  control.addEventListener("focus", () => control.matches(":focus-visible") && preview(moves()));
  for (const type of ["pointerleave", "blur"]) control.addEventListener(type, () => preview([]));
  return control;
}

function cancel() {
  if (pending) cells[pending.cell].classList.remove("held");
  pending = undefined;
  choices.replaceChildren();
}

/** @param {number} index */
function moveCursor(index) {
  cells[cursor]?.setAttribute("tabindex", "-1");
  cursor = Math.max(index, 0);
  cells[cursor]?.setAttribute("tabindex", "0");
}

board.addEventListener("keydown", (event) => {
  if (event.key === "Escape") cancel();
  const row = getComputedStyle(board).gridTemplateColumns.split(" ").length;
  /** @type {Record<string, number | undefined>} */
  const targets = {
    ArrowLeft: cursor - 1,
    ArrowRight: cursor + 1,
    ArrowUp: cursor - row,
    ArrowDown: cursor + row,
    Home: 0,
    End: cells.length - 1,
  };
  const target = targets[event.key];
  if (target === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  cells[target]?.focus();
});
