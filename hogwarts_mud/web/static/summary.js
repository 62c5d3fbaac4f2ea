/** How a game ended. */

/** @import { View } from "./protocol.js" */
import { commandButton } from "./controls.js";
import { h, redraw } from "./dom.js";

/**
 * @param {HTMLElement} root
 * @returns {View}
 */
export function mountSummary(root) {
  return (now) =>
    redraw(root, now.state?.over, () =>
      h("div", { class: "row" }, now.state?.over && commandButton("rematch", "Play again")),
    );
}
