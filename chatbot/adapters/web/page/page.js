// Whatever comes from the server or a player is set as text, and never as HTML.

const TAGS = { plain: "span", bold: "strong", code: "code", block: "pre", mention: "mark" };
const TOAST_SECONDS = 5;
const THINKING = "Thinking…";

const [messages, text, file, toast, waiting] = ["messages", "text", "file", "toast", "waiting"].map(
  (id) => document.getElementById(id),
);
const scroller = document.querySelector("main");
let socket, toastTimer;
let awaited = []; // The players whom the newest board or offer addresses.

function element(tag, properties = {}, children = []) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The two players

function speaker() {
  const player = document.querySelector("[name=player]:checked").value;
  return { player, language: navigator.language };
}

function playAs(player) {
  document.querySelector(`[name=player][value="${player}"]`).checked = true;
  offerSwitch();
}

function offerSwitch() {
  const other = awaited.find((player) => player !== speaker().player);
  const onclick = () => {
    playAs(other);
    [...messages.querySelectorAll(".keyboard:has(button)")].at(-1)?.querySelector("button").focus();
  };
  const offer = element("button", { textContent: `Switch to Player ${other}`, onclick });
  waiting.replaceChildren(...(other ? [offer] : []));
}

// Showing the chat

function show(message) {
  const before = document.getElementById(message.id);
  const article = before ?? messages.appendChild(element("article", { id: message.id }));
  const focused = article.contains(document.activeElement) && document.activeElement.textContent;
  article.className = message.author ? "typed" : "";
  article.replaceChildren(...contents(message, article.querySelector("img")));

  const buttons = [...article.querySelectorAll("button")];
  if (focused || (document.activeElement === document.body && buttons.length)) {
    const same = buttons.find((button) => button.textContent === focused);
    (same ?? buttons[0])?.focus({ preventScroll: true });
  }
  if (buttons.length) {
    const isLongRead = !message.picture && article.offsetHeight > scroller.clientHeight;
    article.scrollIntoView({ block: isLongRead ? "start" : "nearest" });
  }
  if (message.awaits) {
    awaited = message.awaits;
    offerSwitch();
  }
}

function* contents({ id, author, text, keyboard, picture, download }, oldPicture) {
  if (author) {
    yield element("div", { className: "author", textContent: author });
  }
  if (picture) {
    // The same element goes on showing the old picture until the new one has come.
    yield Object.assign(oldPicture ?? element("img"), { src: picture.url, alt: picture.name });
  }
  const spans = text.map((span) => element(TAGS[span.kind], { textContent: span.text }));
  yield element("div", { className: "text" }, spans);
  if (download) {
    yield element("a", { href: download.url, download: download.name, textContent: download.name });
  }
  const buttons = keyboard.map((row) => row.map((each) => button(id, each)));
  const rows = buttons.map((row) => element("div", { className: "row" }, row));
  yield element("div", { className: "keyboard" }, rows);
}

function button(message, { label, data, style }) {
  const onclick = () => send({ press: data, message });
  return element("button", { className: style, textContent: label, onclick });
}

function tell(words) {
  toast.textContent = words;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), TOAST_SECONDS * 1000);
}

// Talking to the bot

const HANDLERS = {
  messages(all) {
    messages.replaceChildren();
    toast.textContent = "";
    all.forEach(show);
  },
  shown(message) {
    if (toast.textContent === THINKING) {
      toast.textContent = "";
    }
    show(message);
  },
  thinking: () => tell(THINKING),
  removed: (id) => document.getElementById(id)?.remove(),
  toast: tell,
  commands(menu) {
    const option = ([value, label]) => element("option", { value, label });
    document.getElementById("commands").replaceChildren(...Object.entries(menu).map(option));
  },
};

function connect() {
  socket = new WebSocket(new URL("chat", location.href.replace(/^http/, "ws")));
  socket.onmessage = ({ data }) => {
    for (const [kind, value] of Object.entries(JSON.parse(data))) {
      HANDLERS[kind](value);
    }
  };
  socket.onclose = () => {
    tell("The demo has stopped. Start it again, and this page will carry on.");
    setTimeout(connect, 1000);
  };
}

function send(event) {
  const isOpen = socket.readyState === WebSocket.OPEN;
  if (isOpen) {
    toast.textContent = "";
    socket.send(JSON.stringify({ ...speaker(), ...event }));
  }
  return isOpen;
}

function toTheEnd() {
  scroller.scrollTo(0, 0);
}

document.querySelector("form").onsubmit = (event) => {
  event.preventDefault();
  if (send({ text: text.value })) {
    text.value = "";
    toTheEnd();
  }
};

document.getElementById("attach").onclick = () => file.click();

file.onchange = async () => {
  const [chosen] = file.files;
  const query = new URLSearchParams({ ...speaker(), text: text.value, name: chosen.name });
  const sending = fetch(`chat/files?${query}`, { method: "POST", body: chosen });
  if ((await sending.catch(() => null))?.ok) {
    text.value = "";
    toTheEnd();
  } else {
    tell("That file could not be sent.");
  }
  file.value = "";
};

document.getElementById("players").onchange = offerSwitch;

document.onkeydown = (event) => {
  if (event.altKey && /^Digit[12]$/.test(event.code)) {
    event.preventDefault();
    playAs(event.code.at(-1));
  }
};

connect();
