/** A link, or a few lines, to send to others. */

import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

// They are painted, since not every device has a font for them.
const SQUARES = new Map([
  ["🟩", "var(--green)"],
  ["🟥", "var(--red)"],
]);

/**
 * A button that copies the text, and what tells a screen reader how that went.
 * @param {string} text
 * @param {() => void} select selects it on the page
 */
function copyButton(text, select) {
  const [words, status] = [h("span", {}, "Copy"), h("span", { class: "unseen", role: "status" })];

  async function copy() {
    let outcome = "Copied";
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      select(); // plain HTTP has no `navigator.clipboard`
      if (!document.execCommand("copy")) outcome = "Copy it by hand";
    }
    words.textContent = status.textContent = outcome;
  }

  return [h("button", { class: "gold-button", onclick: copy }, icon("copy"), words), status];
}

/** @param {string[]} lines */
export function linesToShare(lines) {
  const text = lines.join("\n");
  const parts = text.split(/(🟩|🟥)/u);
  const shown = h(
    "pre",
    {},
    parts.map((part) =>
      SQUARES.has(part) ? h("span", { "--square": SQUARES.get(part) }, part) : part,
    ),
  );
  const select = () => getSelection()?.selectAllChildren(shown);
  return h("div", { class: "share-lines" }, shown, copyButton(text, select));
}

/**
 * The link in a field, with buttons that copy it and, where the browser can, share it.
 * @param {string} url
 * @param {string} label
 */
export function linkToShare(url, label) {
  const select = () => field.select();
  const field = h("input", { readonly: true, value: url, "aria-label": label, onfocus: select });
  const share = () => navigator.share({ url }).catch(() => {}); // they changed their mind
  return h(
    "div",
    { class: "share-link" },
    field,
    copyButton(url, select),
    "share" in navigator && h("button", { onclick: share }, icon("share"), "Share"),
  );
}

/**
 * @param {string} title
 * @param {string} path on this site
 */
export function openLink(title, path) {
  openDialog(title, linkToShare(location.origin + path, title));
}
