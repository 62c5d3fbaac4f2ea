/** A warning from the staff, which stays over the page until it has been read. */

/** @import { Received } from "./protocol.js" */
import { chime } from "./attention.js";
import { openMenu } from "./dialogs.js";
import { h } from "./dom.js";

/** @param {Received} received */
export function showAnyWarning(received) {
  if (received.type !== "text" || received.data?.channel !== "warn") return;
  const { speaker, words } = received.data;
  chime();
  openMenu(
    `A warning from ${speaker}, of the staff`,
    h("p", {}, `${words}`),
    h(
      "div",
      { class: "options" },
      h("button", { class: "primary" }, "I have read it"),
      h("button", { "data-fill": "reply " }, "Reply"),
    ),
  );
}
