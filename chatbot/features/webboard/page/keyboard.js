// Playing by keyboard, and keeping the focus on whatever is to be done next.

import { byId } from "./dom.js";
import { BAR, OFF } from "./draft.js";
import { pointOf } from "./pointer.js";

let usesKeyboard = false;
addEventListener("keydown", () => {
  usesKeyboard = true;
});
addEventListener("pointerdown", () => {
  usesKeyboard = false;
});

/** @param {import("./board.js").Board} board @param {import("./hand.js").Hand} hand */
export function listenToKeyboard(board, hand) {
  addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]") || event.altKey || event.ctrlKey || event.metaKey) {
      return;
    }
    const point = pointOf(event.target);
    if (event.key === "Escape") {
      hand.pick(null);
    } else if (event.key === "Backspace") {
      hand.undo();
    } else if (point !== null && (event.key === "Enter" || event.key === " ")) {
      hand.tap(point);
    } else if (point !== null && event.key.startsWith("Arrow")) {
      board.points[neighbour(point, event.key, board.isFlipped)].focus();
    } else {
      return;
    }
    event.preventDefault();
  });
}

/** @param {number} point @param {string} arrow @param {boolean} isFlipped */
function neighbour(point, arrow, isFlipped) {
  const isTop = point > 12;
  if (arrow === "ArrowUp" || arrow === "ArrowDown") {
    return isTop === (arrow === "ArrowDown") ? BAR - point : point;
  }
  const isRising = ((arrow === "ArrowRight") === isTop) !== isFlipped;
  return Math.min(Math.max(point + (isRising ? 1 : -1), OFF), BAR);
}

/** Move a keyboard's focus on, if what had it is gone or can do nothing now. */
export function focusNext() {
  const isIdle = document.activeElement?.matches("body, :disabled, [tabindex='-1']");
  if (usesKeyboard && isIdle) {
    // Take and Drop are never focused, since a key that is still held would answer the double.
    const next =
      byId("board").querySelector("[data-reachable], [data-movable]") ??
      byId("controls").querySelector(".primary:enabled");
    if (next instanceof HTMLElement || next instanceof SVGElement) {
      next.focus();
    }
  }
}
