/** Mystery's picture in a game's summary: the cards that were under the trapdoor. */

/** @import { Components } from "./mystery.js" */
import { h } from "../../../web/static/dom.js";
import { cardFace, cardsOf } from "./cards.js";

/**
 * @param {{ solution: string[] }} summary
 * @param {Components} components
 */
export function summaryPictures({ solution }, components) {
  const cards = cardsOf(components, solution).map((card) => cardFace(card));
  return { whole: h("div", { class: "summary-cards", "aria-hidden": true }, cards) };
}
