/** The castle. */

/** @import { View } from "./protocol.js" */
import { commandButton } from "./controls.js";
import { h, redraw } from "./dom.js";

/**
 * @param {HTMLElement} root
 * @returns {View}
 */
export function mountCastle(root) {
  return (now) =>
    redraw(root, now.castle, () =>
      h(
        "div",
        { class: "row" },
        h("h1", {}, now.castle?.room.name),
        now.welcome.games.map(({ key, title }) => commandButton(`play ${key}`, title)),
      ),
    );
}
