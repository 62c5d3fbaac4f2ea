/** A case's screen: the record and the sheet, side by side or one above the other. */

/** @import { View } from "../../../web/static/protocol.js" */
/** @import { Components, State, Verdict } from "./case.js" */
import { allows } from "../../../web/static/boards.js";
import { commandButton } from "../../../web/static/controls.js";
import { h, redraw } from "../../../web/static/dom.js";
import { cardFace, cardsOf } from "../../mystery/web/cards.js";
import { openAccusation } from "./accusing.js";
import { drawRecord } from "./record.js";
import { drawSheet } from "./sheet.js";

const HARDEST = 7;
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
 * @param {Components} components
 * @param {State} state
 */
function drawBriefing(components, { level, advice, hand }) {
  return [
    h("h2", {}, `What is under the trapdoor? `, h("small", {}, `Level ${level}`)),
    h("p", {}, advice),
    h(
      "details",
      {},
      h("summary", {}, "The facts, and your hand"),
      h(
        "p",
        {},
        components.facts,
        " Each line of the record has who asked, the four cards, and the answers. Your own cards are grey there, and are not on your sheet.",
      ),
      faces(components, hand),
    ),
  ];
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
  const briefing = h("header", { class: "case-briefing" });
  const [record, verdict] = [
    h("ol", { class: "case-record" }),
    h("div", { class: "case-verdict" }),
  ];
  const [sheet, actions] = [h("div", { class: "case-sheet" }), h("div", { class: "case-actions" })];
  const help = h(
    "p",
    { class: "faint" },
    "Tap a card to cross it off, and again to pick it. Tap a box: ✕ lacks it, ✓ has it.",
  );
  const file = h("section", { "aria-label": "The record", tabindex: 0 }, briefing, record);
  const desk = h("section", { "aria-label": "Your sheet", tabindex: 0 }, verdict, sheet, help);
  root.append(h("div", { class: "case" }, file, desk, actions));
  /** @type {State} */
  let state;

  function waysToDecide() {
    const onclick = () => openAccusation(root, components, state);
    return [
      h("button", { class: "gold-button", onclick }, "Accuse"),
      commandButton("pass", "Give up"),
    ];
  }

  function otherCases() {
    return [
      commandButton(`case ${state.level}`, "Another case"),
      state.level < HARDEST && commandButton(`case ${state.level + 1}`, "A harder one"),
    ];
  }

  return (now) => {
    state = /** @type {State} */ (now.state);
    const [isOpen, isDone] = [allows(now.decision, "accuse"), state.over && !state.replay];
    redraw(briefing, state.hand, () => drawBriefing(components, state));
    redraw(record, state.record, () => drawRecord(components, state));
    redraw(sheet, [state.hand, state.marks], () => drawSheet(components, state));
    redraw(verdict, state.verdict, () => {
      desk.scrollTo(0, 0);
      return state.verdict && drawVerdict(components, state.verdict).flat();
    });
    redraw(actions, [isOpen, isDone], () => (isOpen ? waysToDecide() : isDone && otherCases()));
  };
}

/**
 * @param {Partial<Verdict>} summary
 * @param {Components} components
 */
export function summaryPictures({ solution }, components) {
  return solution ? { whole: faces(components, solution) } : {};
}
