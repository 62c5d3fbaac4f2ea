/** The prompt. Enter does its line as a command, and the Say button says it aloud. */

/** @import { View } from "./protocol.js" */
import { submit } from "./commands.js";
import { commandButton } from "./controls.js";
import { byId, h } from "./dom.js";
import { addToLog, noteSent, openLog, scrollToTheEnd } from "./log.js";

const MOST_HISTORY = 100;
const WITH_A_PASSWORD =
  /^(\s*`*(?:(?:login|register|delete)`*\s+\S+|(?:password|signin)`*)\s+)\S.*/i;
const [input, say] = [/** @type {HTMLInputElement} */ (byId("line")), byId("say")];
/** @type {string[]} */
const history = [];
let recalled = 0; // how far back in the history

/**
 * The command that says the line aloud, unless it is empty or holds a password.
 * @param {string} line
 */
function saying(line) {
  const words = line.replace(/^\s*say\b/i, "").trim();
  return words && !WITH_A_PASSWORD.test(line) ? `say ${words}` : null;
}

function updateSay() {
  const command = saying(input.value);
  if (command) say.dataset.command = command;
  else delete say.dataset.command;
}

/** @param {string} line */
async function sendTyped(line) {
  const shown = line.replace(WITH_A_PASSWORD, "$1");
  [input.value, recalled] = ["", 0];
  updateSay();
  if (shown.trim() && shown !== history.at(-1)) history.push(shown);
  if (history.length > MOST_HISTORY) history.shift();
  noteSent(/^say /i.test(line) ? "" : shown); // what is said comes back by itself
  const refusal = await submit(line);
  if (refusal?.reason === "offline") input.value ||= shown;
  else if (refusal?.reason === "not_understood" && !say.hidden) offerToSay(line);
}

/**
 * It is never said unasked, since it may be a password in the wrong place.
 * @param {string} line
 */
function offerToSay(line) {
  const command = saying(line);
  if (!command) return;
  const button = commandButton(command, "Say it aloud instead", { onclick: () => offer.remove() });
  const offer = h("div", {}, button);
  addToLog(offer);
  scrollToTheEnd();
}

/** @param {KeyboardEvent} event */
function recallTyped(event) {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  recalled = Math.min(Math.max(recalled + step, 0), history.length);
  input.value = history[history.length - recalled] ?? "";
  updateSay();
}

/** @returns {View} */
export function mountPrompt() {
  byId("command-line").addEventListener("submit", (event) => {
    event.preventDefault();
    sendTyped(input.value);
  });
  say.addEventListener("click", (event) => {
    const command = saying(input.value);
    if (!command) return; // its `data-fill` begins the line
    event.stopPropagation();
    sendTyped(command);
    input.focus();
  });
  input.addEventListener("input", updateSay);
  input.addEventListener("keydown", recallTyped);
  input.addEventListener("focus", () => {
    updateSay();
    openLog(true);
  });
  byId("main").addEventListener("click", (event) => {
    if (document.activeElement !== input && event.isTrusted) openLog(false);
  });
  return ({ welcome, scene: { you } }) => {
    input.maxLength = welcome.line_length;
    say.hidden = you.only_watches || you.must_log_in;
    input.placeholder = say.hidden ? "Type a command, or help" : "Talk, or type help";
  };
}
