// Moving checkers and dice. The board already shows where each ends up.

import { afterSteps, BAR } from "./draft.js";
import { play } from "./sound.js";

const STEP = 230;
const ROLL = 320;
const NO_MOVE = 650;
const GAME_OVER = 1100;
/** The server shows a position in the chat instead if the page takes twice this long. */
const LONGEST = 2000;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const isStill = () => reducedMotion.matches || document.hidden;

/** @typedef {import("./board.js").Board} Board */

/**
 * Slide each checker that has arrived on a point from a point that one has left.
 * @param {Board} board
 * @param {Checkers} before
 * @param {{duration?: number, onlyHits?: boolean}} options
 */
export function slide(board, before, { duration = 150, onlyHits = false } = {}) {
  const after = board.picture?.checkers;
  if (!after || isStill()) {
    return;
  }
  for (const side of /** @type {Side[]} */ (onlyHits ? [1] : [1, 0])) {
    const gains = after[side].map((count, point) => count - before[side][point]);
    for (const [target, gain] of gains.entries()) {
      const source = gains.findIndex((each) => each < 0);
      if (gain > 0 && source >= 0) {
        gains[source] += 1;
        const from = board.geometry.spot(side, source, before[side][source] - 1);
        const to = board.geometry.spot(side, target, after[side][target] - 1);
        const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
        const delay = target === BAR ? duration / 2 : 0;
        /** @type {KeyframeAnimationOptions} */
        const timing = { duration, delay, easing: "ease-out", fill: "backwards" };
        board.raise(side, target)?.animate({ translate }, timing);
      }
    }
  }
}

/** @param {Board} board */
export function tumble(board) {
  for (const die of isStill() ? [] : board.dice.querySelectorAll(".die:not(.past)")) {
    const frames = { rotate: ["-200deg", "0deg"], scale: [0.3, 1] };
    die.animate(frames, { duration: ROLL, easing: "cubic-bezier(.2, .8, .3, 1.1)" });
  }
}

/** @param {Entry} entry */
function durationOf({ kind, steps = [] }) {
  if (kind === "Played") {
    return ROLL + (steps.length * STEP || NO_MOVE);
  }
  return kind === "GameWon" || kind === "GameDrawn" ? GAME_OVER : 0;
}

/**
 * Show the plays that lead on from a position, up to the end of its game.
 * @param {Board} board
 * @param {Checkers} start
 * @param {Entry[]} entries
 * @param {(entry: Entry) => void} onGameOver
 */
export async function replay(board, start, entries, onGameOver) {
  if (!board.picture || isStill()) {
    return;
  }
  const { state, cube, throws } = board.picture;
  const still = { state, cube, trail: null, movable: [], picked: null, reachable: new Map() };
  const total = entries.reduce((sum, entry) => sum + durationOf(entry), 0);
  const speed = Math.max(total / LONGEST, 1);
  /** @param {number} milliseconds */
  const pause = (milliseconds) => new Promise((go) => setTimeout(go, milliseconds / speed));
  let checkers = start;
  let thrown = throws.find((each) => !each.isPast);
  board.draw({ ...still, checkers, throws: thrown ? [thrown] : [] });
  for (const entry of entries) {
    const { kind, side = 0, dice: faces = [], steps = [] } = entry;
    if (kind === "GameWon" || kind === "GameDrawn") {
      onGameOver(entry);
      await pause(GAME_OVER);
      return;
    }
    if (kind !== "Played") {
      continue;
    }
    const isNewRoll = thrown?.side !== side || String(thrown.faces) !== String(faces);
    thrown = { side, faces, used: [] };
    if (isNewRoll) {
      board.draw({ ...still, checkers, throws: [thrown] });
      tumble(board);
      play("dice");
      await pause(ROLL);
    }
    for (const step of steps) {
      const before = checkers;
      checkers = afterSteps(before, side, [step], state.facing);
      thrown = { side, faces, used: [...thrown.used, step[2]] };
      board.draw({ ...still, checkers, throws: [thrown] });
      slide(board, before, { duration: STEP / speed });
      await pause(STEP);
      play(step[3] ? "hit" : "step");
    }
    if (!steps.length) {
      board.draw({ ...still, checkers, throws: [{ side, faces, used: faces }] });
      await pause(NO_MOVE);
    }
  }
}
