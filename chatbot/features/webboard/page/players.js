// Each player's strip: name, rating, pips, clock and score.

import { byId, fill, html } from "./dom.js";
import { word } from "./words.js";

/** @param {Seating} state @param {Checkers} checkers @param {Element[]} clocks */
export function drawPlayers(state, checkers, clocks = []) {
  for (const [side, { name, rating, score, colour }] of state.players.entries()) {
    const pips = word(
      "pips",
      checkers[side].reduce((sum, count, point) => sum + count * point, 0),
    );
    const strip = byId(`player-${side}`);
    strip.classList.toggle("acting", state.actor === side);
    fill(strip, [state.players[side], pips], () => [
      html("span", { className: `disc colour-${colour}` }),
      html("span", { className: "who" }, html("b", {}, name), html("small", {}, rating)),
      html("small", { className: "pips" }, pips),
      ...clocks.slice(side, side + 1),
      html("span", { className: "unseen" }, word("score")),
      html("b", { className: "score" }, score),
    ]);
  }
}
