/** Forms that stand for a command, and their fields. */

/** @import { Attributes, Child } from "./dom.js" */
import { send } from "./connection.js";
import { sentence } from "./controls.js";
import { h } from "./dom.js";
import { noteSent } from "./log.js";

/**
 * A form that sends a command, and shows its refusal. Any dialog round it closes when it is done.
 * A field named `password` is sent after the command, and one named `invitation` in a line before
 * it. Both are kept out of `data-command`.
 * @param {string} action the button's words
 * @param {(values: Record<string, string>) => string} commandFor
 * @param {Child[]} fields
 */
export function commandForm(action, commandFor, ...fields) {
  const refused = h("p", { class: "form-refusal", role: "alert" });
  const button = h("button", { type: "submit", class: "primary" }, action);
  const form = h("form", { class: "stack", oninput, onsubmit }, ...fields, refused, button);
  const values = () =>
    Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, `${value}`.trim()]));
  let isUnderWay = false;

  function oninput() {
    button.dataset.command = commandFor(values());
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (isUnderWay) return;
    const { name = "", password = "", again = password, invitation } = values();
    if (/\s/.test(name)) {
      refused.textContent = `A name is one word, with no spaces. Try ${name.replace(/\s/g, "")}.`;
      return;
    }
    if (again !== password) {
      refused.textContent = "The two passwords differ.";
      return;
    }
    [isUnderWay, refused.textContent] = [true, ""];
    noteSent("");
    const refusal =
      (invitation && (await send(`invitation ${invitation}`, { quiet: true }))) ||
      (await send(`${commandFor(values())} ${password}`.trim(), { quiet: true }));
    isUnderWay = false;
    if (refusal) refused.textContent = sentence(refusal.text);
    else form.closest("dialog")?.close();
  }

  oninput();
  return form;
}

/**
 * @param {string} label
 * @param {Attributes} attributes the input's
 */
export function textField(label, attributes) {
  const usual = { required: true, spellcheck: "false", "data-key": attributes.name };
  return h("label", { class: "field" }, label, h("input", { ...usual, ...attributes }));
}

/**
 * A field for the one word that names a person or a team.
 * @param {string} label
 * @param {Attributes} attributes
 */
export function nameField(label, attributes = {}) {
  return textField(label, { name: "name", autocomplete: "off", ...attributes });
}

/**
 * @typedef {object} Choice
 * @property {string} name
 * @property {string} label
 * @property {[value: string, words: string][]} values
 * @property {string} chosen
 * @property {(value: string) => string} [note] more about a value, to go under the field
 */

/**
 * @param {Choice} choice
 * @param {EventListener} [onchange]
 */
export function choiceField({ name, label, values, chosen, note }, onchange) {
  const options = values.map(([value, words]) =>
    h("option", { value, selected: value === chosen }, words),
  );
  const select = h("select", { name, "data-key": `${name} ${label}`, onchange }, options);
  const field = h("label", { class: "field" }, label, select);
  if (!note) return field;
  const more = h("p", { class: "faint field-note", "aria-live": "polite" }, note(chosen));
  select.addEventListener("change", () => more.replaceChildren(note(select.value)));
  return h("div", {}, field, more);
}
