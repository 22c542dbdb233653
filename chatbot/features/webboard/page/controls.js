// The buttons under the board.

import { fill, html } from "./dom.js";

/** Long enough that a second tap on Done cannot land on Double, Take or Drop. */
const GUARD_MILLISECONDS = 400;

/** @type {WeakMap<Element, {controls: Control[], since: number, labels: string}>} */
const rows = new WeakMap();

/** @param {HTMLElement} row @param {Control[]} controls */
export function drawControls(row, controls) {
  const labels = String(controls.map((each) => each.label));
  const before = rows.get(row);
  const since = before?.labels === labels ? before.since : performance.now();
  rows.set(row, { controls, since, labels });
  fill(row, labels, () =>
    controls.map(({ label, style }, place) => {
      const onclick = () => rows.get(row)?.controls[place].act();
      return html("button", { type: "button", className: style, onclick }, label);
    }),
  );
  enable(row);
}

/** @param {HTMLElement} row */
function enable(row) {
  const { controls = [], since = 0 } = rows.get(row) ?? {};
  const wait = since + GUARD_MILLISECONDS - performance.now();
  for (const [place, button] of [...row.querySelectorAll("button")].entries()) {
    const { isEnabled, isWeighty = false } = controls[place];
    button.disabled = !isEnabled || (isWeighty && wait > 0);
  }
  if (wait > 0 && controls.some((each) => each.isWeighty)) {
    setTimeout(() => enable(row), wait + 1);
  }
}
