/** Who one is, and the menu. */

/** @import { View } from "./protocol.js" */
import { commandButton } from "./controls.js";
import { h, redraw } from "./dom.js";

/**
 * @param {HTMLElement} root
 * @returns {View}
 */
export function mountMasthead(root) {
  return (now) =>
    redraw(root, now.scene.you, () =>
      h(
        "div",
        { class: "row" },
        now.scene.you.name,
        commandButton("help", "Help", { class: "quiet" }),
      ),
    );
}
