// Whether somebody is looking at the page. If not, the chat shows them the match instead.

const IDLE_MILLISECONDS = 10 * 60_000;

let lastUse = Date.now();
export const isAttended = () => !document.hidden && Date.now() - lastUse < IDLE_MILLISECONDS;

/** @param {() => void} check Called whenever `isAttended` may have changed. */
export function watchAttention(check) {
  const used = () => {
    lastUse = Date.now();
    check();
  };
  document.addEventListener("visibilitychange", used);
  addEventListener("pointerdown", used);
  addEventListener("keydown", used);
  setInterval(check, 10_000);
}
