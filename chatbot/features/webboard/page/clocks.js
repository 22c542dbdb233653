// The clocks in the players' strips, and the warning when time is short.

import { fill, html } from "./dom.js";
import { play } from "./sound.js";
import { speak, word } from "./words.js";

const HOUR = 3600;
const DAY = 24 * HOUR;

export const clocks = [0, 1].map(() => html("span", { className: "clock", role: "timer" }));
/** @type {State | null} */
let shown = null;
let secondsAhead = 0;
let warnedAt = "";

/** @param {number} now The server's time, which deadlines are given in. */
export function setServerTime(now) {
  secondsAhead = now - Date.now() / 1000;
}

/** @param {State} state */
export function setClocks(state) {
  shown = state;
  drawClocks();
}

function drawClocks() {
  for (const [side, element] of clocks.entries()) {
    const { clock, actor } = shown ?? {};
    const reserve = clock?.reserves[side] ?? 0;
    let [text, isShort] = [reserve >= 1 ? written(reserve) : "", false];
    if (clock && actor === side) {
      const now = Date.now() / 1000 + secondsAhead;
      const left = Math.min(clock.allowance, (clock.deadline ?? Infinity) - now);
      const free = left - reserve;
      text = reserve >= 1 && free > 0 ? `${written(free)} + ${written(reserve)}` : written(left);
      isShort = left <= clock.warning;
    }
    fill(element, text, () => (text ? [text] : []));
    element.classList.toggle("short", isShort);
    const decision = `${shown?.match}:${shown?.decision}`;
    if (isShort && side === 0 && shown?.isSeated && warnedAt !== decision) {
      warnedAt = decision;
      play("warning");
      speak(word("timeIsShort"));
    }
  }
}

/** @param {number} seconds */
function written(seconds) {
  const whole = Math.max(Math.ceil(seconds), 0);
  /** @param {number} count @param {string} unit */
  const amount = (count, unit) =>
    Math.floor(count).toLocaleString(document.documentElement.lang, {
      style: "unit",
      unit,
      unitDisplay: "narrow",
    });
  if (whole > DAY) {
    return `${amount(whole / DAY, "day")} ${amount((whole % DAY) / HOUR, "hour")}`;
  }
  if (whole >= HOUR) {
    return `${amount(whole / HOUR, "hour")} ${amount((whole % HOUR) / 60, "minute")}`;
  }
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

setInterval(drawClocks, 250);
