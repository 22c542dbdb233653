// Joining the parts: each message from the server goes to the part that shows it.

import { goTo, keep } from "./address.js";
import { isAttended, watchAttention } from "./attention.js";
import { setServerTime } from "./clocks.js";
import { Connection } from "./connection.js";
import { byId, fill, html, spans } from "./dom.js";
import * as menu from "./menu.js";
import { closeSheet, openSheet } from "./sheet.js";
import * as sheets from "./sheets.js";
import { Table } from "./table.js";
import { greetTelegram, tellTelegram } from "./telegram.js";
import { toast, word, words } from "./words.js";

const root = document.documentElement;
const connection = new Connection(receive, showConnection);
const table = new Table(connection, exits, positionShown);

/** @type {Look} */
let look = { language: root.lang, theme: "classic", flip: false };
/** @type {Listed[] | null} */
let matches = null;
/** What this socket has last been told, or null if it has shown no position yet. */
let toldAttention = /** @type {boolean | null} */ (null);
let replyTitle = "";

/** @param {Message} message @param {string} [press] */
function receive(message, press) {
  if (message.refused) {
    message.isTemporary && table.state ? toast(message.refused) : showNotice(message.refused);
  }
  if (message.version) {
    keep(message.token ?? null);
    if (message.version !== root.dataset.version && !connection.unanswered.size) {
      location.reload();
    }
  }
  if (message.now) {
    setServerTime(message.now);
  }
  if (message.look) {
    Object.assign(words, message.words);
    applyLook(message.look);
  }
  if (message.state) {
    byId("notice").hidden = true;
    byId("table").hidden = false;
    goTo(message.state.key);
    table.receive(message);
  }
  if (message.matches !== undefined) {
    matches = message.matches;
    drawMatches();
  }
  if (press) {
    answered(message, press);
  } else if (message.reply && openSheet() === "reply") {
    sheets.showReply(replyTitle, message.reply, pressInSheet);
  }
}

/** @param {Message} message @param {string} press */
function answered({ refusal, reply, isWaiting }, press) {
  const buttons = table.state ? [...table.state.controls, ...table.state.menu] : [];
  replyTitle = buttons.find(({ data }) => data === press)?.label ?? replyTitle;
  if (reply) {
    sheets.showReply(replyTitle, reply, pressInSheet);
  } else if (isWaiting) {
    sheets.showWaiting(replyTitle);
  } else if (openSheet() === "reply") {
    closeSheet();
  }
  if (refusal) {
    toast(...spans(refusal));
  }
  table.draw();
}

/** @param {string} data */
function pressInSheet(data) {
  if (openSheet() === "menu") {
    closeSheet();
  }
  const index = sheets.OPEN_STUDY.exec(data)?.[1];
  index ? openStudy(index) : connection.press(data);
}

/** The study opens in this tab, since a Mini App has no other, and offers a way back. */
function openStudy(index = "0") {
  const address = new URL(table.state?.study ?? "", location.href);
  address.searchParams.set("at", index);
  address.searchParams.set("back", "1");
  closeSheet();
  location.assign(address);
}

/** @param {State | null} before */
function positionShown(before) {
  const rematch = table.state?.rematch;
  if (rematch && before && !before.rematch) {
    openMatch(rematch);
    return;
  }
  tellAttention(true);
}

/** Say whether the player is here and, if so, that they have seen a position that starts a clock. */
function tellAttention(isNewPosition = false) {
  const { state } = table;
  const isHere = isAttended();
  if (!state?.isSeated || (toldAttention === null && !isNewPosition)) {
    return;
  }
  const hasChanged = isHere !== toldAttention;
  if (isHere && state.awaitsShowing && (isNewPosition || hasChanged)) {
    connection.send({ kind: "shown", decision: state.decision });
  }
  if (hasChanged && connection.isOpen) {
    table.turn.flush();
    toldAttention = isHere;
    connection.send({ kind: "attention", isAttended: isHere });
  }
}

function showConnection() {
  toldAttention = null;
  const isLost = !connection.isOpen && table.state;
  if (isLost && openSheet() === "reply") {
    closeSheet(); // The rest of the reply would never come.
  }
  byId("offline").textContent = isLost
    ? word(table.state?.isSeated ? "offline" : "connecting")
    : "";
}

/** @param {(Node | string)[]} text */
function showNotice(...text) {
  closeSheet();
  table.state = null;
  byId("table").hidden = true;
  byId("notice").hidden = false;
  byId("offline").textContent = "";
  fill(byId("notice-text"), [text, matches, look], () => text);
}

/** @param {Look} chosen */
function applyLook(chosen) {
  look = chosen;
  root.lang = look.language;
  root.dataset.theme = look.theme;
  table.board.isFlipped = look.flip;
  for (const name of ["matches", "moves", "menu"]) {
    byId(`open-${name}`).ariaLabel = byId(`open-${name}`).title = word(name);
  }
  tellTelegram("web_app_set_header_color", {
    color: getComputedStyle(root).getPropertyValue("--page"),
  });
  table.draw();
  if (openSheet() === "menu") {
    showMenu();
  }
}

function showMenu() {
  /** @param {Partial<Look>} change */
  const changeLook = (change) => {
    connection.send({ kind: "look", ...change });
    applyLook({ ...look, ...change });
  };
  menu.showMenu(look, changeLook, { last: sheets.row(table.state?.menu ?? [], pressInSheet) });
}

const otherTurns = () =>
  matches?.filter(({ match, isMyTurn }) => isMyTurn && match !== table.state?.match) ?? [];

function drawMatches() {
  byId("open-matches").hidden = !matches;
  byId("waiting").hidden = !otherTurns().length;
  byId("waiting").textContent = String(otherTurns().length);
  const list = () => sheets.matchList(matches ?? [], openMatch, table.state?.match);
  if (matches && !table.state) {
    showNotice(html("h1", {}, word("matches")), ...list());
  } else if (openSheet() === "matches") {
    sheets.showMatches(list());
  }
  table.draw();
}

/** @returns {Control[]} */
function exits() {
  if (!table.state?.isSeated) {
    const review = { label: word("review"), style: "primary", isEnabled: true };
    return table.state?.study ? [{ ...review, act: () => openStudy() }] : [];
  }
  const rematch = table.state?.rematch;
  const key = rematch ?? otherTurns()[0]?.key;
  const label = word(rematch ? "toRematch" : "nextMatch");
  const style = table.state?.isOver && !rematch ? "plain" : "primary";
  return key ? [{ label, style, isEnabled: true, isWeighty: true, act: () => openMatch(key) }] : [];
}

/** @param {string} key */
function openMatch(key) {
  closeSheet();
  table.turn.flush();
  const isSending = [...connection.unanswered.values()].some((data) => !/^rematch:/.test(data));
  if (isSending) {
    setTimeout(() => connection.isOpen && openMatch(key), 100);
    return;
  }
  connection.unanswered.clear();
  goTo(key);
  connection.connect();
}

byId("open-menu").onclick = showMenu;
byId("open-moves").onclick = sheets.showMoves;
byId("open-matches").onclick = () => {
  connection.send({ kind: "list" });
  sheets.showMatches(sheets.matchList(matches ?? [], openMatch, table.state?.match));
};
watchAttention(() => tellAttention());
greetTelegram();
connection.connect();
