// One match on the page: taking each new state, showing how it came about, and drawing it.

import { isStill, replay, slide, tumble } from "./animation.js";
import { Board } from "./board.js";
import { clocks, setClocks } from "./clocks.js";
import { drawControls } from "./controls.js";
import { byId, fill, html, spans } from "./dom.js";
import { afterSteps } from "./draft.js";
import { focusNext, listenToKeyboard } from "./keyboard.js";
import { Log } from "./log.js";
import { drawPlayers } from "./players.js";
import { listenToPointer } from "./pointer.js";
import { play } from "./sound.js";
import { Turn } from "./turn.js";
import { word } from "./words.js";

/** A page that has missed more plays than this shows only where they led. */
const MOST_REPLAYED = 8;

export class Table {
  /** The state that is shown. @type {State | null} */
  state = null;
  board = new Board();
  #log = new Log();
  /** @type {StepGraph} */
  #graph = [[]];
  /** The messages that came while the board was busy. @type {Message[]} */
  #waiting = [];
  /** @type {Entry | undefined} */
  #readResult;

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {() => Control[]} exits The buttons that lead to another match, or to its study.
   * @param {(before: State | null) => void} onShown
   */
  constructor(connection, exits, onShown) {
    this.connection = connection;
    this.exits = exits;
    this.onShown = onShown;
    this.turn = new Turn(connection, (wasDragged) => this.draw(wasDragged));
    listenToPointer(this.board, this.turn);
    listenToKeyboard(this.board, this.turn);
    for (const use of ["click", "keydown"]) {
      addEventListener(use, () => this.#dismissGameResult());
    }
  }

  #dismissGameResult() {
    if (this.state && !this.state.isOver && !this.turn.isPaused) {
      this.#readResult = this.#log.gameResult(this.state.isSeated);
      drawBanner([]);
    }
  }

  /** @param {Message} message */
  async receive(message) {
    this.#waiting.push(message);
    while (this.#waiting.length && !this.turn.isPaused) {
      await this.#show(this.#waiting.splice(0));
    }
  }

  /** @param {Message[]} messages */
  async #show(messages) {
    const state = /** @type {State} */ (messages.at(-1)?.state);
    const before = this.state?.match === state.match ? this.state : null;
    if (!before) {
      this.#log = new Log();
      this.board.picture = null;
    }
    const own = messages.filter((each) => each.state?.match === state.match);
    const happened = own.flatMap(({ log = [] }) => this.#log.add(log, state.players));
    this.#graph = own.findLast((each) => each.steps)?.steps ?? this.#graph;
    if (before && happened.length) {
      await this.#replay(before, happened);
      this.board.picture = null;
    }
    this.state = state;
    this.turn.follow(state, this.#graph);
    this.draw();
    if (happened.at(-1)?.kind === "Rolled") {
      tumble(this.board);
      play("dice");
    }
    if (happened.length && state.isSeated && state.actor === 0 && before?.actor === 1) {
      play("turn");
    }
    this.onShown(before);
  }

  /** @param {State} before @param {Entry[]} happened */
  async #replay(before, happened) {
    const [first, ...rest] = happened;
    const made =
      first.side === 0 && afterSteps(before.checkers, 0, first.steps ?? [], before.facing);
    // The player has already seen a play that they made here.
    const wasMadeHere = before.draft || before.held.length;
    const isOwn = wasMadeHere && made && String(made) === String(this.board.picture?.checkers);
    const entries = isOwn && first.kind === "Played" ? rest : happened;
    const shown = entries.filter(({ kind }) => /^(Played|GameWon|GameDrawn)$/.test(kind));
    if (isStill() || !shown.length || shown.length > MOST_REPLAYED) {
      return;
    }
    this.turn.isPaused = true;
    this.#drawControls(before);
    try {
      const onGameOver = (/** @type {Entry} */ { text }) => drawBanner(text);
      await replay(this.board, isOwn ? made : before.checkers, entries, onGameOver);
    } finally {
      this.turn.isPaused = false;
    }
  }

  draw(wasDragged = false) {
    const { state, turn, board } = this;
    if (!state || turn.isPaused) {
      return;
    }
    const steps = turn.draft?.steps ?? state.held;
    const checkers = afterSteps(state.checkers, 0, steps, state.facing);
    const last = state.isOver || steps.length ? null : this.#log.lastPlay;
    const trail = last?.side === 0 && state.isSeated && !last.isForced ? null : last;
    /** @type {Throw[]} */
    const throws = [];
    if (trail?.dice && !state.cube?.isOffered) {
      throws.push({ side: trail.side ?? 0, faces: trail.dice.slice(0, 2), used: [], isPast: true });
    }
    if (state.dice.length) {
      const used = turn.draft?.used(state.dice) ?? (state.held.length ? state.dice : []);
      throws.push({ side: state.mover, faces: state.dice, used });
    }
    const before = board.picture?.checkers;
    /** @type {Picture["trail"]} */
    const marked = state.isBlunder && steps.length ? { side: 0, steps } : trail;
    board.draw({ state, checkers, cube: state.cube, throws, trail: marked, ...turn.marks });
    if (before) {
      slide(board, before, { onlyHits: wasDragged });
    }
    drawPlayers(state, checkers, clocks);
    setClocks(state);
    this.#drawWords(state);
    this.#drawControls(state);
    focusNext();
  }

  /** @param {State} state */
  #drawWords(state) {
    const { draft, hasMovedBefore } = this.turn;
    byId("title").textContent = `#${state.match} · ${state.title}`;
    const isMyTurn = state.isSeated && state.actor === 0 && !state.isOver;
    document.title = `${isMyTurn ? `● ${word("yourTurn")} · ` : ""}#${state.match} · Sheshbesh`;
    const unread = state.isBlunder ? [] : this.#log.unread(state.isSeated).map(({ text }) => text);
    byId("status").classList.toggle("blunder", state.isBlunder);
    const prompt = state.isOver ? [] : [...state.prompt];
    if (draft?.isComplete ? draft.steps.length : draft && !hasMovedBefore) {
      prompt.push({ kind: "plain", text: ` ${word(draft?.isComplete ? "pressDone" : "tip")}` });
    }
    fill(byId("status"), [unread, prompt], () => [
      ...unread.map((text) => html("p", { className: "past" }, ...spans(text))),
      html("p", {}, ...spans(prompt)),
    ]);
    const gameResult = this.#log.gameResult(state.isSeated);
    const isUnread = gameResult && gameResult !== this.#readResult;
    drawBanner(state.isOver ? state.prompt : isUnread ? gameResult.text : []);
    byId("banner").classList.toggle("final", state.isOver);
  }

  /** @param {State} state */
  #drawControls(state) {
    const { turn, connection } = this;
    const isEnabled = !(connection.unanswered.size || turn.isPaused);
    /** @param {Button} button @returns {Control} */
    const control = ({ label, style, data }) => {
      const act = () => {
        connection.press(data);
        this.draw();
      };
      return { label, style, isEnabled, act, isWeighty: !data.startsWith("roll:") };
    };
    /** @type {Control[]} */
    const controls = [...state.controls.map(control)];
    if (turn.draft) {
      const [canUndo, canEnd] = [Boolean(turn.open?.taps.length), Boolean(turn.open?.isComplete)];
      controls.push(
        { label: word("undo"), style: "plain", isEnabled: canUndo, act: () => turn.undo() },
        { label: word("done"), style: "primary", isEnabled: canEnd, act: () => turn.done() },
      );
    } else if (state.isOver || (state.isSeated && state.isSlow && state.actor !== 0)) {
      controls.push(...this.exits());
    }
    byId("watching").textContent = state.isSeated || controls.length ? "" : word("watching");
    drawControls(byId("controls"), controls);
    drawControls(byId("answers"), state.answers.map(control));
  }
}

/** @param {Span[]} text */
function drawBanner(text) {
  fill(byId("banner"), text, () => (text.length ? [html("p", {}, ...spans(text))] : []));
}
