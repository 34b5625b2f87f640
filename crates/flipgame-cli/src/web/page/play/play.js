// The Play view: from clicks to requests, and from answers to the parts of the view.

import { ask } from "../api.js";
import { button, find, make, onSubmit } from "../dom.js";
import { RuleControls, describeRules } from "../rules.js";
import { View, complain } from "../view.js";
import { describeMove } from "../wording.js";
import { drawBoard } from "./board.js";
import { drawHistory } from "./history.js";
import {
  OPPONENTS,
  fatalTurn,
  isEngines,
  isOver,
  neighbour,
  player,
  winnersTurn,
} from "./match.js";
import { drawSum } from "./sum.js";

/**
 * @import { Game, Move } from "../api.js"
 * @import { Match, Opponent } from "./match.js"
 */

/** Long enough to see one's own move before the reply. */
const ENGINE_PAUSE_MS = 600;

export const view = new View("play");

const boardField = find("play-board", HTMLInputElement);
const opponentField = find("opponent", HTMLSelectElement);
const hints = find("hints", HTMLInputElement);
const undo = find("undo", HTMLButtonElement);
const redo = find("redo", HTMLButtonElement);
const offer = find("offer", HTMLElement);
const rules = new RuleControls("play", start);

/** @type {Match | undefined} */
let match;

/**
 * @param {import("../address.js").Fields} fields
 * @param {AbortSignal} signal
 */
export async function open(fields, signal) {
  const chosen = { rule: fields.text("rule") ?? "flip", misere: fields.flag("misere") };
  const opponent = fields.choice("opponent", OPPONENTS);
  const moves = fields.moves("moves");
  const at = fields.number("at") ?? moves.length;
  const board = fields.text("board");
  if (board === undefined && moves.length > 0) throw new Error("it has moves but no board");
  hints.checked = fields.flag("hints");
  rules.value = chosen;
  opponentField.value = opponent;
  if (board === undefined) return deal(signal);
  boardField.value = board;
  return load({ ...chosen, board, moves, at }, opponent, signal);
}

function chosenOpponent() {
  return /** @type {Opponent} */ (opponentField.value);
}

function start() {
  const game = { ...rules.value, board: boardField.value, moves: [], at: 0 };
  view.run((signal) => load(game, chosenOpponent(), signal));
}

/** @param {AbortSignal} signal */
async function deal(signal) {
  const [chosen, opponent] = [rules.value, chosenOpponent()];
  const { board } = await ask("deal", { ...chosen, second: opponent === "engine-first" }, signal);
  boardField.value = board;
  return load({ ...chosen, board, moves: [], at: 0 }, opponent, signal);
}

/**
 * Shows a game, and lets the engine move if it is its turn.
 * @param {Game} game
 * @param {Opponent} opponent
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function load(game, opponent, signal) {
  const analysis = await ask("game", game, signal);
  match = { game: { ...game, board: analysis.positions[0].board }, opponent, analysis };
  draw(match);
  offer.replaceChildren(...(isOver(match) ? afterword(match) : []));
  if (isOver(match) || !isEngines(match, game.at)) return;

  const pause = new Promise((resolve) => setTimeout(resolve, ENGINE_PAUSE_MS));
  try {
    const [{ move }] = await Promise.all([ask("move", game, signal), pause]);
    if (move) await load(after(match.game, move), opponent, signal);
  } catch (error) {
    if (signal.aborted) return;
    complain(error, "The engine cannot move. ");
    offer.replaceChildren(button("primary", () => goTo(game.at), "Ask the engine again"));
  }
}

/**
 * Making the move that was undone keeps the rest for redo.
 * @param {Game} game
 * @param {Move} move
 * @returns {Game}
 */
function after(game, move) {
  const same = String(game.moves[game.at]) === String(move);
  const moves = same ? game.moves : [...game.moves.slice(0, game.at), move];
  return { ...game, moves, at: game.at + 1 };
}

/** @param {(game: Game) => Game} change */
function alter(change) {
  if (!match) return;
  const game = change(match.game);
  view.run((signal) => load(game, chosenOpponent(), signal));
}

/** @param {number | undefined} at */
function goTo(at) {
  if (at !== undefined) alter((game) => ({ ...game, at }));
}

/** @param {Match} shown */
function draw(shown) {
  const { game, opponent, analysis } = shown;
  find("status", HTMLElement).textContent = status(shown);
  find("rules", HTMLElement).textContent = describeRules(game, analysis.rule);
  drawBoard(shown, hints.checked, (move) => view.busy || alter((game) => after(game, move)));
  drawSum(shown, hints.checked);
  drawHistory(shown, hints.checked, goTo);
  undo.disabled = neighbour(shown, -1) === undefined;
  redo.disabled = neighbour(shown, 1) === undefined;
  view.publish({
    board: game.board,
    rule: game.rule,
    misere: game.misere,
    moves: game.moves.map((move) => move.join(".")).join(",") || undefined,
    at: game.at < game.moves.length && game.at,
    hints: hints.checked,
    opponent,
  });
}

/** @param {Match} shown */
function status(shown) {
  const name = player(shown, isOver(shown) ? winnersTurn(shown) : shown.game.at);
  if (name === "You") return isOver(shown) ? "You win" : "Your move";
  if (name === "Engine") return isOver(shown) ? "The engine wins" : "The engine’s move…";
  return isOver(shown) ? `${name} wins` : `${name} to move`;
}

/**
 * After a loss, the way back to the move that threw the win away.
 * @param {Match} shown
 */
function afterword(shown) {
  const loser = player(shown, winnersTurn(shown) + 1);
  const turn = fatalTurn(shown);
  if (loser === "Engine" || turn === undefined) {
    const text = loser === "You" ? "This board was lost from the start." : "No move is left.";
    return [make("p", "", text), button("primary", () => view.run(deal), "Deal another")];
  }
  const move = describeMove(shown.game.moves[turn]);
  const retry = () => {
    goTo(turn);
    find("board", HTMLElement).querySelector("button")?.focus();
  };
  return [
    make("p", "", `${loser} had a win until move ${turn + 1} (${move}).`),
    button("primary", retry, "Go back and find a better move"),
  ];
}

onSubmit(find("play-form", HTMLFormElement), start);
find("deal", HTMLButtonElement).addEventListener("click", () => view.run(deal));
opponentField.addEventListener("change", () => goTo(match?.game.at));
hints.addEventListener("change", () => match && draw(match));
undo.addEventListener("click", () => goTo(match && neighbour(match, -1)));
redo.addEventListener("click", () => goTo(match && neighbour(match, 1)));
