/** A link to send to others. */

import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * The link in a field, with buttons that copy it and, where the browser can, share it.
 * @param {string} url
 * @param {string} label
 */
export function linkToShare(url, label) {
  const select = () => field.select();
  const field = h("input", { readonly: true, value: url, "aria-label": label, onfocus: select });
  const outcome = h("span", { role: "status" }, "Copy");

  async function copy() {
    try {
      await navigator.clipboard.writeText(url);
      outcome.textContent = "Copied";
    } catch {
      select(); // plain HTTP has no `navigator.clipboard`
      outcome.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
    }
  }

  const share = () => navigator.share({ url }).catch(() => {}); // they changed their mind
  return h(
    "div",
    { class: "share-link" },
    field,
    h(
      "button",
      { class: "gold-button", "aria-label": "Copy the link", onclick: copy },
      icon("copy"),
      outcome,
    ),
    "share" in navigator && h("button", { onclick: share }, icon("share"), "Share"),
  );
}
