// The page's words, which the server sends in the reader's language, and short announcements.

import { byId } from "./dom.js";

const TOAST_MILLISECONDS = 5000;

/** @type {Words} */
export const words = { labels: {}, themes: {}, languages: {} };

/** @param {string} key @param {string | number} n */
export const word = (key, n = "") => (words.labels[key] ?? "").replace("{n}", () => String(n));

/** @param {number} point */
export function pointName(point) {
  return point === 0 ? word("off") : point === 25 ? word("bar") : word("point", point);
}

let hiding = 0;

/** @param {(Node | string)[]} text */
export function toast(...text) {
  byId("toast").replaceChildren(...text);
  clearTimeout(hiding);
  hiding = setTimeout(() => byId("toast").replaceChildren(), TOAST_MILLISECONDS);
}

/** Tell only a screen reader. @param {string} text */
export function speak(text) {
  byId("spoken").textContent = text;
}
