// The page's own words, which the server sends in the reader's language, and the toast.

const TOAST_SECONDS = 5;

export const words = {};

const toast = document.getElementById("toast");
let toastTimer;

export function showWords({ language, commands, ...translated }) {
  Object.assign(words, translated);
  document.documentElement.lang = language;
  for (const each of document.querySelectorAll("[data-text]")) {
    each.textContent = words[each.dataset.text];
  }
  for (const name of ["aria-label", "placeholder", "title"]) {
    for (const each of document.querySelectorAll(`[data-${name}]`)) {
      each.setAttribute(name, words[each.getAttribute(`data-${name}`)]);
    }
  }
  const options = Object.entries(commands).map(([name, label]) => new Option(label, name));
  document.getElementById("commands").replaceChildren(...options);
}

export function tell(sentence, seconds = TOAST_SECONDS) {
  toast.textContent = sentence;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, seconds * 1000);
}

export function clearToast() {
  toast.textContent = "";
}

export function isTelling(sentence) {
  return toast.textContent === sentence;
}
