// The page's address. Its query holds all that the reader has chosen, so it can be reloaded or shared.

/** Safari refuses to change the address more than 100 times in 30 s. */
const WRITE_EVERY = 350;

const query = new URLSearchParams(location.search);
/** Whether the web board opened this page. It is kept in the tab, and out of a shared address. */
export const canGoBack = Boolean(query.has("back") || history.state?.canGoBack);
export const key = location.pathname.slice(location.pathname.lastIndexOf("/") + 1);

/** @param {string} name */
export const chosen = (name) => query.get(name);

/** @param {string} name @returns {Side | null} */
export function chosenSeat(name) {
  return chosen(name) === "0" ? 0 : chosen(name) === "1" ? 1 : null;
}

/** @param {string} name @param {string | number | null} value */
export function choose(name, value) {
  value === null ? query.delete(name) : query.set(name, String(value));
  write();
}

let isResting = false;

function write() {
  if (!isResting && location.search !== `?${query}`) {
    history.replaceState({ canGoBack }, "", `?${query}`);
    isResting = true;
    setTimeout(() => {
      isResting = false;
      write();
    }, WRITE_EVERY);
  }
}

query.delete("back");
