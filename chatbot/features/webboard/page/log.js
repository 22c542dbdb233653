// What has happened in the match: the move list, and the lines that the player has yet to read.

import { byId, html, spans } from "./dom.js";

const MOST_ENTRIES = 600;
const DECISIONS = ["Played", "Doubled", "Took", "Beavered", "Dropped"];

export class Log {
  /** @type {Entry[]} */
  entries = [];

  constructor() {
    byId("moves").replaceChildren();
  }

  /**
   * Add entries, in place of any with their numbers, and return those that are new.
   * @param {Entry[]} sent
   * @param {Player[]} players
   */
  add(sent, players) {
    const last = this.entries.at(-1)?.number ?? Infinity;
    const list = byId("moves");
    const follows = sent[0]?.number === last + 1;
    if (sent.length && !follows) {
      this.entries = [];
      list.replaceChildren();
    }
    this.entries = [...this.entries, ...sent].slice(-MOST_ENTRIES);
    for (const { kind, side = 0, text } of sent.filter((entry) => entry.text.length)) {
      const className = kind.startsWith("Game") ? "game" : `colour-${players[side].colour}`;
      list.append(html("li", { className }, ...spans(text)));
    }
    while (list.childElementCount > MOST_ENTRIES) {
      list.firstElementChild?.remove();
    }
    if (sent.length) {
      list.parentElement?.scrollTo(0, list.scrollHeight);
    }
    return sent.filter((entry) => entry.number > last);
  }

  /** The last play of this game. */
  get lastPlay() {
    const last = this.entries.findLast(({ kind }) => kind === "Played" || kind === "GameBegan");
    return last?.kind === "Played" ? last : null;
  }

  /** The last two lines that are news to the viewer. @param {boolean} isSeated */
  unread(isSeated) {
    return this.#news(isSeated).slice(-2);
  }

  /** How the last game ended, if that is news to the viewer. @param {boolean} isSeated */
  gameResult(isSeated) {
    return this.#news(isSeated).findLast(({ kind }) => kind === "GameWon" || kind === "GameDrawn");
  }

  /** The lines since a player's own last decision or, for a spectator, since anybody's. */
  #news(/** @type {boolean} */ isSeated) {
    const told = this.entries.filter((entry) => entry.text.length);
    const last = told.findLastIndex(
      ({ kind, side, isForced }) => !(isSeated && side) && !isForced && DECISIONS.includes(kind),
    );
    return told.slice(isSeated ? last + 1 : Math.max(last, 0));
  }
}
