/** The record: who asked what, and how each answered. */

/** @import { Components, Hunch, State } from "./case.js" */
import { seatColour } from "../../../web/static/controls.js";
import { h } from "../../../web/static/dom.js";
import { cardsOf, emblem } from "../../mystery/web/cards.js";

/**
 * @param {Components} components
 * @param {number} seat
 */
function player({ rivals }, seat) {
  const name = rivals.find((rival) => rival.seat === seat)?.name ?? "You";
  return h("b", { class: "case-player", "--seat": seatColour(seat) }, name);
}

/**
 * @param {Components} components
 * @param {Hunch} hunch
 */
function answers(components, { passed, shower, seen }) {
  const [card] = cardsOf(components, seen ? [seen] : []);
  const none = passed.map((seat) => [player(components, seat), " "]);
  return [
    none.length > 0 && h("span", {}, none, "had none."),
    shower &&
      h(
        "span",
        {},
        player(components, shower),
        " showed ",
        card ? "you " : "one.",
        card && h("b", {}, `${card.short}.`),
      ),
  ];
}

/**
 * @param {Components} components
 * @param {State} state
 */
export function drawRecord(components, { record, hand }) {
  return record.map((hunch, at) => {
    const cards = cardsOf(components, hunch.cards).map((card) => {
      const isYours = hand.includes(card.id);
      const look = isYours ? "yours" : card.id === hunch.seen ? "seen" : "";
      const note = isYours && h("span", { class: "unseen" }, " (yours)");
      return h(
        "span",
        { class: `case-chip mys-${card.kind} ${look}` },
        emblem(card),
        card.short,
        note,
      );
    });
    return h(
      "li",
      {},
      h(
        "p",
        { class: "case-asker" },
        h("b", {}, `${at + 1}.`),
        player(components, hunch.asker),
        h("span", { class: "unseen" }, " asked about"),
      ),
      h("p", { class: "case-chips" }, cards),
      h("p", { class: "case-answers" }, answers(components, hunch)),
    );
  });
}
