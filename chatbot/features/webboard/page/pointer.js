// Tapping and dragging checkers.

import { checker } from "./pieces.js";

/** The pixels that a finger must move before a tap becomes a drag. */
const DRAG_DISTANCE = 9;

/** @param {EventTarget | null} element */
export function pointOf(element) {
  const button = element instanceof Element ? element.closest("[data-point]") : null;
  return button ? Number(button.getAttribute("data-point")) : null;
}

/** @param {import("./board.js").Board} board @param {import("./hand.js").Hand} hand */
export function listenToPointer(board, hand) {
  const { element } = board;
  /** @type {(Spot & {point: number, id: number}) | null} */
  let pressed = null;
  let hasDragged = false;

  // A screen reader sends only the click, so that is what makes a tap.
  element.addEventListener("click", (event) => hasDragged || hand.tap(pointOf(event.target)));

  element.addEventListener("pointerdown", (event) => {
    const point = pointOf(event.target);
    if (event.isPrimary && !event.button && point !== null && hand.canMove(point)) {
      pressed = { x: event.clientX, y: event.clientY, point, id: event.pointerId };
    }
  });

  addEventListener("pointermove", (event) => {
    if (pressed?.id !== event.pointerId || !board.picture) {
      return;
    }
    if (board.lifted < 0) {
      if (Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) < DRAG_DISTANCE) {
        return;
      }
      board.lifted = pressed.point;
      hand.pick(pressed.point);
    }
    if (board.picture.picked !== pressed.point) {
      release(null); // The match has moved on meanwhile.
      return;
    }
    const toBoard = element.getScreenCTM()?.inverse();
    const spot = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    board.dragged.replaceChildren(checker(spot, board.picture.state.players[0].colour));
    board.dragged.classList.add("dragged");
  });

  /** @param {number | null} point */
  function release(point) {
    pressed = null;
    if (board.lifted >= 0) {
      board.lifted = -1;
      board.dragged.replaceChildren();
      hand.drop(point);
      hasDragged = true;
      setTimeout(() => {
        hasDragged = false;
      }, 50);
    }
  }

  addEventListener("pointerup", (event) => {
    if (pressed?.id === event.pointerId) {
      release(pointOf(document.elementFromPoint(event.clientX, event.clientY)));
    }
  });
  addEventListener("pointercancel", () => release(null));
}
