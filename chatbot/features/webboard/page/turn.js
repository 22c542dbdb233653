// What the player does with a roll: picking checkers up, moving them, Undo and Done.
//
// Each step shows at once. The whole draft is sent a moment later, so the chat can take it over.

import { Draft } from "./draft.js";
import { play } from "./sound.js";
import { pointName, speak, word } from "./words.js";

const SEND_AFTER = 300;

/** @param {Step[]} path */
function described(path) {
  const steps = path.map(([source, target, , hits]) => {
    const moved = `${pointName(source)} → ${pointName(target)}`;
    return hits ? `${moved} (${word("hit")})` : moved;
  });
  return steps.join(", ");
}

export class Turn {
  /** @type {Draft | null} */
  draft = null;
  /** @type {number | null} */
  picked = null;
  hasMovedBefore = false;
  /** Set while the board is showing other plays. */
  isPaused = false;
  #decision = "";
  #stored = "";
  #sending = 0;
  /** The drafts that we have sent since the server last agreed with us. @type {Set<string>} */
  #sent = new Set();

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {(wasDragged?: boolean) => void} onChange
   */
  constructor(connection, onChange) {
    this.connection = connection;
    this.onChange = onChange;
  }

  /** The draft, if it can be changed now. */
  get open() {
    return this.isPaused || this.#isFinishing ? null : this.draft;
  }

  /**
   * Follow the server. Its draft replaces ours only if it was changed elsewhere.
   * @param {State} state
   * @param {StepGraph} graph
   */
  follow(state, graph) {
    const decision = state.draft ? `${state.match}:${state.decision}` : "";
    if (decision !== this.#decision) {
      this.#decision = decision;
      this.draft = state.draft && new Draft(graph);
      this.picked = null;
      this.#stored = "";
      this.#sent.clear();
    }
    const stored = state.draft?.map((move) => move.join("-")).join(" ") ?? "";
    const isFromElsewhere = stored !== this.#stored && !this.#sent.has(stored);
    if (isFromElsewhere && stored !== this.draft?.written && !this.#isFinishing) {
      this.draft?.replace(state.draft ?? []);
      this.picked = null;
    }
    if (stored === this.draft?.written) {
      this.#sent.clear();
    }
    this.#stored = stored;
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
      this.#changed();
      speak(`${word("undo")}: ${described(path)}`);
    }
  }

  done() {
    if (this.open?.isComplete) {
      this.connection.press(`finish:${this.#decision}:${this.open.written}`);
      this.onChange();
    }
  }

  /** Send the draft now, if the server may not have it. */
  flush() {
    clearTimeout(this.#sending);
    const written = this.open?.written;
    if (written !== undefined && (written !== this.#stored || this.#sent.size)) {
      this.#sent.add(written);
      this.connection.pressOnce(`draft:${this.#decision}:${written}`);
    }
  }

  /** @param {Step[] | undefined} path */
  #move(path, wasDragged = false) {
    if (path && this.open) {
      this.open.taps.push(path);
      this.hasMovedBefore = true;
      this.#changed(wasDragged);
      play(path.some((step) => step[3]) ? "hit" : "step");
      speak(described(path));
    }
  }

  #changed(wasDragged = false) {
    this.picked = null;
    clearTimeout(this.#sending);
    this.#sending = setTimeout(() => this.flush(), SEND_AFTER);
    this.onChange(wasDragged);
  }

  get #isFinishing() {
    const start = `finish:${this.#decision}:`;
    return [...this.connection.unanswered.values()].some((data) => data.startsWith(start));
  }
}
