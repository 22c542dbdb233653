// Drawing one message. What comes from the server or a player is set as text, and never as HTML.

import { countdown } from "./countdowns.js";
import { tell, words } from "./words.js";

const TAGS = { bold: "strong", code: "code", block: "pre", mention: "mark", smallprint: "small" };
const COPIED_SECONDS = 2;

function element(tag, properties = {}, children = []) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Fills the article. `press` is called with a button's data when the bot should be sent it.
export function draw(article, { author, text, keyboard, picture, download, decision }, press) {
  const parts = [element("div", { className: "text" }, text.map(span))];
  if (author) {
    parts.unshift(element("div", { className: "author", textContent: author }));
    article.classList.add("typed");
  }
  if (download) {
    const { url, name } = download;
    parts.push(element("a", { href: url, download: name, textContent: name }));
  }
  if (decision) {
    article.classList.add("decision"); // It stays, so a board keeps its size between turns.
  }
  const buttons = keyboard.map((row) => row.map((each) => button(each, press)));
  const rows = buttons.map((row) => element("div", { className: "row" }, row));
  parts.push(element("div", { className: "keyboard" }, rows));

  // The same element goes on showing the old picture until the new one has come.
  const image = article.querySelector("img") ?? element("img");
  const pictures = picture ? [Object.assign(image, { src: picture.url, alt: picture.name })] : [];
  article.replaceChildren(...pictures, element("div", {}, parts));
}

function span({ kind, text, at }) {
  if (kind === "countdown") {
    return countdown(at);
  }
  return element(TAGS[kind] ?? "span", { textContent: text });
}

function button({ label, data, style }, press) {
  const act = { copy, link: (address) => open(address, "_blank", "noreferrer") }[style] ?? press;
  const onclick = () => act(data);
  // A label wraps only at its spaces, so that a die is not parted from its number.
  const parts = label.split(" ").flatMap((word) => [" ", element("span", {}, [word])]);
  return element("button", { className: style, value: data, onclick }, parts.slice(1));
}

async function copy(data) {
  try {
    await navigator.clipboard.writeText(data);
    tell(words.copied, COPIED_SECONDS);
  } catch {
    tell(words.notCopied);
  }
}
