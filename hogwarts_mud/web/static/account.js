/** The forms for a name, an account and logging in. */

/** @import { Now } from "./protocol.js" */
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { commandForm, nameField, textField } from "./forms.js";

const NO_PASSWORDS =
  "This page is not encrypted, so it takes no password. Guests can play everything. " +
  "If you have an account, log in over SSH, type “code”, and give that code here.";

/**
 * @param {string} label
 * @param {string} name
 * @param {string} autocomplete
 */
function passwordField(label, name, autocomplete) {
  return textField(label, { name, type: "password", autocomplete });
}

function warning() {
  const words = "This page is not encrypted. Use a password that you use nowhere else.";
  return !isSecureContext && h("p", { class: "form-refusal" }, words);
}

/** @param {string} label */
export function nameForm(label) {
  return commandForm("That's me", ({ name }) => `name ${name}`, nameField(label));
}

/** @param {Now} now */
export function loginForm({ welcome }) {
  if (!welcome.takes_passwords) {
    const code = textField("Code", { name: "password", autocomplete: "off" });
    return commandForm("Log in", () => "signin", h("p", {}, NO_PASSWORDS), code);
  }
  return commandForm(
    "Log in",
    ({ name }) => `login ${name}`,
    warning(),
    nameField("Name", { autocomplete: "username" }),
    passwordField("Password", "password", "current-password"),
  );
}

/** @param {Now} now */
export function openRegister(now) {
  const form = commandForm(
    "Register",
    ({ name }) => `register ${name}`,
    h("p", {}, "An account keeps your name, counts your wins, and sorts you into a house."),
    warning(),
    nameField("Name", { autocomplete: "username", value: now.scene.you.name }),
    passwordField("Password", "password", "new-password"),
    passwordField("The same again", "again", "new-password"),
  );
  openDialog("Make an account", now.welcome.takes_passwords ? form : loginForm(now));
}

/**
 * All that there is for one who must log in.
 * @param {HTMLElement} root
 * @param {Now} first
 */
export function mountLogin(root, first) {
  const why = h("p", {}, "Guests cannot come in from your address. An account can.");
  root.append(h("div", { class: "notice card" }, h("h1", {}, "Log in"), why, loginForm(first)));
  return () => {};
}
