/** The record: who asked what, and how each answered. */

/** @import { Components, Hunch, State } from "./case.js" */
import { seatColour } from "../../../web/static/controls.js";
import { h } from "../../../web/static/dom.js";
import { cardsOf, emblem } from "../../mystery/web/cards.js";

/**
 * @param {Components} components
 * @param {number} seat
 */
function player({ rivals }, seat, you = "You") {
  const name = rivals.find((rival) => rival.seat === seat)?.name ?? you;
  return h("b", { class: "case-player", "--seat": seatColour(seat) }, name);
}

/** @param {HTMLElement[]} items */
function listed(items) {
  return items.flatMap((item, at) => [at > 0 && (at < items.length - 1 ? ", " : " and "), item]);
}

/**
 * @param {Components} components
 * @param {Hunch} hunch
 */
function answers(components, { passed, shower, seen }) {
  if (!shower) return ["Nobody else had any."];
  const [card] = cardsOf(components, seen ? [seen] : []);
  const none = passed.map((seat, at) => player(components, seat, at ? "you" : "You"));
  return [
    ...listed(none),
    none.length > 0 && " had none. ",
    player(components, shower),
    card ? " showed you " : " showed one",
    card && h("b", {}, card.short),
    ".",
  ];
}

/**
 * One hunch, in sentences.
 * @param {Components} components
 * @param {string[]} hand
 * @param {Hunch} hunch
 */
export function clue(components, hand, hunch) {
  const cards = cardsOf(components, hunch.cards).map((card) => {
    const isYours = hand.includes(card.id);
    const look = { class: `case-chip mys-${card.kind} ${isYours ? "yours" : ""}` };
    const note = isYours && h("span", { class: "unseen" }, " (yours)");
    return h("span", look, emblem(card), card.short, note);
  });
  const asker = player(components, hunch.asker);
  return [asker, " asked about ", ...listed(cards), ". ", ...answers(components, hunch)];
}

/**
 * @param {Components} components
 * @param {State} state
 */
export function drawRecord(components, { record, hand }) {
  return record.map((hunch, at) =>
    h("li", { class: "case-clue" }, h("b", {}, `${at + 1}. `), clue(components, hand, hunch)),
  );
}
