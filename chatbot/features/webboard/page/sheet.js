// The sheet that slides over the board.

import { byId, html } from "./dom.js";
import { word } from "./words.js";

export const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
/** Which sheet is open, if any. */
export const openSheet = () => (sheet.open ? sheet.className : "");
export const closeSheet = () => sheet.close();

sheet.addEventListener("click", (event) => event.target === sheet && closeSheet());

/** @param {string} kind @param {string} title @param {Node[]} parts */
export function showSheet(kind, title, ...parts) {
  const focused = sheet.querySelector(":focus")?.id;
  const close = { id: "close", className: "icon", ariaLabel: word("close"), onclick: closeSheet };
  const top = html(
    "header",
    {},
    html("h2", { id: "sheet-title" }, title),
    html("button", close, "✕"),
  );
  const body = html("div", { className: "body" }, ...parts);
  sheet.className = kind;
  sheet.replaceChildren(top, body);
  if (!sheet.open) {
    sheet.showModal();
  }
  (document.getElementById(focused ?? "") ?? byId("close")).focus();
  return body;
}
