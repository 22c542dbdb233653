// Stepping by keyboard. While a play is being tried, the keys are the web board's.

/** @param {import("./study.js").Study} study */
export function listenToKeys(study) {
  const { trial, outline } = study;
  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const keys = {
    ArrowLeft: ({ shiftKey }) => study.step(-1, shiftKey),
    ArrowRight: ({ shiftKey }) => study.step(1, shiftKey),
    ArrowUp: () => study.selectNeighbour(-1),
    ArrowDown: () => study.selectNeighbour(1),
    Home: () => study.goTo(outline.nearest(0)),
    End: () => study.goTo(outline.nearest(Infinity)),
  };
  /** @param {KeyboardEvent} event */
  const handle = (event) => {
    if (document.querySelector("dialog[open]") || event.altKey || event.ctrlKey || event.metaKey) {
      return;
    }
    const isForList = event.target instanceof HTMLSelectElement && /Up|Down/.test(event.key);
    if (trial.draft && event.key === "Escape" && trial.picked === null) {
      study.cancelTrial();
    } else if (!trial.draft && event.key in keys && !isForList) {
      keys[event.key](event);
      event.preventDefault();
    }
  };
  // This comes before the board's own Escape, which puts a picked checker back.
  addEventListener("keydown", handle, { capture: true });
}
