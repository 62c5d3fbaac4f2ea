/** A table before its game starts. */

/** @import { View } from "./protocol.js" */
import { commandButton } from "./controls.js";
import { h, redraw } from "./dom.js";

/**
 * @param {HTMLElement} root
 * @returns {View}
 */
export function mountGathering(root) {
  return (now) =>
    redraw(root, now.scene, () =>
      h(
        "div",
        { class: "row" },
        h("h1", {}, now.scene.table?.title),
        commandButton("addbot", "Add a bot"),
        commandButton("start", "Start"),
      ),
    );
}
