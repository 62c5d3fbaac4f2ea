/** Sending commands: those that are typed at the prompt, and those of whatever is clicked. */

/** @import { Decision, Now } from "./protocol.js" */
import { send } from "./connection.js";
import { byId } from "./dom.js";
import { noteSent, openLog, showToast } from "./log.js";

const MOST_HISTORY = 100;
const WITH_A_PASSWORD = /^(\s*`*(?:(?:login|register|delete)`*\s+\S+|password`*)\s+)\S.*/i;
const QUITS = /^(quit|exit|logout)$/i;
const input = /** @type {HTMLInputElement} */ (byId("line"));
/** @type {Set<string>} */
const underWay = new Set();
/** @type {string[]} */
const history = [];
let recalled = 0; // how far back in the history
/** @type {Decision | null} */
let decision = null;
let lastLine = "";

/** Whether the last line asked to leave the castle. */
export function hasQuit() {
  return QUITS.test(lastLine.trim());
}

/**
 * Sends a command as a click does. A move names its decision, so that a late one changes nothing.
 * @param {string} command
 */
export async function run(command) {
  const isMove = decision?.legal.some(({ verb }) => verb === command.split(" ")[0]);
  const line = isMove ? `@${decision?.id} ${command}` : command;
  if (underWay.has(line)) return null; // a double tap
  underWay.add(line);
  noteSent(null);
  const refusal = await submit(line);
  underWay.delete(line);
  return refusal;
}

/** @param {string} line */
async function submit(line) {
  lastLine = line;
  const refusal = await send(line);
  if (refusal?.reason === "offline") showToast(refusal.lines);
  return refusal;
}

/** @param {Event} event */
function activate(event) {
  const target = /** @type {Element} */ (event.target).closest("[data-command], [data-fill]");
  if (!(target instanceof HTMLElement || target instanceof SVGElement)) return;
  if (target.matches("form [type=submit]")) return; // its form sends it
  const { command, fill } = target.dataset;
  if (command !== undefined) run(command);
  else {
    input.value = fill ?? "";
    input.focus();
  }
}

/** @param {KeyboardEvent} event */
function pressAsAButton(event) {
  const target = /** @type {Element} */ (event.target);
  if (["Enter", " "].includes(event.key) && target.matches("[role=button], [role=link]")) {
    event.preventDefault();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
}

/** @param {Event} event */
async function submitTyped(event) {
  event.preventDefault();
  const line = input.value;
  const shown = line.replace(WITH_A_PASSWORD, "$1");
  [input.value, recalled] = ["", 0];
  if (shown.trim() && shown !== history.at(-1)) history.push(shown);
  if (history.length > MOST_HISTORY) history.shift();
  noteSent(shown);
  if ((await submit(line))?.reason === "offline") input.value ||= shown;
}

/** @param {KeyboardEvent} event */
function recallTyped(event) {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  recalled = Math.min(Math.max(recalled + step, 0), history.length);
  input.value = history[history.length - recalled] ?? "";
}

/** Starts listening, and gives the view that keeps up with the open decision. */
export function mountCommands() {
  document.addEventListener("click", activate);
  document.addEventListener("keydown", pressAsAButton);
  byId("command-line").addEventListener("submit", submitTyped);
  input.addEventListener("keydown", recallTyped);
  input.addEventListener("focus", () => openLog(true));
  byId("main").addEventListener("click", (event) => {
    if (document.activeElement !== input && event.isTrusted) openLog(false);
  });
  return (/** @type {Now} */ now) => {
    decision = now.decision;
    input.maxLength = now.welcome.line_length;
  };
}
