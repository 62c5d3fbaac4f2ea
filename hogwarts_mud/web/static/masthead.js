/** The top of the page: the links to other pages, and who one is, which opens the menu. */

/** @import { Now, View } from "./protocol.js" */
import { h, redraw } from "./dom.js";
import { icon } from "./icons.js";
import { openMainMenu, pageLinks } from "./main_menu.js";

/**
 * @param {HTMLElement} root
 * @returns {View}
 */
export function mountMasthead(root) {
  /** @type {Now} */
  let latest;
  const onclick = () => openMainMenu(latest);
  return (now) => {
    latest = now;
    const { name, house, only_watches, must_log_in } = now.scene.you;
    redraw(root, [name, house, must_log_in, Boolean(now.scene.table)], () => {
      if (must_log_in) return null;
      const label = only_watches ? "Menu" : `${name}: menu`;
      return [
        h("nav", { "aria-label": "Other pages" }, pageLinks(now)),
        only_watches && h("a", { class: "button gold-button", href: "/" }, "Play"),
        h(
          "button",
          { class: "quiet", "data-key": "menu", "aria-label": label, onclick },
          !only_watches && h("span", { class: "own-name" }, name),
          icon("menu"),
        ),
      ];
    });
  };
}
