// The sheet that slides over the board: the menu, the lists, and the bot's replies.

import { byId, html, spans } from "./dom.js";
import { setSwitch, switches } from "./sound.js";
import { word, words } from "./words.js";

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
/** Which sheet is open, if any. */
export const openSheet = () => (sheet.open ? sheet.className : "");
export const closeSheet = () => sheet.close();

sheet.addEventListener("click", (event) => event.target === sheet && closeSheet());
const moves = byId("moves");
sheet.addEventListener("close", () => sheet.open || byId("moves-panel").append(moves));

/** @param {string} kind @param {string} title @param {Node[]} parts */
function show(kind, title, ...parts) {
  const focused = sheet.querySelector(":focus")?.id;
  const close = { id: "close", className: "icon", ariaLabel: word("close"), onclick: closeSheet };
  const top = html(
    "header",
    {},
    html("h2", { id: "sheet-title" }, title),
    html("button", close, "✕"),
  );
  const body = html("div", { className: "body" }, ...parts);
  byId("moves-panel").append(...(parts.includes(moves) ? [] : [moves]));
  sheet.className = kind;
  sheet.replaceChildren(top, body);
  if (!sheet.open) {
    sheet.showModal();
  }
  (document.getElementById(focused ?? "") ?? byId("close")).focus();
  return body;
}

/** @param {Button[]} buttons @param {(data: string) => void} press */
function row(buttons, press) {
  const drawn = buttons.map(({ label, data, style }) => {
    const onclick = () => (data.startsWith("cancel:") ? closeSheet() : press(data));
    return html("button", { className: style, onclick }, label);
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

/**
 * @param {Look} look
 * @param {Button[]} buttons
 * @param {(change: Partial<Look>) => void} change
 * @param {(data: string) => void} press
 */
export function showMenu(look, buttons, change, press) {
  /** @param {"theme" | "language"} name @param {Record<string, string>} labels */
  const choices = (name, labels) => {
    const options = Object.entries(labels).map(([value, label]) => {
      const onchange = () => change({ [name]: value });
      const input = { id: `${name}-${value}`, type: "radio", name, checked: look[name] === value };
      return html("label", {}, html("input", { ...input, onchange }), label);
    });
    return html("fieldset", {}, html("legend", {}, word(name)), ...options);
  };
  /** @param {string} id @param {boolean} checked @param {(isOn: boolean) => void} set */
  const toggle = (id, checked, set) => {
    const input = html("input", { id, type: "checkbox", role: "switch", checked });
    input.onchange = () => set(input.checked);
    return html("label", { className: "switch" }, word(id), input);
  };
  show(
    "menu",
    word("menu"),
    choices("theme", words.themes),
    choices("language", words.languages),
    toggle("flip", look.flip, (flip) => change({ flip })),
    toggle("sound", switches.sound, (isOn) => setSwitch("sound", isOn)),
    toggle("vibration", switches.vibration, (isOn) => setSwitch("vibration", isOn)),
    html("small", {}, word("tapHelp")),
    html("small", { className: "key-help" }, word("keyHelp")),
    row(buttons, press),
  );
}
