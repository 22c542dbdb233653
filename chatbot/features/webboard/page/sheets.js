// What the sheet shows of a match: the lists, and the bot's replies.

import { byId, html, spans } from "./dom.js";
import { closeSheet, sheet, showSheet } from "./sheet.js";
import { word } from "./words.js";

/** The data of a button that leads to the study's page. It ends with a decision's index. */
export const OPEN_STUDY = /^studypage:.* (\d+)$/;

const moves = byId("moves");
sheet.addEventListener("close", () => sheet.open || byId("moves-panel").append(moves));

/** @param {string} kind @param {string} title @param {Node[]} parts */
function show(kind, title, ...parts) {
  byId("moves-panel").append(...(parts.includes(moves) ? [] : [moves]));
  return showSheet(kind, title, ...parts);
}

/** @param {Button[]} buttons @param {(data: string) => void} press */
export function row(buttons, press) {
  const drawn = buttons.map(({ label, data, style }) => {
    const onclick = () => (data.startsWith("cancel:") ? closeSheet() : press(data));
    return OPEN_STUDY.test(data)
      ? html("button", { className: "primary", onclick }, word("stepThrough"))
      : html("button", { className: style, onclick }, label);
  });
  return html("div", { className: "row" }, ...drawn);
}

export function showMoves() {
  show("moves", word("moves"), moves).scrollTo(0, moves.scrollHeight);
}

/** @param {string} title */
export function showWaiting(title) {
  show("reply", title, html("p", { role: "status" }, word("thinking")));
}

/** @param {string} title @param {Reply} reply @param {(data: string) => void} press */
export function showReply(title, { text, keyboard, picture, altText }, press) {
  const pictures = picture ? [html("img", { src: picture, alt: altText })] : [];
  const rows = keyboard.map((buttons) => row(buttons, press));
  show("reply", title, ...pictures, html("p", { role: "status" }, ...spans(text)), ...rows);
}

/** @param {Listed[]} matches @param {(key: string) => void} open @param {number} [current] */
export function matchList(matches, open, current) {
  const items = matches.map(({ match, key, opponent, score, title, isMyTurn }) => {
    const className = `listed ${isMyTurn ? "mine" : ""}`;
    return html(
      "button",
      {
        id: `match-${match}`,
        className,
        ariaCurrent: String(match === current),
        onclick: () => open(key),
      },
      html("b", {}, opponent),
      html("b", {}, score),
      html("small", {}, `#${match} · ${title}`),
      html("small", {}, word(isMyTurn ? "yourTurn" : "theirTurn")),
    );
  });
  return items.length ? items : [html("p", {}, word("noMatches"))];
}

/** @param {Node[]} list */
export function showMatches(list) {
  show("matches", word("matches"), ...list);
}
