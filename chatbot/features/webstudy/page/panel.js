// The words beside the board: the verdict, the options with their figures, and the players' PR.

import { byId, fill, html, spans } from "../../webboard/page/dom.js";
import { closeSheet, showSheet } from "../../webboard/page/sheet.js";
import { toast, word } from "../../webboard/page/words.js";

/** @param {string} text */
const unseen = (text) => html("span", { className: "unseen" }, text);

/** A play is broken only between its moves. @param {string} label */
const moves = (label) =>
  label
    .split(/ (?=\S+[→/])/)
    .flatMap((move, at) => [at ? " " : "", html("span", { className: "move" }, move)]);

/** @param {Record<string, boolean | undefined>} applying Each tag's word, and whether to show it. */
const tags = (applying) =>
  Object.keys(applying)
    .filter((tag) => applying[tag])
    .flatMap((tag) => [" ", html("small", { className: `tag ${tag}` }, word(tag))]);

/**
 * The verdict is on the choice that the board shows. The best one is shown with the reason why the
 * played one was worse.
 * @param {Decision} decision
 * @param {number} selected
 */
function drawVerdict({ question, options, played }, selected) {
  const { label, grade, verdict, isTried } = options[selected];
  const { reason } = options[selected || played];
  fill(byId("verdict"), [question, options[selected], reason], () => [
    html("p", {}, ...spans(question)),
    html(
      "p",
      {},
      html("b", { className: `verdict ${grade}` }, verdict),
      " ",
      html("b", {}, ...moves(label)),
      ...tags({ played: selected === played, tried: isTried }),
    ),
    html("p", { className: "reason" }, ...spans(reason)),
  ]);
}

/**
 * @param {Decision} decision
 * @param {number} selected
 * @param {(place: number) => void} select
 */
export function drawDecision(decision, selected, select) {
  const { options, played, canTry } = decision;
  drawVerdict(decision, selected);
  fill(byId("options"), [options, played], () => [
    html(
      "div",
      { className: "option heads", ariaHidden: "true" },
      ...["choice", "loss", "wins", "gammons"].map((name) => html("small", {}, word(name))),
    ),
    ...options.map((choice, place) =>
      row(choice, { best: !place && options.length > 1, played: place === played }, () =>
        select(place),
      ),
    ),
  ]);
  for (const [place, button] of optionButtons().entries()) {
    button.ariaPressed = String(place === selected);
  }
  byId("compare").hidden = !(played && canTry);
  byId("compare").textContent = word(selected ? "showBest" : "showPlayed");
  byId("compare").onclick = () => select(selected ? 0 : played);
  byId("try").hidden = !canTry;
  byId("play-from").textContent = word("playFrom");
  byId("play-from").onclick = () => showCommand(decision.command);
}

/** Anybody may hold a study's link, so only the chat can start a match. @param {string} command */
function showCommand(command) {
  const code = html("code", { id: "command" }, command);
  const onclick = async () => {
    try {
      await navigator.clipboard.writeText(command);
      closeSheet();
      toast(word("copied"));
    } catch {
      getSelection()?.selectAllChildren(code); // The reader can then copy it.
    }
  };
  const copy = html("button", { className: "primary", onclick }, word("copy"));
  showSheet("command", word("playFrom"), html("p", {}, word("playFromHelp")), code, copy);
}

export const optionButtons = () => [...byId("options").querySelectorAll("button")];

/** @param {Choice} choice @param {Record<string, boolean>} notes @param {() => void} onclick */
function row({ label, loss, chances, grade, isTried }, notes, onclick) {
  const [win, winGammon, loseGammon] = chances;
  return html(
    "button",
    { type: "button", className: "option", onclick },
    html("span", {}, ...moves(label), ...tags({ ...notes, tried: isTried })),
    html("span", { className: `loss ${grade}` }, unseen(word("loss")), loss || "0"),
    html("span", {}, unseen(word("wins")), win),
    html(
      "small",
      { className: "gammons" },
      html("span", {}, unseen(word("gammonWon")), `+${winGammon}`),
      html("span", {}, unseen(word("gammonLost")), `−${loseGammon}`),
    ),
  );
}

/** @param {Decision} decision @param {string} prompt What the reader is to do next. */
export function drawPrompt({ question }, prompt) {
  fill(byId("verdict"), [question, prompt], () => [
    html("p", {}, ...spans(question)),
    html("p", {}, prompt),
  ]);
}

/** @param {Overview} overview */
export function drawFigures({ title, names, figures, judgedBy }) {
  const heads = names.map((name) => html("th", { scope: "col" }, name));
  const rows = figures.map(([name, ...cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      ...cells.map((each) => html("td", {}, each)),
    ),
  );
  byId("figures").replaceChildren(
    html("small", {}, word("tableHelp")),
    html("h2", {}, title),
    html("table", {}, html("tr", {}, html("td"), ...heads), ...rows),
    ...[word("figuresHelp"), word("chartHelp"), judgedBy].map((text) => html("small", {}, text)),
    html("small", { className: "key-help" }, word("stepHelp")),
  );
}
