// The chat: showing what the server sends, and sending what the players do.

import { updateCountdowns } from "./countdowns.js";
import { dropStrayClick } from "./double-clicks.js";
import { draw } from "./message.js";
import { currentPlayer, forgetDecisions, noteDecision, offerSwitch } from "./players.js";
import { fitPicture, follow, followedMessage, keepingPlace } from "./scrolling.js";
import { clearToast, isTelling, showWords, tell, words } from "./words.js";

const [messages, text, file] = ["messages", "text", "file"].map((id) =>
  document.getElementById(id),
);
let socket;
let pressed = null; // The message whose button was pressed last, until it is redrawn.

// Showing the chat

function show(message) {
  const before = document.getElementById(message.id);
  const article = before ?? Object.assign(document.createElement("article"), { id: message.id });
  const oldText = before?.querySelector(".text").textContent;
  const focused = article.contains(document.activeElement) && document.activeElement.textContent;
  keepingPlace(() => {
    if (!before) {
      messages.append(article);
    }
    draw(article, message, (data) => press(article, data));
    fitPicture(article);
  });

  // Other edits, such as a closed offer or a translated card, must not take the view.
  const isNewDecision = noteDecision(message.id, message.decision);
  const answersPress =
    article === pressed && article.querySelector(".text").textContent !== oldText;
  const answersTyping = message.decision && followedMessage()?.matches(".typed");
  if (!before || isNewDecision || answersPress || answersTyping) {
    follow(article);
  }
  if (article === pressed) {
    pressed = null;
  }

  if (focused || (document.activeElement === document.body && article === followedMessage())) {
    const buttons = [...article.querySelectorAll("button")];
    const same = buttons.find((button) => button.textContent === focused);
    (same ?? buttons[0])?.focus({ preventScroll: true });
  }
}

const HANDLERS = {
  words(translated) {
    keepingPlace(() => showWords(translated));
    offerSwitch();
    updateCountdowns();
  },
  messages(all) {
    messages.replaceChildren();
    forgetDecisions();
    clearToast();
    all.forEach(show);
  },
  shown(message) {
    if (isTelling(words.thinking)) {
      clearToast();
    }
    show(message);
  },
  removed(id) {
    keepingPlace(() => document.getElementById(id)?.remove());
    noteDecision(id);
  },
  thinking: () => tell(words.thinking),
  toast: tell,
};

// Talking to the bot

function speaker() {
  return { player: currentPlayer(), language: navigator.language };
}

function connect() {
  const query = new URLSearchParams(speaker());
  socket = new WebSocket(new URL(`chat?${query}`, location.href.replace(/^http/, "ws")));
  socket.onmessage = ({ data }) => {
    for (const [kind, value] of Object.entries(JSON.parse(data))) {
      HANDLERS[kind](value);
    }
  };
  socket.onclose = () => {
    tell(words.stopped);
    setTimeout(connect, 1000);
  };
}

function send(event) {
  const isOpen = socket.readyState === WebSocket.OPEN;
  if (isOpen) {
    clearToast();
    socket.send(JSON.stringify({ ...speaker(), ...event }));
  }
  return isOpen;
}

function press(article, data) {
  pressed = article;
  send({ press: data, message: article.id });
}

document.querySelector("form").onsubmit = (event) => {
  event.preventDefault();
  if (send({ text: text.value })) {
    text.value = "";
  }
};

document.getElementById("attach").onclick = () => file.click();

file.onchange = async () => {
  const [chosen] = file.files;
  const query = new URLSearchParams({ ...speaker(), text: text.value, name: chosen.name });
  const sending = fetch(`chat/files?${query}`, { method: "POST", body: chosen });
  if ((await sending.catch(() => null))?.ok) {
    text.value = "";
  } else {
    tell(words.notSent);
  }
  file.value = "";
};

// The other player may read another language.
document.getElementById("players").addEventListener("change", () => send({}));

for (const type of ["mousedown", "click"]) {
  document.addEventListener(type, dropStrayClick, { capture: true });
}

setInterval(() => keepingPlace(updateCountdowns), 1000);
connect();
