// The JSON API. Every answer about a game comes from here.

/**
 * @typedef {[start: number, length: number]} Move
 * @typedef {{ rule: string, misere: boolean }} Rules
 * @typedef {Rules & { board: string, moves: Move[], at: number }} Game
 * @typedef {{ board: string, win: boolean, mistake: boolean }} Position
 * @typedef {{ start: number, length: number, value: number | null }} Run
 * @typedef {Run & { wins: boolean }} MarkedMove
 *
 * @typedef {object} Analysis
 * @property {string} rule
 * @property {Position[]} positions
 * @property {number | null} value
 * @property {Run[]} runs
 * @property {MarkedMove[]} moves
 *
 * @typedef {{ start: number, board: string }} Flip
 *
 * @typedef {object} Call
 * @property {number} id
 * @property {number | null} parent
 * @property {number} depth
 * @property {string} board
 * @property {Flip | null} move
 * @property {"first" | "hit" | "repeat"} kind
 * @property {boolean} win
 * @property {boolean} stored
 * @property {number | null} first
 * @property {number} saved
 * @property {Flip[]} pruned
 *
 * @typedef {"brute" | "memo" | "smart"} Approach
 * @typedef {{ approach: Approach, calls: number, finished: boolean }} Total
 * @typedef {{ approach: Approach, board: string, win: boolean, nodes: Call[] }} Trace
 * @typedef {{ trace: Trace, totals: Total[] }} Search
 *
 * @typedef {{ start: number, length: number, proof_heaps: number }} Period
 *
 * @typedef {object} Listing
 * @property {string} rule
 * @property {number} from
 * @property {number[]} values
 * @property {Period | null} period
 * @property {number | null} computed
 *
 * @typedef {object} Routes
 * @property {[Game, Analysis]} game
 * @property {[Game, { move: Move | null }]} move
 * @property {[Rules & { second: boolean }, { board: string }]} deal
 * @property {[{ board: string, approach: string }, Search]} search
 * @property {[Rules & { from: number, to?: number }, Listing]} values
 */

/**
 * Fails with the server's own words if it refuses.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route][0]} question
 * @param {AbortSignal} signal
 * @returns {Promise<Routes[Route][1]>}
 */
export async function ask(route, question, signal) {
  const headers = { "Content-Type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(question), signal };
  const response = await fetch(`api/${route}`, request).catch((cause) => {
    throw new Error("the server does not answer; is flipgame serve still running?", { cause });
  });
  const answer = await response.json();
  signal.throwIfAborted();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
