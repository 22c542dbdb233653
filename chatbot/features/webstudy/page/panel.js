// The words beside the board: the verdict, the options with their figures, and the players' PR.

import { byId, fill, html, spans } from "../../webboard/page/dom.js";
import { word } from "../../webboard/page/words.js";

/** @param {string} text */
const unseen = (text) => html("span", { className: "unseen" }, text);

/** A play is broken only between its moves. @param {string} label */
const moves = (label) =>
  label
    .split(" ")
    .flatMap((move, at) => [at ? " " : "", html("span", { className: "move" }, move)]);

/** @param {Choice} choice */
function judged({ label, grade, verdict, reason }) {
  const badge = html("b", { className: `verdict ${grade}` }, verdict);
  const why = reason.length ? [html("p", { className: "reason" }, ...spans(reason))] : [];
  return [html("p", {}, badge, " ", html("b", {}, ...moves(label))), ...why];
}

/**
 * The verdict on what was played stays above the options, so that they do not move when tapped.
 * @param {Decision} decision
 * @param {number} selected
 * @param {(place: number) => void} select
 */
export function drawDecision({ question, options, played, canTry }, selected, select) {
  fill(byId("verdict"), [question, options[played].label, options[played].verdict], () => [
    html("p", {}, ...spans(question)),
    ...judged(options[played]),
  ]);
  fill(byId("options"), [options, played], () => [
    html(
      "div",
      { className: "option heads", ariaHidden: "true" },
      ...["choice", "loss", "wins", "gammons"].map((name) => html("small", {}, word(name))),
    ),
    ...options.map((choice, place) => row(choice, place === played, () => select(place))),
  ]);
  for (const [place, button] of optionButtons().entries()) {
    button.ariaPressed = String(place === selected);
  }
  const rival = selected === played && !options[played].isTried ? null : options[selected];
  fill(byId("rival"), rival, () => (rival ? judged(rival) : []));
  byId("try").hidden = !canTry;
}

export const optionButtons = () => [...byId("options").querySelectorAll("button")];

/** @param {Choice} choice @param {boolean} wasPlayed @param {() => void} onclick */
function row({ label, loss, chances, grade, isTried }, wasPlayed, onclick) {
  const [win, winGammon, loseGammon] = chances;
  const tags = [...(wasPlayed ? ["played"] : []), ...(isTried ? ["tried"] : [])];
  const notes = tags.flatMap((tag) => [" ", html("small", { className: "tag" }, word(tag))]);
  return html(
    "button",
    { type: "button", className: "option", onclick },
    html("span", {}, ...moves(label), ...notes),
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
