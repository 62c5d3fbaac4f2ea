/**
 * The prompt. Enter does its line as a command, and the Say button says it aloud.
 * A line that is for one person, or is plainly a command, has no Say button: it has only Send.
 * Under safe talk a Talk button, which offers the set phrases, takes the place of Say.
 */

/** @import { Now, Prompt, View } from "./protocol.js" */
import { submit } from "./commands.js";
import { send } from "./connection.js";
import { commandButton } from "./controls.js";
import { byId, h } from "./dom.js";
import { icon } from "./icons.js";
import { addToLog, logReceived, noteSent, openLog, scrollToTheEnd, showError } from "./log.js";
import { openPhrases, whom } from "./safe_talk.js";

const MOST_HISTORY = 100;
const WITH_A_PASSWORD =
  /((?:^|;)\s*[`/+]*(?:(?:log ?in|register|delete|connect|create)`*\s+\S+|(?:password|signin)`*|invitation(?=\s+\S+\s*$))\s+)\S.*/i;
const LEADS_TO_A_PASSWORD = /(^|;)\s*[`/+]*(log ?in|register|delete|connect|create|password)\b/i;
const A_WHOLE_LOGIN = /^\s*`*((login|register)`*\s+\S+|signin`*)\s+\S+\s*$/i;
const TALK = /^\s*(say|chat|shout|team|emote|reply|(tell|whisper|page|owl)\s+\S+)\s+/i;
const NEVER_SAID =
  /^\s*`*((tell|whisper|reply|team|chat|shout|emote|report|(un)?ignore|resume)`*(\s|$)|[/@]|r\s|(msg|pm|dm|t|w|page|owl)\s+\S|['"]|[:;][a-z]{2}|afk\b|help(\s+\S+)?\s*$)/i;
const [input, say] = [/** @type {HTMLInputElement} */ (byId("line")), byId("say")];
const [sender, chip, picker] = [byId("send"), byId("addressee"), byId("phrases")];
/** @type {Now | undefined} */
let latest;
let addressee = ""; // whom the words are for, as the command that reaches them
let wasFilled = false; // the page began the line, so it is a command
let canSpeak = true;
/** @type {string[]} */
let history = [];
let recalled = 0; // how far back in the history
let expectsAPassword = false; // a login is under way or was refused, so one may be typed alone
let lastAsked = "";

/**
 * The command that says the line aloud, unless it is empty.
 * @param {string} line
 */
function saying(line) {
  const words = line.replace(/^\s*say\b/i, "").trim();
  return words ? `say ${words}` : null;
}

/** @param {string} line */
function talksOfAPassword(line) {
  return TALK.test(line) && A_WHOLE_LOGIN.test(line.replace(TALK, ""));
}

function updateControls() {
  wasFilled &&= input.value.trim() !== "";
  const isForTheServer = wasFilled || expectsAPassword || NEVER_SAID.test(input.value);
  say.hidden = !canSpeak || !picker.hidden || Boolean(addressee) || isForTheServer;
  sender.textContent = say.hidden ? "Send" : "Do";
  sender.classList.toggle("primary", Boolean(say.hidden && picker.hidden));
  const usual = canSpeak && picker.hidden ? "Talk, or type help" : "Type a command, or help";
  input.placeholder = addressee ? `Only ${whom(addressee)} sees it` : usual;
  const command = !say.hidden && saying(input.value);
  if (command && !talksOfAPassword(command)) say.dataset.command = command;
  else delete say.dataset.command;
}

/**
 * Puts a command, or its beginning, at the prompt. `tell NAME` or `team` is shown as a chip.
 * @param {string} line
 */
function fill(line) {
  const [, to = "", words = line] = line.match(/^(tell \S+|team) (.*)/) ?? [];
  [addressee, input.value, wasFilled] = [to, words, true];
  chip.hidden = !to;
  chip.firstElementChild?.replaceChildren(`To ${whom(to)}`, icon("close"));
  updateControls();
}

/** @param {string} to the command that reaches whom it is for, if anyone */
function pickAPhrase(to) {
  const safeTalk = latest?.scene.you.safe_talk;
  if (latest && safeTalk) openPhrases(latest, safeTalk, to);
}

/** @param {Event} event */
function fillFromAClick({ target }) {
  const line = /** @type {Element} */ (target).closest("[data-fill]")?.getAttribute("data-fill");
  if (typeof line !== "string") return;
  const to = line.match(/^(tell \S+|team) $/)?.[1];
  if (to && !picker.hidden) return pickAPhrase(to);
  fill(line);
  input.focus();
}

/** @param {Event} event */
function sendTheLine(event) {
  event.preventDefault();
  // While a question is open, the server would take a lone letter for the start of an answer.
  if (!addressee) sendTyped(input.value.replace(/^\s*r(?=\s+\S)/i, "reply"));
  else if (input.value.trim()) sendTyped(`${addressee} ${input.value}`);
}

/** @param {string} line */
async function sendTyped(line) {
  [input.value, recalled] = ["", 0];
  updateControls();
  if (talksOfAPassword(line)) {
    return showError("That may hold a password, so it was not sent. Use the menu to log in.");
  }
  const isGuarded = expectsAPassword && !LEADS_TO_A_PASSWORD.test(line);
  const shown = isGuarded ? "" : line.replace(WITH_A_PASSWORD, "$1");
  const forget = note(shown);
  expectsAPassword = LEADS_TO_A_PASSWORD.test(line);
  const refusal = await (isGuarded ? submitGuarded(line) : submit(line));
  expectsAPassword = Boolean(refusal) && (isGuarded || LEADS_TO_A_PASSWORD.test(line));
  updateControls();
  if (refusal?.reason === "offline" && !input.value) fill(shown);
  else if (["may_be_password", "misspelt"].includes(refusal?.cause ?? "")) forget();
  else if (refusal?.cause === "no_command" && shown === line && canSpeak && picker.hidden)
    offerToSay(line);
}

/**
 * Puts a line in the history and the log, and gives a function that takes it out again.
 * @param {string} line
 */
function note(line) {
  if (line.trim() && line !== history.at(-1)) history.push(line);
  if (history.length > MOST_HISTORY) history.shift();
  const echo = noteSent(/^say /i.test(line) ? "" : line); // what is said comes back by itself
  return () => {
    echo?.remove();
    history = history.filter((each) => each !== line);
  };
}

/**
 * Sends what may be a password, without showing a refusal that would quote it.
 * @param {string} line
 */
async function submitGuarded(line) {
  const refusal = await send(line, { quiet: true, replied: (text) => logReceived(text, true) });
  if (refusal?.reason === "not_understood") {
    showError("That was not understood. It is hidden, in case it was a password.");
  } else if (refusal) logReceived(refusal, true);
  scrollToTheEnd();
  return refusal;
}

/**
 * It is never said unasked, since it may be a password in the wrong place.
 * @param {string} line
 */
function offerToSay(line) {
  const command = saying(line);
  if (!command || NEVER_SAID.test(line)) return;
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
  fill(history[history.length - recalled] ?? "");
}

/**
 * On a phone an open log would cover part of what is newly asked.
 * @param {Prompt | null} prompt
 */
function foldTheLogFor(prompt) {
  const asked = prompt ? `${prompt.decision} ${prompt.question}` : "";
  const isWriting = document.activeElement === input || input.value !== "";
  const canFold = byId("log-toggle").ariaExpanded === "true" && byId("log-toggle").offsetParent;
  if (asked && asked !== lastAsked && canFold && !isWriting) openLog(false);
  lastAsked = asked;
}

/** @returns {View} */
export function mountPrompt() {
  byId("command-line").addEventListener("submit", sendTheLine);
  document.addEventListener("click", fillFromAClick);
  chip.firstElementChild?.addEventListener("click", () => {
    fill(""); // words that were meant for one person go too
    input.focus();
  });
  say.addEventListener("click", (event) => {
    const command = saying(input.value);
    if (!command) return; // its `data-fill` begins the line
    event.stopPropagation();
    sendTyped(command);
    input.focus();
  });
  picker.addEventListener("click", () => pickAPhrase(addressee));
  input.addEventListener("input", updateControls);
  input.addEventListener("keydown", recallTyped);
  input.addEventListener("focus", () => openLog(true));
  byId("main").addEventListener("click", (event) => {
    if (document.activeElement !== input && event.isTrusted) openLog(false);
  });
  return (now) => {
    const { welcome, prompt } = now;
    const { you } = now.scene;
    latest = now;
    foldTheLogFor(prompt);
    input.maxLength = welcome.line_length;
    canSpeak = !(you.only_watches || you.must_log_in);
    picker.hidden = !(canSpeak && you.safe_talk);
    updateControls();
  };
}
