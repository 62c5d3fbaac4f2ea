/** Sending the command of whatever is clicked. If it is refused, that element is sent `refused`. */

/** @import { Decision, Now } from "./protocol.js" */
import { send } from "./connection.js";
import { h } from "./dom.js";
import { noteSent, showToast } from "./log.js";

const SETTLING_MS = 350;
/** @type {Set<string>} */
const underWay = new Set();
/** @type {Decision | null} */
let decision = null;
let asked = ""; // what the buttons answer
/** @type {PointerEvent | null} */
let press = null; // the last, unless a key has been pressed since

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
  const before = asked;
  const refusal = await submit(line);
  underWay.delete(line);
  if (press && asked !== before) catchASecondTap(press);
  return refusal;
}

/** @param {string} line */
export async function submit(line) {
  const refusal = await send(line);
  if (refusal?.reason === "offline") showToast(refusal.lines);
  return refusal;
}

/**
 * Covers a spot for a moment, since another move's button may have come under the finger.
 * @param {PointerEvent} spot
 */
function catchASecondTap({ x, y }) {
  const shield = h("div", { class: "tap-shield", "--x": `${x}px`, "--y": `${y}px` });
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays
  (document.querySelector("dialog[open]") ?? document.body).append(shield);
  setTimeout(() => shield.remove(), SETTLING_MS);
}

/** @param {Event} event */
async function activate(event) {
  const target = /** @type {Element} */ (event.target).closest("[data-command]");
  if (!(target instanceof HTMLElement || target instanceof SVGElement)) return;
  if (target.matches("form [type=submit]")) return; // its form sends it
  const refusal = await run(target.dataset.command ?? "");
  if (refusal?.reason === "illegal") target.dispatchEvent(new Event("refused"));
}

/** @param {KeyboardEvent} event */
function pressAsAButton(event) {
  const target = /** @type {Element} */ (event.target);
  if (["Enter", " "].includes(event.key) && target.matches("[role=button], [role=link]")) {
    event.preventDefault();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
}

/** Starts listening, and gives the view that keeps up with the open decision. */
export function mountCommands() {
  /** @param {Event} event */
  function notePress(event) {
    press = event instanceof PointerEvent ? event : null;
  }
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, notePress, { capture: true });
  document.addEventListener("click", activate);
  document.addEventListener("keydown", pressAsAButton);
  return (/** @type {Now} */ now) => {
    decision = now.decision;
    asked = `${now.prompt?.decision} ${now.prompt?.kind}`;
  };
}
