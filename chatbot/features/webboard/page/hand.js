// Moving checkers within a draft: picking one up, putting it down, and taking that back.

import { play } from "./sound.js";
import { pointName, speak, word } from "./words.js";

/** @param {Step[]} path */
function described(path) {
  const steps = path.map(([source, target, , hits]) => {
    const moved = `${pointName(source)} → ${pointName(target)}`;
    return hits ? `${moved} (${word("hit")})` : moved;
  });
  return steps.join(", ");
}

export class Hand {
  /** @type {import("./draft.js").Draft | null} */
  draft = null;
  /** @type {number | null} */
  picked = null;
  hasMovedBefore = false;

  /** @param {(wasDragged?: boolean) => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** The draft, if it can be changed now. */
  get open() {
    return this.draft;
  }

  /** What the board is to mark. */
  get marks() {
    const { open, picked } = this;
    /** @type {Map<number, Step[]>} */
    const reachable = open && picked !== null ? open.reach(picked) : new Map();
    return { movable: open?.sources ?? [], picked, reachable };
  }

  /** @param {number} point */
  canMove(point) {
    return this.open?.sources.includes(point) ?? false;
  }

  /** @param {number | null} point */
  tap(point) {
    const draft = this.open;
    if (!draft || point === null) {
      this.pick(null);
    } else if (this.picked !== null) {
      const isAgain = point === this.picked;
      const path = isAgain ? draft.usual(point) : draft.reach(this.picked).get(point);
      path ? this.#move(path) : this.pick(point);
    } else if (this.canMove(point)) {
      this.pick(point);
    } else {
      this.#move(draft.making(point));
    }
  }

  /**
   * Pick up the checker on a point or, if it cannot move, put any back.
   * @param {number | null} point
   */
  pick(point) {
    this.picked = point !== null && this.canMove(point) ? point : null;
    this.onChange();
    if (this.picked !== null && this.open) {
      const targets = [...this.open.reach(this.picked).keys()].map(pointName);
      speak(`${pointName(this.picked)} → ${targets.join(", ")}`);
    }
  }

  /**
   * End a drag. A checker that is let go over its own point stays picked.
   * @param {number | null} point
   */
  drop(point) {
    const paths = this.picked === null ? undefined : this.open?.reach(this.picked);
    const path = point === null ? undefined : paths?.get(point);
    path ? this.#move(path, true) : this.pick(point === this.picked ? point : null);
  }

  undo() {
    const path = this.open?.taps.pop();
    if (path) {
      this.draftChanged();
      speak(`${word("undo")}: ${described(path)}`);
    }
  }

  /** @param {Step[] | undefined} path */
  #move(path, wasDragged = false) {
    if (path && this.open) {
      this.open.taps.push(path);
      this.hasMovedBefore = true;
      this.draftChanged(wasDragged);
      play(path.some((step) => step[3]) ? "hit" : "step");
      speak(described(path));
    }
  }

  draftChanged(wasDragged = false) {
    this.picked = null;
    this.onChange(wasDragged);
  }
}
