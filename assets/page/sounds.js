// The window's sounds, synthesised here because their files would outweigh the page.

import { _, memory } from "./dom.js";

const { AudioContext, GainNode, OscillatorNode } = globalThis;

const WOOD = [[1, 1], [2.45, 0.4], [4.1, 0.15]];
const GLASS = [[1, 1], [1.52, 0.6], [2.31, 0.35]];
const CHIME = [[1, 1], [2, 0.25], [3, 0.08]];
// A laptop plays little under 300 Hz, so a low pitch is carried by its harmonics.
const THUD = [[1, 0.2], [4, 0.55], [5, 0.35], [6, 0.2]];
const BUZZ = [[1, 0.15], [2, 0.55], [3, 0.3]];

function tune(beat, ...semitones) {
  return semitones.map((note, index) => [beat * index, 523.25 * 2 ** (note / 12), 0.16, CHIME]);
}

/** Each sound is some strikes: a moment, a pitch, a decay and its partials. */
const SOUNDS = {
  step: [[0, 330, 0.024, WOOD]],
  fall: [[0, 2600, 0.004, GLASS], [0.05, 2200, 0.004, GLASS], [0.42, 92, 0.05, THUD]],
  roll: [[0.28, 760, 0.012, WOOD]],
  push: [[0, 2100, 0.011, GLASS], [0, 150, 0.035, THUD]],
  ejection: [[0.14, 125, 0.07, THUD], [0.14, 1150, 0.014, GLASS], [0.28, 1150, 0.008, GLASS]],
  refusal: [[0, 196, 0.03, BUZZ], [0.1, 165, 0.04, BUZZ]],
  offer: tune(0.09, 7, 12),
  win: tune(0.11, 0, 4, 7, 12),
  loss: tune(0.2, -5, -9, -12),
  draw: tune(0.18, -5, -5),
};
const VOLUME = 0.12;

let context = null;
let muted = memory.get("muted") === "yes";

// A browser lets a page make a sound only once it has been touched.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => (context ??= new AudioContext()).resume().catch(() => {}));
}

export function isMuted() {
  return muted;
}

export function toggleSound() {
  muted = !muted;
  memory.set("muted", muted ? "yes" : "no");
}

/** Return a menu's entry for the sound. */
export function soundTool() {
  const label = muted ? _("Turn the sound on") : _("Turn the sound off");
  return { name: "sound", label, glyph: muted ? "volume-2" : "volume-x", run: toggleSound };
}

export function sound(name, milliseconds = 0) {
  if (muted || context?.state !== "running") return;
  for (const [moment, pitch, decay, partials] of SOUNDS[name]) {
    const start = context.currentTime + milliseconds / 1000 + moment;
    for (const [ratio, level] of partials) {
      const tone = new OscillatorNode(context, { frequency: pitch * ratio });
      const envelope = new GainNode(context, { gain: VOLUME * level });
      envelope.gain.setTargetAtTime(0, start, decay);
      tone.connect(envelope).connect(context.destination);
      tone.start(start);
      tone.stop(start + 7 * decay);
    }
  }
}
