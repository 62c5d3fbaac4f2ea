/** A case's screen: the record and the sheet, side by side or one above the other. */

/** @import { Now, View } from "../../../web/static/protocol.js" */
/** @import { Components, State, Verdict } from "./case.js" */
import { allows } from "../../../web/static/boards.js";
import { run } from "../../../web/static/commands.js";
import { commandButton } from "../../../web/static/controls.js";
import { openDialog } from "../../../web/static/dialogs.js";
import { h, redraw, returnFocus } from "../../../web/static/dom.js";
import { keep, recall } from "../../../web/static/memory.js";
import { waysToPractise } from "../../../web/static/practice.js";
import { cardFace, cardsOf } from "../../mystery/web/cards.js";
import { openAccusation } from "./accusing.js";
import { howToPlay } from "./guide.js";
import { drawRecord } from "./record.js";
import { drawSheet } from "./sheet.js";

export { howToPlay };

const CARD_STYLES = new URL("../../mystery/web/cards.css", import.meta.url).href;
document.head.append(h("link", { rel: "stylesheet", href: CARD_STYLES }));

/**
 * @param {Components} components
 * @param {string[]} ids
 */
function faces(components, ids) {
  return h(
    "div",
    { class: "case-faces" },
    cardsOf(components, ids).map((card) => cardFace(card)),
  );
}

/**
 * The guide, which stands in for a newcomer's first case until they have read it.
 * @param {Components} components
 * @param {Now} now
 */
function firstTime(components, now) {
  function close() {
    keep({ knowsTheCase: true });
    returnFocus(guide);
    guide.remove();
  }
  async function practise() {
    close();
    if (!(await run("leave"))) run("case 1");
  }
  const isEasiest = /** @type {State} */ (now.state).level === 1 && !now.scene.table?.is_daily;
  const guide = h(
    "div",
    { class: "case-first-time" },
    h(
      "section",
      { "aria-label": "How to play", tabindex: 0 },
      h("h2", {}, "How to play"),
      howToPlay(components),
    ),
    h(
      "div",
      { class: "options" },
      h("button", { class: "gold-button", onclick: close }, "Got it"),
      !isEasiest && h("button", { onclick: practise }, "Try an easy one first"),
    ),
  );
  return guide;
}

/**
 * @param {Components} components
 * @param {Verdict} verdict
 */
function drawVerdict(components, { solution, mistakes, steps }) {
  return [
    h("h2", {}, "The reasoning"),
    faces(components, solution),
    mistakes.map((words) => h("p", { class: "case-mistake" }, words)),
    h(
      "ol",
      {},
      steps.map((words) => h("li", {}, words)),
    ),
  ];
}

/**
 * @param {HTMLElement} root
 * @param {Components} components
 * @returns {View}
 */
export function mount(root, components) {
  const [advice, hand] = [h("p", { class: "case-advice" }), h("div")];
  const [record, verdict] = [
    h("ol", { class: "case-record" }),
    h("div", { class: "case-verdict" }),
  ];
  const [sheet, actions] = [h("div", { class: "case-sheet" }), h("div", { class: "case-actions" })];
  const help = h(
    "summary",
    {},
    h("b", {}, "Your sheet. "),
    "Tap a card to cross it off, twice to pick it. Tap a box: ✕ lacks it, ✓ has it.",
  );
  const file = h("section", { "aria-label": "The clues", tabindex: 0 }, advice, record, hand);
  const folder = h("details", { open: true }, help, sheet);
  const desk = h("section", { "aria-label": "Your sheet", tabindex: 0 }, verdict, folder);
  const whole = h("div", { class: "case" }, file, desk, actions);
  root.append(whole);
  /** @type {State} */
  let state;

  function waysToDecide() {
    const onclick = () => openAccusation(root, components, state);
    const explain = () => openDialog("How to play", howToPlay(components));
    return [
      h("button", { onclick: explain }, "Help"),
      h("button", { class: "gold-button", onclick }, "Accuse"),
      commandButton("pass", "Give up"),
    ];
  }

  return (now) => {
    state = /** @type {State} */ (now.state);
    const [isOpen, isDone] = [allows(now.decision, "accuse"), state.over && !state.replay];
    const guide = whole.querySelector(".case-first-time");
    if (state.over) guide?.remove();
    else if (isOpen && !guide && !recall().knowsTheCase) whole.prepend(firstTime(components, now));
    advice.textContent = `Tip: ${state.advice}`;
    redraw(hand, state.hand, () => [h("h2", {}, "Your own cards"), faces(components, state.hand)]);
    redraw(record, state.record, () => drawRecord(components, state));
    redraw(sheet, [state.hand, state.marks], () => drawSheet(components, state));
    redraw(verdict, state.verdict, () => {
      desk.scrollTo(0, 0);
      return state.verdict && drawVerdict(components, state.verdict).flat();
    });
    redraw(actions, [isOpen, isDone], () =>
      isOpen ? waysToDecide() : isDone && waysToPractise(now),
    );
  };
}

/**
 * @param {Partial<Verdict>} summary
 * @param {Components} components
 */
export function summaryPictures({ solution }, components) {
  return solution ? { whole: faces(components, solution) } : {};
}
