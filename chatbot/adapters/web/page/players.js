// Which of the two players is playing, and the offer to switch to the one whom a board waits for.

import { follow } from "./scrolling.js";
import { words } from "./words.js";

const switchButton = document.getElementById("switch");
const group = document.getElementById("players");
const decisions = new Map(); // By the id of the board or offer that asks. The newest is last.

export function currentPlayer() {
  return group.querySelector(":checked").value;
}

// Records what a message asks for now, if anything. Returns whether that is a new decision.
export function noteDecision(id, decision) {
  const isNew = decision !== undefined && decision.key !== decisions.get(id)?.key;
  if (isNew || !decision) {
    decisions.delete(id);
  }
  if (decision) {
    decisions.set(id, decision);
  }
  offerSwitch();
  return isNew;
}

export function forgetDecisions() {
  decisions.clear();
}

export function offerSwitch() {
  const [id, decision] = [...decisions].at(-1) ?? [];
  const other = decision?.players.find((player) => player !== currentPlayer());
  switchButton.hidden = !other;
  switchButton.textContent = other ? words[`switch${other}`] : "";
  switchButton.onclick = () => {
    playAs(other);
    const article = document.getElementById(id);
    follow(article);
    article.querySelector("button").focus({ preventScroll: true });
  };
}

function playAs(player) {
  group.querySelector(`[value="${player}"]`).checked = true;
  group.dispatchEvent(new Event("change"));
}

group.addEventListener("change", offerSwitch);

document.addEventListener("keydown", (event) => {
  if (event.altKey && /^Digit[12]$/.test(event.code)) {
    event.preventDefault();
    playAs(event.code.at(-1));
  }
});
