/** The log, and the two other places where words appear: a refusal's toast, and a reply's card. */

/** @import { Line, Received, Text } from "./protocol.js" */
import { commandButton } from "./controls.js";
import { byId, h, returnFocus } from "./dom.js";
import { isPicture, styled } from "./styled.js";

const MOST_ENTRIES = 500;
const TOAST_MS = 7000;
const DRAWN_ELSEWHERE = ["summary", "review", "daily"];
const [log, toast, reply, toggle] = [byId("log"), byId("toast"), byId("reply"), byId("log-toggle")];
let follows = true; // the reader has not scrolled back
let isAdding = false; // so the end has moved, and the reader has not
let toastTimer = 0;
let lastWasClicked = false;
/** @type {Element | null} */
let replyOpener = null;

log.addEventListener("scroll", () => {
  if (!isAdding) follows = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
});
new ResizeObserver(scrollToTheEnd).observe(log);
toggle.addEventListener("click", () => openLog(toggle.ariaExpanded !== "true"));
addEventListener("keydown", (event) => event.key === "Escape" && closeReply());

/**
 * On a narrow screen the log shows two lines, unless it is open.
 * @param {boolean} isOpen
 */
export function openLog(isOpen) {
  toggle.ariaExpanded = String(isOpen);
  toggle.classList.remove("unread");
  byId("dock").classList.toggle("open", isOpen);
  follows = true;
}

export function scrollToTheEnd() {
  isAdding = false;
  if (follows) log.scrollTop = log.scrollHeight;
}

/**
 * @param {string} kinds
 * @param {Line[]} lines
 * @param {string} [kind] an event's
 */
function add(kinds, lines, kind) {
  const entry = h("div", { class: kinds, "data-kind": kind }, styled(lines));
  addToLog(entry);
  return entry;
}

/**
 * Notes that the reader has sent a line. Only one that was typed gets an entry, which is returned.
 * @param {string | null} typed
 */
export function noteSent(typed) {
  lastWasClicked = typed === null;
  follows = true;
  toast.replaceChildren();
  closeReply();
  return typed ? add("own", [[[`> ${typed}`, ""]]]) : null;
}

/** @param {Line[]} lines */
export function showToast(lines) {
  toast.replaceChildren(h("div", { class: "card" }, styled(lines)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
}

/** @param {string} words the page's own */
export function showError(words) {
  add("error", [[[words, ""]]]);
  showToast([[[words, ""]]]);
  scrollToTheEnd();
}

export function closeReply() {
  if (reply.hidden) return;
  returnFocus(reply, replyOpener);
  reply.hidden = true;
}

/**
 * Its options are buttons, in place of the lines that list them.
 * @param {Line[]} lines
 * @param {{ command: string, label: string }[]} options
 */
function showReply(lines, options = []) {
  const commands = options.map(({ command }) => command);
  const words = lines.filter(
    (line) => !(line[0]?.[0] === "- " && commands.includes(line[1]?.[0] ?? "")),
  );
  const buttons = options.map(({ command, label }) => commandButton(command, label));
  const chips = buttons.length > 0 && h("div", { class: "row chips" }, buttons);
  if (reply.hidden) replyOpener = document.activeElement;
  const close = h("button", { onclick: closeReply }, "Close");
  reply.replaceChildren(h("div", { tabindex: 0 }, styled(words), chips), close);
  reply.hidden = false;
  if (lastWasClicked) reply.focus();
}

/**
 * Puts something of the page's own at the end of the log.
 * @param {HTMLElement} element
 */
export function addToLog(element) {
  isAdding = true;
  log.append(element);
  if (log.childElementCount > MOST_ENTRIES) log.firstElementChild?.remove();
}

/**
 * The castle draws the room, so the log has all of it only after a typed command.
 * One who has been sent there is told why in its last line.
 * @param {Text} room
 * @param {boolean} isAnswer
 */
function logRoom({ lines, data, asked_for }, isAnswer) {
  /** @type {Line[]} */
  const inShort = [[[`${data?.name}`, "bold"]]];
  if (data?.greeting) inShort.push([[`${data.greeting}`, ""]]);
  if (isAnswer) add("", lastWasClicked ? inShort : lines);
  else if (asked_for) {
    add("", lines.slice(-1));
    showToast(lines.slice(-1));
  }
}

/**
 * @param {Received} received
 * @param {boolean} isAnswer whether a line of one's own awaits its answer
 */
export function logReceived(received, isAnswer) {
  switch (received.type) {
    case "text": {
      const { lines, topic = "" } = received;
      if (topic === "room") return logRoom(received, isAnswer);
      const needsRoom = lastWasClicked || lines.some(isPicture);
      const options = topic === "character" ? received.data?.options : [];
      if (received.asked_for && needsRoom && !DRAWN_ELSEWHERE.includes(topic))
        showReply(lines, Array.isArray(options) ? options : []);
      if (topic === "said" && toggle.ariaExpanded !== "true") toggle.classList.add("unread");
      add(topic !== "said" ? "" : received.data?.staff ? "said staff" : "said", lines);
      break;
    }
    case "event":
      add(`event ${received.flow}`, received.lines, received.kind);
      break;
    case "error":
      add("error", received.lines);
      showToast(received.lines);
      break;
    case "farewell":
      add("", received.lines);
      break;
    case "lineup":
    case "rewound": // the events are about to be told again
      for (const each of log.querySelectorAll(".event")) each.remove();
      if (received.type === "lineup") add("event", received.lines);
  }
}
