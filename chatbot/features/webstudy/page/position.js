// Drawing a decision on the board, from either side.

import { afterSteps } from "../../webboard/page/draft.js";
import { drawPlayers } from "../../webboard/page/players.js";

/**
 * The points have the numbers of the player to act, as the plays and the reasons do.
 * @param {import("../../webboard/page/board.js").Board} board
 * @param {Overview} overview
 * @param {Decision} decision
 * @param {Side} bottom The seat at the bottom of the page.
 * @param {Choice | null} choice What to show, or null for what the hand has moved.
 * @param {import("../../webboard/page/hand.js").Hand} hand
 */
export function drawPosition(board, { names, facing }, decision, bottom, choice, hand) {
  /** Turns a seat into a side, and a side into a seat. @param {number} seat @returns {Side} */
  const turned = (seat) => (seat === bottom ? 0 : 1);
  /** @param {Side} seat @returns {Player} */
  const player = (seat) => ({
    name: names[seat],
    colour: seat,
    score: decision.scores[seat],
    rating: "",
  });
  const [mover, actor] = [turned(decision.mover), turned(decision.actor)];
  /** @type {Seating} */
  const state = { players: [player(turned(0)), player(turned(1))], facing, mover, actor };
  /** @type {Checkers} */
  const before = [decision.checkers[turned(0)], decision.checkers[turned(1)]];
  const steps = choice?.steps ?? hand.draft?.steps ?? [];
  const checkers = afterSteps(before, mover, steps, facing);
  const { cube } = choice ?? decision;
  board.draw({
    state,
    checkers,
    cube: cube && { ...cube, owner: cube.owner === null ? null : turned(cube.owner) },
    throws: [{ side: mover, faces: decision.dice, used: hand.draft?.used(decision.dice) ?? [] }],
    trail: choice && { side: mover, steps },
    arrows: choice?.arrows,
    numberedFor: actor,
    ...hand.marks,
  });
  drawPlayers(state, checkers);
}
