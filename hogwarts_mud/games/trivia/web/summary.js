/** Trivia's pictures in a game's summary: the different charms that each seat ended with. */

/** @import { Components } from "./trivia.js" */
import { h } from "../../../web/static/dom.js";
import { charm } from "./pictures.js";

/**
 * @param {{ seats: { seat: number, charms: string[] }[] }} summary
 * @param {Components} components
 */
export function summaryPictures({ seats }, components) {
  const rows = seats.map(({ seat, charms }) => {
    const pictures = [...new Set(charms)].map((id) => charm(components, id));
    return [seat, h("div", { class: "summary-tokens" }, pictures)];
  });
  return { seats: Object.fromEntries(rows) };
}
