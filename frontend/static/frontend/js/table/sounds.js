// The table's sounds and vibration. Each sound is made on the spot from filtered noise and sine waves.

import { isFoundation, STOCK } from "./piles.js";
import { settings } from "./settings.js";

/**
 * @import {Piles} from "./types.js"
 * @typedef {"place" | "draw" | "turn" | "home" | "refuse" | "win"} Sound
 */

const VOLUME = 0.22;
/** An idle audio device drains a battery. */
const IDLE_MS = 20_000;
/** Semitones of the major pentatonic scale, in which any run of notes sounds well. */
const SCALE = [0, 2, 4, 7, 9];
const LOWEST_HZ = 392;

/** @type {Partial<Record<Sound, number[]>>} Milliseconds on, off, on and so on. */
const VIBRATIONS = { place: [8], draw: [6], home: [14], refuse: [18, 60, 18], win: [20, 80, 20, 80, 60] };

/** @type {Record<Sound, (audio: AudioContext, step: number) => void>} */
const SOUNDS = {
  place: (audio) => {
    rustle(audio, { hertz: 1500, seconds: 0.07, level: 1 });
    tone(audio, { hertz: 170, seconds: 0.06, level: 0.5 });
  },
  draw: (audio) => rustle(audio, { hertz: 2800, seconds: 0.13, level: 0.7 }),
  turn: (audio) => rustle(audio, { hertz: 4200, seconds: 0.05, level: 0.45, after: 0.08 }),
  home: (audio, step) => {
    rustle(audio, { hertz: 1800, seconds: 0.05, level: 0.6 });
    tone(audio, { hertz: note(step), seconds: 0.35, level: 0.35 });
  },
  refuse: (audio) => {
    for (const after of [0, 0.09]) tone(audio, { hertz: 210 - after * 400, seconds: 0.08, level: 0.55, after });
  },
  win: (audio) => {
    for (const [at, step] of [0, 2, 3, 5, 7, 10].entries()) {
      tone(audio, { hertz: note(step), seconds: 0.9, level: 0.3, after: 0.35 + at * 0.11 });
    }
  },
};

/** @type {AudioContext | undefined} */
let device;
let idle = 0;

/** @param {number} step up the scale */
const note = (step) => LOWEST_HZ * 2 ** (Math.floor(step / SCALE.length) + SCALE[step % SCALE.length] / 12);

/**
 * @param {Sound} sound
 * @param {number} [step] how far up the scale a card that goes home rings
 */
export function play(sound, step = 0) {
  // A browser allows neither before the first tap or key.
  if (document.hidden || navigator.userActivation?.hasBeenActive === false) return;
  if (settings.vibration && VIBRATIONS[sound]) navigator.vibrate?.(VIBRATIONS[sound]);
  if (!settings.sound || !globalThis.AudioContext) return;
  // Opening the audio device is slow, so the cards set off first.
  setTimeout(() => {
    device ??= new AudioContext();
    // It fails on a machine with no speaker, which is no fault.
    device.resume().catch(() => {});
    SOUNDS[sound](device, step);
    clearTimeout(idle);
    idle = setTimeout(() => device?.suspend().catch(() => {}), IDLE_MS);
  });
}

/**
 * Sounds whatever has happened to the cards.
 * @param {Piles} before
 * @param {Piles} after
 */
export function playChange(before, after) {
  const piles = Object.keys(after);
  const changed = piles.filter((pile) => before[pile].length !== after[pile].length);
  const home = changed.find((pile) => isFoundation(pile) && after[pile].length > before[pile].length);
  if (home) play("home", after[home].length - 1);
  else if (changed.length) play(changed.includes(STOCK) ? "draw" : "place");
  else if (piles.some((pile) => before[pile].at(-1) !== after[pile].at(-1))) play("turn");
}

/** @typedef {{hertz: number, seconds: number, level: number, after?: number}} Voice */

/**
 * @param {AudioContext} audio
 * @param {Voice} voice
 */
function tone(audio, voice) {
  const wave = new OscillatorNode(audio, { frequency: voice.hertz });
  strike(audio, wave, wave, voice);
}

/**
 * Card on card.
 * @param {AudioContext} audio
 * @param {Voice} voice
 */
function rustle(audio, voice) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * voice.seconds), audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(audio, { buffer });
  // No two cards sound quite alike.
  const frequency = voice.hertz * (0.9 + Math.random() * 0.2);
  strike(audio, noise, noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency })), voice);
}

/**
 * Plays a source, rising quickly and dying away.
 * @param {AudioContext} audio
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output the source, or the last of its filters
 * @param {Voice} voice
 */
function strike(audio, source, output, { seconds, level, after = 0 }) {
  const [start, loudness] = [audio.currentTime + after, new GainNode(audio, { gain: 0 })];
  loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(level * VOLUME, start + 0.006);
  loudness.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(loudness).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}
