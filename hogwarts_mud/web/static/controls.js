/** Controls that every board can use. */

/** @import { Now, Prompt } from "./protocol.js" */
import { run } from "./commands.js";
import { h } from "./dom.js";

const URGENT_SECONDS = 10;

/**
 * @param {string} command
 * @param {import("./dom.js").Child} label
 * @param {import("./dom.js").Attributes} attributes
 */
export function commandButton(command, label, attributes = {}) {
  return h("button", { type: "button", "data-command": command, ...attributes }, label);
}

/**
 * A sentence of the server's, without the backticks that mark its commands.
 * @param {string} text
 */
export function sentence(text) {
  const bare = text.replaceAll("`", "");
  return bare.charAt(0).toUpperCase() + bare.slice(1);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {Prompt["options"]} options */
export function optionButtons(options) {
  const buttons = options
    .filter(({ command }) => command)
    .map(({ command, label }) => commandButton(command, sentence(label || command)));
  return h("div", { class: "options" }, buttons);
}

/**
 * A field whose words are sent after the verb.
 * @param {string} verb
 * @param {string} label
 * @param {string} action the button's
 */
export function freeText(verb, label, action) {
  const button = h("button", { type: "submit", class: "primary", "data-command": verb }, action);
  const input = h("input", {
    "aria-label": label,
    "data-key": `words ${verb}`,
    placeholder: label,
    required: true,
    autocomplete: "off",
    enterkeyhint: "send",
    oninput: () => button.setAttribute("data-command", `${verb} ${input.value}`),
  });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    run(`${verb} ${input.value}`);
  }
  return h("form", { class: "free-text", onsubmit }, input, button);
}

/**
 * The time that is left, which counts down for as long as it is on the page.
 * @param {Now["deadline"]} deadline
 */
export function clock(deadline) {
  if (deadline === null) return null;
  const face = h("span", { class: "clock", role: "timer" });
  const tick = () => {
    const left = Math.max(0, deadline - Date.now());
    const seconds = Math.ceil(left / 1000);
    face.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    face.style.setProperty("--seconds", `${seconds}`);
    face.classList.toggle("urgent", seconds <= URGENT_SECONDS);
    if (left) setTimeout(() => face.isConnected && tick(), left % 1000 || 1000);
  };
  tick();
  return face;
}

/** @param {number} seat */
export function seatColour(seat) {
  return `var(--seat-${((seat - 1) % 6) + 1})`;
}

/**
 * The seat's number on its colour, to go beside its name.
 * @param {number} seat
 */
export function seatBadge(seat) {
  return h("span", { class: "seat-badge", "--seat": seatColour(seat), "aria-hidden": true }, seat);
}
