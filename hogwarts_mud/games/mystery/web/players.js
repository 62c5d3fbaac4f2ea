/** The players, the Hint Deck, and the viewer's own hand. */

/** @import { Components, Player, State } from "./mystery.js" */
import { isYou } from "../../../web/static/boards.js";
import { seatColour } from "../../../web/static/controls.js";
import { h } from "../../../web/static/dom.js";
import { cardFace, cardsOf, nameOf } from "./cards.js";
import { icon } from "./drawings.js";

/** @param {number} seat */
export function hatIcon(seat) {
  const attributes = { class: "mys-hat", "--seat": seatColour(seat), "aria-hidden": true };
  return h("span", attributes, icon("hat"), h("b", {}, seat));
}

/** @param {number} count */
function cardCount(count) {
  const unit = h("span", { class: "unseen" }, count === 1 ? " card" : " cards");
  return h("span", { class: "mys-count" }, count, unit);
}

/**
 * @param {State} state
 * @param {Player} player
 */
function drawPlayer(state, { seat, place, cards, protected: isProtected }) {
  const isActive = seat === (state.over ? state.winner : state.turn);
  const name = state.names[seat - 1];
  const isOwn = isYou(state, seat);
  const note = seat === state.winner ? "Winner" : place === null ? "Expelled" : "";
  const shield = { role: "img", "aria-label": "Ghost-proof", title: "Ghost-proof" };
  return h(
    "li",
    { class: place === null ? "expelled" : null, "aria-current": isActive, title: name },
    hatIcon(seat),
    h(
      "span",
      { class: "mys-who" },
      h("b", {}, nameOf(state, seat)),
      h("small", {}, note || (isOwn && name)),
    ),
    place !== null && isProtected && h("span", { class: "mys-shield", ...shield }, icon("shield")),
    place !== null && cardCount(cards),
  );
}

/** @param {State} state */
export function drawPlayers(state) {
  return [
    ...state.players.map((player) => drawPlayer(state, player)),
    h("li", { class: "mys-deck" }, h("small", {}, "Hint Deck"), cardCount(state.deck)),
  ];
}

/**
 * @param {Components} components
 * @param {State} state
 */
export function drawHand(components, state) {
  const cards = cardsOf(components, state.hand).map((card) => h("li", {}, cardFace(card)));
  return cards.length ? h("ul", {}, cards) : h("p", { class: "faint" }, "No cards in hand.");
}
