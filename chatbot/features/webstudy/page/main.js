// Joining the parts: loading the study, and giving its controls their words and their work.

import { byId, html } from "../../webboard/page/dom.js";
import { listenToKeyboard } from "../../webboard/page/keyboard.js";
import * as menu from "../../webboard/page/menu.js";
import { listenToPointer } from "../../webboard/page/pointer.js";
import { closeSheet, openSheet } from "../../webboard/page/sheet.js";
import { toast, word, words } from "../../webboard/page/words.js";
import { canGoBack, choose, chosen, chosenSeat } from "./address.js";
import { listenToKeys } from "./keys.js";
import { drawFigures } from "./panel.js";
import * as server from "./server.js";
import { followsActor, STEPS, Study } from "./study.js";

const RETRY_AFTER = 3000;

const root = document.documentElement;
const whose = /** @type {HTMLSelectElement} */ (byId("whose"));

/**
 * Say what went wrong, and return when it is time to ask again. After a final refusal that is never.
 * @param {unknown} failure
 * @returns {Promise<void>}
 */
function beforeRetry(failure) {
  if (!(failure instanceof server.Failure)) {
    throw failure;
  }
  if (failure.isTemporary && !byId("study").hidden) {
    toast(failure.message || word("unreachable"));
  } else if (failure.message) {
    closeSheet();
    byId("study").hidden = true;
    byId("notice").hidden = false;
    byId("notice-text").textContent = failure.message;
  }
  return new Promise((retry) => failure.isTemporary && setTimeout(retry, RETRY_AFTER));
}

/** @returns {Promise<Overview>} */
async function loadOverview() {
  const language = chosen("language");
  const overview = await server.overview().catch(beforeRetry);
  return overview && language === chosen("language") ? overview : loadOverview();
}

function applyLook() {
  const theme = chosen("theme") ?? "";
  root.dataset.theme = Object.hasOwn(words.themes, theme) ? theme : "classic";
  study.board.isFlipped = chosen("flip") === "1";
  study.draw();
}

/** @param {Overview} overview */
function show(overview) {
  Object.assign(words, overview.words);
  root.lang = overview.language;
  document.title = `${overview.title} · Sheshbesh`;
  const labels = { back: "back", whose: "whose", "open-menu": "menu" };
  for (const [id, name] of [...Object.entries(labels), ...STEPS.map(([id]) => [id, id])]) {
    byId(id).ariaLabel = byId(id).title = word(name);
  }
  byId("chart").ariaLabel = byId("chart").title = overview.chartTitle;
  byId("previousError").textContent = `«\u00a0${word("error")}`;
  byId("nextError").textContent = `${word("error")}\u00a0»`;
  byId("try").textContent = word("try");
  const seats = overview.names.map((name, seat) => {
    const label = seat === chosenSeat("seat") ? word("mine") : word("only", name);
    return html("option", { value: String(seat) }, label);
  });
  whose.replaceChildren(html("option", { value: "" }, word("both")), ...seats);
  whose.value = String(study.outline.whose ?? "");
  drawFigures(overview);
  byId("notice").hidden = true;
  byId("study").hidden = false;
  study.overview = overview;
  applyLook();
  study.goTo(study.outline.nearest(study.index));
  if (openSheet()) {
    showMenu();
  }
}

/** @param {Partial<Look>} change */
async function changeLook({ language, theme, flip }) {
  choose("theme", theme ?? chosen("theme"));
  choose("flip", (flip ?? study.board.isFlipped) ? 1 : null);
  applyLook();
  if (language) {
    choose("language", language);
    show(await loadOverview());
  }
}

function showMenu() {
  const look = {
    language: root.lang,
    theme: root.dataset.theme ?? "",
    flip: study.board.isFlipped,
  };
  const follow = menu.toggle("follow", followsActor(), (isOn) => {
    choose("follow", Number(isOn));
    study.draw();
  });
  const notation = menu.toggle("notation", chosen("plays") === "notation", async (isOn) => {
    choose("plays", isOn ? "notation" : null);
    show(await loadOverview());
  });
  const last = html("small", { className: "key-help" }, word("stepHelp"));
  menu.showMenu(look, changeLook, { switches: [follow, notation], last });
}

byId("back").hidden = byId("notice-back").hidden = !canGoBack;
byId("back").onclick = byId("notice-back").onclick = () => history.back();

const study = new Study(await loadOverview(), beforeRetry);
listenToPointer(study.board, study.trial);
listenToKeyboard(study.board, study.trial);
listenToKeys(study);
for (const [id, step, toError] of STEPS) {
  byId(id).onclick = () => study.step(step, toError);
}
byId("open-menu").onclick = showMenu;
byId("try").onclick = byId("board").onclick = () => study.beginTrial();
whose.onchange = () => study.showOnly(whose.value ? (whose.value === "1" ? 1 : 0) : null);
show(study.overview);
