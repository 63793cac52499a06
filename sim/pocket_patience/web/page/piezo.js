// The piezo: one square wave that never stops, and a volume that is mostly nothing.

/** @import { Span } from "./messages.ts" */

const LEAD_S = 0.03; // tones arrive a frame at a time: starting this late keeps their lengths true
const MOST_LAG_S = 1;
const FADE_S = 0.0005; // so that a tone never clicks
const PEAK = 0.25;

/** @type {{ audio: AudioContext, wave: OscillatorNode, volume: GainNode } | undefined} */
let piezo;
let endsAt = 0;

// A browser allows sound only once the player has done something.
function wake() {
  if (!piezo && globalThis.AudioContext) {
    const audio = new AudioContext();
    const wave = new OscillatorNode(audio, { type: "square" });
    const volume = new GainNode(audio, { gain: 0 });
    wave.connect(volume).connect(audio.destination);
    wave.start();
    piezo = { audio, wave, volume };
  }
  piezo?.audio.resume();
}
for (const event of ["pointerup", "touchend", "keydown"]) addEventListener(event, wake, true);

/** The last span goes on until the next. @param {Span[]} spans */
export function play(spans) {
  if (!piezo) return;
  const { audio, wave, volume } = piezo;
  for (const [hz, loudness, ms] of spans) {
    const idle = endsAt <= audio.currentTime;
    const late = endsAt > audio.currentTime + MOST_LAG_S;
    if (idle) endsAt = audio.currentTime + (hz ? LEAD_S : 0);
    if (hz) wave.frequency.setValueAtTime(hz, endsAt);
    volume.gain.setTargetAtTime(late ? 0 : PEAK * loudness, endsAt, FADE_S);
    if (!late && (hz || !idle)) endsAt += ms / 1000;
  }
}

/** Until the next touch or key. It spares the battery, and ends a note that was left sounding. */
export function hush() {
  play([[0, 0, 0]]);
  piezo?.audio.suspend();
}
