/** All that there is for one who must log in: the server's name, and the forms that let them in. */

/** @import { Now } from "./protocol.js" */
import { loginForm, registerForm } from "./account.js";
import { h } from "./dom.js";

const WHO_GETS_IN = {
  banned: "Guests cannot come in from your address. An account can.",
  accounts: "You need an account to come in. Anyone can make one.",
  members: "This castle is for its members. To join them, you need an invitation.",
};

function invitationInTheAddress() {
  return new URLSearchParams(location.hash.slice(1)).get("invitation") ?? "";
}

/**
 * A button for each form, which shows that form alone.
 * @param {[label: string, form: HTMLElement][]} forms
 * @param {number} first
 */
function oneOf(forms, first) {
  const shown = h("div");
  const buttons = forms.map(([label], index) => h("button", { onclick: () => show(index) }, label));
  /** @param {number} chosen */
  function show(chosen) {
    for (const [index, each] of buttons.entries()) each.ariaPressed = String(index === chosen);
    shown.replaceChildren(forms[chosen]?.[1] ?? "");
  }
  show(first);
  return [h("div", { class: "door-choice" }, buttons), shown];
}

/** @param {Now} now */
function waysIn(now) {
  const [{ door, takes_passwords }, invitation] = [now.welcome, invitationInTheAddress()];
  if (door === "banned" || !takes_passwords) return loginForm(now);
  return oneOf(
    [
      ["I have an account", loginForm(now)],
      ["I am new here", registerForm(now, invitation)],
    ],
    invitation ? 1 : 0,
  );
}

/**
 * @param {HTMLElement} root
 * @param {Now} first
 */
export function mountDoor(root, first) {
  const { name, door } = first.welcome;
  const why = h("p", {}, door && WHO_GETS_IN[door]);
  root.append(
    h(
      "div",
      { class: "door" },
      h("div", { class: "card stack" }, h("h1", {}, name), why, waysIn(first)),
    ),
  );
  return () => {};
}

// An invitation that is opened in a tab at the door changes only the fragment, and loads nothing.
addEventListener("hashchange", () => invitationInTheAddress() && location.reload());
