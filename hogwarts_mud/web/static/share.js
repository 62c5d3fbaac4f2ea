/** A link to send to others. */

import { openDialog } from "./dialogs.js";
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
  const [words, status] = [h("span", {}, "Copy"), h("span", { class: "unseen", role: "status" })];

  async function copy() {
    let outcome = "Copied";
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      select(); // plain HTTP has no `navigator.clipboard`
      if (!document.execCommand("copy")) outcome = "Copy it by hand";
    }
    words.textContent = status.textContent = outcome;
  }

  const share = () => navigator.share({ url }).catch(() => {}); // they changed their mind
  return h(
    "div",
    { class: "share-link" },
    field,
    h("button", { class: "gold-button", onclick: copy }, icon("copy"), words),
    "share" in navigator && h("button", { onclick: share }, icon("share"), "Share"),
    status,
  );
}

/**
 * @param {string} title
 * @param {string} path on this site
 */
export function openLink(title, path) {
  openDialog(title, linkToShare(location.origin + path, title));
}
