// One study on the page: going to a decision, and showing it with the option that is selected.

import { slide } from "../../webboard/page/animation.js";
import { Board } from "../../webboard/page/board.js";
import { drawControls } from "../../webboard/page/controls.js";
import { byId, fill, html } from "../../webboard/page/dom.js";
import { focusNext } from "../../webboard/page/keyboard.js";
import { word } from "../../webboard/page/words.js";
import { choose, chosen, chosenSeat } from "./address.js";
import { Chart } from "./chart.js";
import { Outline } from "./outline.js";
import { drawDecision, drawPrompt, optionButtons } from "./panel.js";
import { drawPosition } from "./position.js";
import * as server from "./server.js";
import { Trial } from "./trial.js";

/** The buttons' ids and words, each with its direction and whether it leads to an error. */
export const STEPS = /** @type {const} */ ([
  ["previousError", -1, true],
  ["previous", -1, false],
  ["next", 1, false],
  ["nextError", 1, true],
]);

/** Whether the board turns to the player to act. It does for a reader who did not play. */
export function followsActor() {
  return chosen("follow") ? chosen("follow") === "1" : chosenSeat("seat") === null;
}

export class Study {
  board = new Board();
  trial = new Trial(
    (wasDragged) => this.#drawMoved(wasDragged),
    (tried) => this.#showTried(tried),
  );
  /** The decision that the reader has asked for, which may not have come yet. */
  index = Math.trunc(Number(chosen("at"))) || 0;
  /** @type {{index: number, decision: Decision, selected: number} | null} */
  #shown = null;
  #isLoading = false;
  #chart = new Chart((index) => index === this.index || this.goTo(index));

  /** @param {Overview} overview @param {(failure: unknown) => Promise<void>} beforeRetry */
  constructor(overview, beforeRetry) {
    this.overview = overview;
    this.beforeRetry = beforeRetry;
    this.outline = new Outline(overview.marks, chosenSeat("whose"));
  }

  /** @param {number | null} index */
  goTo(index) {
    if (index !== null) {
      this.index = index;
      choose("at", index);
      this.trial.end();
      this.draw();
      this.#load();
    }
  }

  /** @param {number} step 1 or -1 */
  step(step, toError = false) {
    this.goTo(this.outline.neighbour(this.index, step, toError));
  }

  /** @param {Side | null} whose */
  showOnly(whose) {
    choose("whose", whose);
    this.outline.whose = whose;
    this.goTo(this.outline.nearest(this.index));
  }

  /** Load one decision at a time, so that a held key or a drag skips those that it passes. */
  async #load() {
    if (this.#isLoading) {
      return;
    }
    this.#isLoading = true;
    for (let isBehind = true; isBehind; ) {
      const { index, overview } = this;
      const decision = await server.decision(index).catch(this.beforeRetry);
      isBehind = !decision || index !== this.index || overview !== this.overview;
      if (decision) {
        this.#shown = { index, decision, selected: decision.played };
        byId("panel").scrollTo(0, 0);
        this.draw();
      }
    }
    this.#isLoading = false;
    for (const toError of [false, true]) {
      const next = this.outline.neighbour(this.index, 1, toError);
      if (next !== null) {
        server.decision(next);
      }
    }
  }

  /** @param {number} place */
  select(place) {
    if (this.#shown?.decision.options[place]) {
      this.#shown.selected = place;
      this.draw();
    }
  }

  /** @param {number} step 1 or -1 */
  selectNeighbour(step) {
    this.select((this.#shown?.selected ?? 0) + step);
    this.#focusSelected();
  }

  beginTrial() {
    if (this.#shown?.index === this.index && this.#shown.decision.canTry && !this.trial.draft) {
      this.trial.begin(this.index);
    }
  }

  cancelTrial() {
    this.trial.end();
    this.draw();
    byId("try").focus();
  }

  /** @param {Tried} tried */
  #showTried({ option, listedAt }) {
    const options = this.#shown?.decision.options ?? [];
    const again = options.findIndex((each) => each.label === option.label);
    const place = listedAt ?? (again < 0 ? options.length : again);
    options[place] = { ...option, isTried: true };
    this.trial.end();
    this.select(place);
    this.#focusSelected();
    byId("panel").scrollTo(0, 0);
  }

  #focusSelected() {
    optionButtons()[this.#shown?.selected ?? 0]?.focus();
  }

  #drawMoved(wasDragged = false) {
    const before = this.board.picture;
    this.draw();
    if (before && !before.trail) {
      slide(this.board, before.checkers, { onlyHits: wasDragged });
    }
  }

  draw() {
    const { trial, outline, index } = this;
    const own = chosenSeat("seat") ?? 0;
    const isTrying = trial.draft !== null;
    byId("study").classList.toggle("trying", isTrying);
    byId("study").ariaBusy = String(this.#shown?.index !== index);
    this.#chart.draw(outline, index, own);
    for (const [id, step, toError] of STEPS) {
      byId(id).ariaDisabled = String(outline.neighbour(index, step, toError) === null);
    }
    if (!this.#shown) {
      return;
    }
    const { decision, selected } = this.#shown;
    // The board stays turned after a try, to show it as it was made.
    const hasTried = isTrying || decision.options.some((each) => each.isTried);
    const bottom = hasTried || followsActor() ? decision.actor : own;
    const choice = isTrying ? null : decision.options[selected];
    drawPosition(this.board, this.overview, decision, bottom, choice, trial);
    byId("board").className = choice ? `judged ${choice.grade}` : "";
    byId("players").classList.toggle("turned", bottom !== own);
    const count = word("decision", `${this.#shown.index + 1}/${outline.marks.length}`);
    fill(byId("moment"), [decision.moment, count], () => [
      html("span", {}, decision.moment),
      " ",
      html("small", {}, count),
    ]);
    byId("chart").ariaValueText = decision.moment;
    isTrying
      ? drawPrompt(decision, trial.prompt)
      : drawDecision(decision, selected, (place) => this.select(place));
    drawControls(byId("controls"), isTrying ? this.#trialControls() : []);
    focusNext();
  }

  /** @returns {Control[]} */
  #trialControls() {
    const { trial } = this;
    const [canUndo, canEnd] = [Boolean(trial.open?.taps.length), Boolean(trial.open?.isComplete)];
    return [
      { label: word("cancel"), style: "plain", isEnabled: true, act: () => this.cancelTrial() },
      { label: word("undo"), style: "plain", isEnabled: canUndo, act: () => trial.undo() },
      { label: word("done"), style: "primary", isEnabled: canEnd, act: () => trial.judge() },
    ];
  }
}
