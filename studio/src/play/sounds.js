// Quiet sounds, made of a few soft notes. Someone who has asked for less motion gets none until they switch them on.

import { find, isCalm, on } from "../dom.js";
import { prefer, recall } from "../storage.js";

const LOUDNESS = 0.05;
/** Each sound's notes, in semitones from concert A, and the seconds for each. @type {Record<string, [number[], number]>} */
const SOUNDS = {
  throw: [[-14, -9, -12], 0.045],
  step: [[3], 0.04],
  up: [[-2, 2, 5, 10], 0.08],
  down: [[5, 1, -3, -9], 0.09],
  right: [[7, 12], 0.12],
  wrong: [[-7, -10], 0.15],
  win: [[3, 7, 10, 15, 10, 15], 0.14],
};

/** @type {AudioContext | undefined} */
let context;

const isOn = () => recall("sound") ?? !isCalm();

export function offerSounds() {
  const mark = () => (find("sound", HTMLElement).ariaChecked = String(isOn()));
  on("sound", "click", () => (prefer("sound", !isOn()), mark(), sound("right")));
  mark();
}

/** @param {string} name */
export function sound(name) {
  // A browser allows none before the first click.
  if (!isOn() || document.hidden || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  if (context.state === "suspended") context.resume();
  const [notes, length] = SOUNDS[name];
  for (const [index, note] of notes.entries()) {
    const begins = context.currentTime + index * length;
    const tone = new OscillatorNode(context, { type: "triangle", frequency: 440 * 2 ** (note / 12) });
    const fading = new GainNode(context, { gain: LOUDNESS });
    fading.gain.setTargetAtTime(0, begins, length / 2);
    tone.connect(fading).connect(context.destination);
    tone.start(begins);
    tone.stop(begins + 3 * length);
  }
}
