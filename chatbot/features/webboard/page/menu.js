// The menu: how the page looks and sounds, and how to move the checkers.

import { html } from "./dom.js";
import { showSheet } from "./sheet.js";
import { setSwitch, switches } from "./sound.js";
import { word, words } from "./words.js";

/** @param {string} id Also its word. @param {boolean} checked @param {(isOn: boolean) => void} set */
export function toggle(id, checked, set) {
  const input = html("input", { id, type: "checkbox", role: "switch", checked });
  input.onchange = () => set(input.checked);
  return html("label", { className: "switch" }, word(id), input);
}

/**
 * @param {Look} look
 * @param {(change: Partial<Look>) => void} change
 * @param {{switches?: Node[], last: Node}} own What only this page's menu has.
 */
export function showMenu(look, change, own) {
  /** @param {"theme" | "language"} name @param {Record<string, string>} labels */
  const choices = (name, labels) => {
    const options = Object.entries(labels).map(([value, label]) => {
      const onchange = () => change({ [name]: value });
      const input = { id: `${name}-${value}`, type: "radio", name, checked: look[name] === value };
      return html("label", {}, html("input", { ...input, onchange }), label);
    });
    return html("fieldset", {}, html("legend", {}, word(name)), ...options);
  };
  showSheet(
    "menu",
    word("menu"),
    choices("theme", words.themes),
    choices("language", words.languages),
    toggle("flip", look.flip, (flip) => change({ flip })),
    ...(own.switches ?? []),
    toggle("sound", switches.sound, (isOn) => setSwitch("sound", isOn)),
    toggle("vibration", switches.vibration, (isOn) => setSwitch("vibration", isOn)),
    html("small", {}, word("tapHelp")),
    html("small", { className: "key-help" }, word("keyHelp")),
    own.last,
  );
}
