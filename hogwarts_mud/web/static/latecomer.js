/** Asks one who comes to a game that has begun for their name and team, which then cannot change. */

/** @import { Now, Text, View } from "./protocol.js" */
import { send } from "./connection.js";
import { sentence } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { choiceField, nameField } from "./forms.js";
import { keep } from "./memory.js";

/** @typedef {{ command: string, title: string, teams: string[] }} Late */

/**
 * @param {Late} late
 * @param {Now} now
 */
function doorstep({ command, teams }, { scene: { you } }) {
  const refused = h("p", { class: "form-refusal", role: "alert" });
  /** @type {[string, string][]} */
  const values = teams.map((team) => [`team=${team}`, team]);
  values.unshift(["alone", "None: I play alone"]);
  const form = h(
    "form",
    { class: "stack", onsubmit },
    !(you.house || you.safe_talk) && nameField("Your name", { value: you.name }),
    teams.length > 0 && choiceField({ name: "seat", label: "Your team", values, chosen: "alone" }),
    refused,
    h("button", { type: "submit", class: "primary" }, "Join in"),
  );
  let called = you.name;

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const chosen = new FormData(form);
    const name = `${chosen.get("name") ?? called}`.trim();
    let refusal = name === called ? null : await send(`name ${name}`, { quiet: true });
    if (!refusal && name !== called) {
      called = name;
      keep({ name });
    }
    refusal ??= await send(`${command} ${chosen.get("seat") ?? "alone"}`, { quiet: true });
    if (refusal) refused.textContent = sentence(refusal.text);
    else form.closest("dialog")?.close();
  }

  return form;
}

/** @returns {View} */
export function mountLatecomer() {
  /** @type {Text | undefined} */
  let shown;
  return (now) => {
    const text = now.topics.late;
    if (!text || text === shown) return;
    shown = text;
    const late = /** @type {Late} */ (text.data);
    openDialog(`${late.title} has begun`, doorstep(late, now));
  };
}
