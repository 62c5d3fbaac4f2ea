/** Saying that it is one's turn: in the tab's title, to a screen reader, and by a chime. */

/** @import { Now, View } from "./protocol.js" */
import { sentence } from "./controls.js";
import { h } from "./dom.js";
import { recall } from "./memory.js";

const NOTES = [659, 988]; // Hz
/** @type {AudioContext | undefined} */
let audio;

/** A browser lets sound start only during a click or a key's press. */
export function allowSound() {
  if (!recall().sound) return;
  audio ??= new AudioContext();
  audio.resume();
}

export function chime() {
  if (!(audio && recall().sound)) return;
  for (const [index, frequency] of NOTES.entries()) {
    const start = audio.currentTime + index * 0.13;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.18, start).exponentialRampToValueAtTime(0.001, start + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  }
}

/** @param {Now} now */
function title({ scene: { table }, state, castle, decision }) {
  if (decision) return `● ${state?.status}`;
  return state?.status ?? (table ? `Table ${table.id}` : castle?.room.name);
}

/** @returns {View} */
export function mountAttention() {
  const announcer = h("p", { class: "unseen", role: "status" });
  document.getElementById("main")?.append(announcer);
  for (const type of ["click", "keydown"]) addEventListener(type, allowSound, { capture: true });
  let chimedFor = "";
  let asked = "";
  return (now) => {
    const { prompt, state, decision } = now;
    document.title = [title(now), now.welcome.name].filter(Boolean).join(" · ");
    const asking = prompt ? `${prompt.decision} ${prompt.question}` : "";
    if (asking !== asked) announcer.textContent = prompt ? sentence(prompt.question) : "";
    asked = asking;
    const turn = `${state?.table} ${state?.round} ${state?.turn}`;
    if (decision && turn !== chimedFor) {
      chimedFor = turn;
      chime();
    }
  };
}
