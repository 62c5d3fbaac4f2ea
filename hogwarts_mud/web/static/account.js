/** The forms for a name, an account and logging in. */

/** @import { Now } from "./protocol.js" */
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { commandForm, nameField, textField } from "./forms.js";
import { recall } from "./memory.js";

const NO_PASSWORDS =
  "This page is not encrypted, so it takes no password. " +
  "If you have an account, log in over SSH, type “code”, and give that code here.";
const AS_A_GUEST = "Guests can play everything.";
const WITHOUT_SSH = "Or ask whoever runs this server for an address that begins with https.";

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
    const why = h("p", {}, `${NO_PASSWORDS} ${welcome.door ? WITHOUT_SSH : AS_A_GUEST}`);
    return commandForm("Log in", () => "signin", why, code);
  }
  return commandForm(
    "Log in",
    ({ name }) => `login ${name}`,
    warning(),
    nameField("Name", { autocomplete: "username" }),
    passwordField("Password", "password", "current-password"),
  );
}

/**
 * @param {Now} now
 * @param {string} invitation any code that came in the address
 */
export function registerForm({ welcome, scene }, invitation = "") {
  const code = {
    name: "invitation",
    autocomplete: "off",
    autocapitalize: "none",
    value: invitation,
  };
  // No account may have a name that the server made up.
  const isChosen = scene.you.name === recall().name && !scene.you.safe_talk;
  return commandForm(
    "Register",
    ({ name }) => `register ${name}`,
    h("p", {}, "An account keeps your name, counts your wins, and sorts you into a house."),
    warning(),
    welcome.door === "members" && textField("Invitation code", code),
    nameField("Name", { autocomplete: "username", value: isChosen ? scene.you.name : "" }),
    passwordField("Password (8 characters or more)", "password", "new-password"),
    passwordField("The same again", "again", "new-password"),
  );
}

/** @param {Now} now */
export function openRegister(now) {
  openDialog("Make an account", now.welcome.takes_passwords ? registerForm(now) : loginForm(now));
}
