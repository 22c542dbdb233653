// Trying another play: moving the checkers of a decision, and having the play judged.

import { Draft } from "../../webboard/page/draft.js";
import { Hand } from "../../webboard/page/hand.js";
import { toast, word } from "../../webboard/page/words.js";
import * as server from "./server.js";

/** @param {unknown} failure */
function tell(failure) {
  if (!(failure instanceof server.Failure)) {
    throw failure;
  }
  toast(failure.message || word("notSent"));
}

export class Trial extends Hand {
  #index = 0;
  #isWaiting = false;
  /** Counts the trials, so that an answer that comes after its trial has ended is dropped. */
  #number = 0;

  /** @param {(wasDragged?: boolean) => void} onChange @param {(tried: Tried) => void} onJudged */
  constructor(onChange, onJudged) {
    super(onChange);
    this.onJudged = onJudged;
  }

  get open() {
    return this.#isWaiting ? null : this.draft;
  }

  get prompt() {
    return word(this.#isWaiting ? "thinking" : this.draft?.isComplete ? "pressToJudge" : "tip");
  }

  /** @param {number} index */
  async begin(index) {
    const number = ++this.#number;
    const graph = await server.stepGraph(index).catch(tell);
    if (graph && number === this.#number) {
      this.#index = index;
      this.draft = new Draft(graph);
      this.onChange();
    }
  }

  end() {
    this.#number += 1;
    this.#isWaiting = false;
    this.draft = this.picked = null;
  }

  /** After a refusal the play stays on the board, so that it can be sent again. */
  async judge() {
    const [number, draft] = [this.#number, this.open];
    if (!draft?.isComplete) {
      return;
    }
    this.#isWaiting = true;
    this.onChange();
    const tried = await server.judge(this.#index, draft.steps).catch(tell);
    if (number === this.#number) {
      this.#isWaiting = false;
      tried ? this.onJudged(tried) : this.onChange();
    }
  }
}
