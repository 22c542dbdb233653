// Sound and vibration. Each device remembers whether they are on.

import { tellTelegram } from "./telegram.js";

/** Each note's start and length in seconds, and its pitch. */
const SOUNDS = {
  step: [[0, 0.05, 330]],
  hit: [
    [0, 0.05, 330],
    [0.06, 0.12, 170],
  ],
  dice: [
    [0, 0.03, 760],
    [0.06, 0.03, 590],
    [0.13, 0.04, 680],
  ],
  turn: [[0, 0.2, 880]],
  warning: [
    [0, 0.12, 988],
    [0.2, 0.12, 988],
  ],
};
/** @type {Partial<Record<keyof typeof SOUNDS, number>>} */
const VIBRATIONS = { hit: 25, turn: 15, warning: 120 };

export const switches = { sound: true, vibration: true };
try {
  Object.assign(switches, JSON.parse(localStorage.getItem("sheshbesh") ?? "{}"));
} catch {
  // A frame may be refused storage.
}

/** @param {keyof typeof switches} name @param {boolean} isOn */
export function setSwitch(name, isOn) {
  switches[name] = isOn;
  try {
    localStorage.setItem("sheshbesh", JSON.stringify(switches));
  } catch {
    // The choice then lasts until the page is closed.
  }
}

/** A browser allows neither before the first tap. @type {AudioContext | undefined} */
let audio;
addEventListener("click", () => {
  audio ??= new AudioContext();
  audio.resume();
});

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  if (audio && switches.sound) {
    for (const [start, length, frequency] of SOUNDS[name]) {
      const at = audio.currentTime + start;
      const note = new OscillatorNode(audio, { type: "triangle", frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.18, at).exponentialRampToValueAtTime(0.001, at + length);
      note.connect(volume).connect(audio.destination);
      note.start(at);
      note.stop(at + length);
    }
  }
  const milliseconds = VIBRATIONS[name];
  if (audio && switches.vibration && milliseconds && !navigator.vibrate?.(milliseconds)) {
    tellTelegram("web_app_trigger_haptic_feedback", { type: "impact", impact_style: "light" });
  }
}
