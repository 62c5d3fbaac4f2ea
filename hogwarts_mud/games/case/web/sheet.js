/** The player's sheet, on which a tap changes a mark, and the accusation that it adds up to. */

/** @import { Card } from "../../mystery/web/mystery.js" */
/** @import { Components, State } from "./case.js" */
import { seatColour } from "../../../web/static/controls.js";
import { h } from "../../../web/static/dom.js";
import { emblem, pilesOf } from "../../mystery/web/cards.js";

/** @type {Record<string, {sign: string, next: string}>} */
const CELLS = {
  "": { sign: "", next: "lacks" },
  lacks: { sign: "✕", next: "has" },
  has: { sign: "✓", next: "maybe" },
  maybe: { sign: "?", next: "clear" },
};
/** @type {Record<string, string>} */
const NEXT_ON_A_CARD = { "": "no", no: "yes" };
/** @type {Record<string, string>} */
const SAID = { no: "crossed off", yes: "your pick", "": "not marked" };

/**
 * "yes", "no" or "". A card that someone is marked as having is crossed off.
 * @param {Components} components
 * @param {State} state
 * @param {Card} card
 */
function standing({ rivals }, { marks }, { id }) {
  if (marks[id] === "yes") return "yes";
  return marks[id] === "no" || rivals.some(({ seat }) => marks[`${id}:${seat}`] === "has")
    ? "no"
    : "";
}

/**
 * Each pile, without the cards in the hand.
 * @param {Components} components
 * @param {State} state
 */
export function suspects(components, state) {
  return pilesOf(components).map((pile) => ({
    ...pile,
    cards: pile.cards.filter(({ id }) => !state.hand.includes(id)),
  }));
}

/**
 * The one of these cards that the player has picked, or else has not crossed off.
 * @param {Components} components
 * @param {State} state
 * @param {Card[]} cards
 */
export function favourite(components, state, cards) {
  const marked = ["yes", ""].map((mark) =>
    cards.filter((card) => standing(components, state, card) === mark),
  );
  const found = marked.find((each) => each.length);
  return found?.length === 1 ? found[0] : undefined;
}

/**
 * @param {Components} components
 * @param {State} state
 * @param {Card} card
 */
function row(components, state, card) {
  const [mark, disabled] = [standing(components, state, card), Boolean(state.replay)];
  const name = h(
    "button",
    {
      class: `case-name ${mark}`,
      disabled,
      "data-key": card.id,
      "data-command": `mark ${card.id} ${NEXT_ON_A_CARD[state.marks[card.id] ?? ""] ?? ""}`.trim(),
      "aria-label": `${card.short}: ${SAID[mark]}`,
    },
    emblem(card),
    card.short,
  );
  const cells = components.rivals.map(({ seat, name }) => {
    const value = state.marks[`${card.id}:${seat}`] ?? "";
    const attributes = {
      class: `case-cell ${value}`,
      disabled,
      "data-key": `${card.id}:${seat}`,
      "data-command": `mark ${card.id} ${name.toLowerCase()} ${CELLS[value]?.next}`,
      "aria-label": `${name}, ${card.short}: ${value || SAID[""]}`,
    };
    return h("button", attributes, CELLS[value]?.sign);
  });
  return [name, ...cells];
}

/**
 * @param {Components} components
 * @param {State} state
 */
export function drawSheet(components, state) {
  return suspects(components, state).map(({ kind, title, cards }) =>
    h(
      "div",
      { class: `case-pile mys-${kind}` },
      h("h3", {}, title),
      components.rivals.map(({ seat, name }) =>
        h("b", { class: "case-player", "--seat": seatColour(seat) }, name),
      ),
      cards.map((card) => row(components, state, card)),
    ),
  );
}
