// What the player does with a roll: keeping the draft in step with the server, and Done.
//
// Each step shows at once. The whole draft is sent a moment later, so the chat can take it over.

import { Draft } from "./draft.js";
import { Hand } from "./hand.js";

const SEND_AFTER = 300;

export class Turn extends Hand {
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
    super(onChange);
    this.connection = connection;
  }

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

  draftChanged(wasDragged = false) {
    clearTimeout(this.#sending);
    this.#sending = setTimeout(() => this.flush(), SEND_AFTER);
    super.draftChanged(wasDragged);
  }

  get #isFinishing() {
    const start = `finish:${this.#decision}:`;
    return [...this.connection.unanswered.values()].some((data) => data.startsWith(start));
  }
}
