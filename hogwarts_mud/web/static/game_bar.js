/** The bar above a board. */

/** @import { View } from "./protocol.js" */
import { commandButton } from "./controls.js";
import { h, redraw } from "./dom.js";

/**
 * @param {HTMLElement} root
 * @returns {View}
 */
export function mountGameBar(root) {
  return (now) =>
    redraw(root, now.state?.status, () =>
      h(
        "div",
        { class: "row" },
        h("h1", {}, now.state?.status),
        commandButton("leave", "Leave", { class: "quiet" }),
      ),
    );
}
