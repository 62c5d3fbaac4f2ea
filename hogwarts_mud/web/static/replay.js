/** A replay's controls. */

/** @import { View } from "./protocol.js" */
import { commandButton } from "./controls.js";
import { h, redraw } from "./dom.js";

/**
 * @param {HTMLElement} root
 * @returns {View}
 */
export function mountReplay(root) {
  return () =>
    redraw(root, null, () =>
      h("div", { class: "row" }, commandButton("back", "Back"), commandButton("step", "Step")),
    );
}
