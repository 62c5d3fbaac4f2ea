/** Dialogs, and the two that the server asks for: a confirmation, and a password. */

/** @import { Now, Prompt } from "./protocol.js" */
import { run } from "./commands.js";
import { send } from "./connection.js";
import { commandButton, sentence } from "./controls.js";
import { h, returnFocus } from "./dom.js";
import { iconButton } from "./icons.js";

/** @type {{ question: string, dialog: HTMLDialogElement } | null} */
let asking = null;

/**
 * Opens a modal dialog, which is removed when it closes.
 * @param {string} title
 * @param {import("./dom.js").Child[]} children
 */
export function openDialog(title, ...children) {
  const cancel = () => dialog.dispatchEvent(new Event("cancel")) && dialog.close();
  const cross = iconButton("close", "Close", cancel);
  const body = h("div", { class: "stack dialog-body" }, h("h2", {}, title), ...children, cross);
  const dialog = h("dialog", { "aria-label": title, onclose }, body);
  function onclose() {
    returnFocus(dialog);
    dialog.remove();
  }
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && cancel());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A dialog of buttons and links, which closes when one is chosen.
 * @param {string} title
 * @param {import("./dom.js").Child[]} items
 */
export function openMenu(title, ...items) {
  const dialog = openDialog(title, h("div", { class: "menu" }, ...items));
  /** @param {Event} event */
  function close({ target }) {
    if (target instanceof Element && target.closest("a, button:not([role=switch])")) dialog.close();
  }
  dialog.addEventListener("click", close, { capture: true }); // before another dialog opens
}

/**
 * Sends a command that is hard to undo, once it has been confirmed.
 * @param {string} command
 * @param {string} action
 * @param {string} consequence
 */
export function askFirst(command, action, consequence) {
  openMenu(
    `${action}?`,
    h("p", {}, consequence),
    h(
      "div",
      { class: "options" },
      h("button", {}, "No, stay"),
      commandButton(command, action, { class: "primary" }),
    ),
  );
}

/** @param {Prompt} prompt */
function confirmation(prompt) {
  const answers = [
    commandButton("no", "No, go back"),
    commandButton("yes", "Yes", { class: "primary" }),
  ];
  const dialog = openDialog(
    "Are you sure?",
    h("p", {}, sentence(prompt.question)),
    h("div", { class: "options" }, answers),
  );
  dialog.addEventListener("cancel", () => run("no"));
  return dialog;
}

/** @param {Prompt} prompt */
function password(prompt) {
  const input = h("input", { type: "password", required: true });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    send(input.value);
    input.value = "";
  }
  const buttons = [
    h("button", { type: "button", onclick: () => send("") }, "Cancel"),
    h("button", { class: "primary" }, "Go on"),
  ];
  const field = h("label", { class: "field" }, prompt.question, input);
  const form = h(
    "form",
    { class: "stack", onsubmit },
    field,
    h("div", { class: "options" }, buttons),
  );
  const dialog = openDialog("Password", form);
  dialog.addEventListener("cancel", () => send(""));
  return dialog;
}

/** A prompt ends with its socket. The next socket would take a password for a command. */
export function withdrawPrompt() {
  asking?.dialog.close();
  asking = null;
}

/** @param {Now} now */
export function showPrompt({ prompt }) {
  const open = prompt && { confirm: confirmation, password }[/** @type {string} */ (prompt.kind)];
  if (open && prompt.question === asking?.question) return;
  withdrawPrompt();
  if (open) asking = { question: prompt.question, dialog: open(prompt) };
}
