// What the page's address says: which match to show, and who is opening it.
//
// A token arrives in the fragment, which no server is sent. It is moved at once into the tab's
// history entry, so a reload keeps the seat, and whoever is given the address can only watch.

const fragment = location.hash.slice(1);
const initData = new URLSearchParams(fragment).get("tgWebAppData");

/** @type {{token?: string, initData?: string}} */
let kept = history.state ?? {};
if (initData !== null) {
  kept = { initData };
} else if (fragment) {
  kept = { token: fragment };
}

export const key = () => location.pathname.slice(location.pathname.lastIndexOf("/") + 1);
export const hello = () => ({ ...kept, key: key(), language: navigator.language });

/** @param {string} match The key of a match. */
export function goTo(match) {
  history.replaceState(kept, "", `./${match}`);
}

/** @param {string | null} token */
export function keep(token) {
  if (token) {
    kept = { token };
    goTo(key());
  }
}

goTo(key());
addEventListener("hashchange", () => location.reload());
