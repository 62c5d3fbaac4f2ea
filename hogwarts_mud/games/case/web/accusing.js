/** Choosing the four cards of the accusation. The server asks whether the player is sure. */

/** @import { Components, State } from "./case.js" */
import { run } from "../../../web/static/commands.js";
import { h } from "../../../web/static/dom.js";
import { cardFace } from "../../mystery/web/cards.js";
import { favourite, suspects } from "./sheet.js";

/**
 * It starts with the cards that the player's own marks leave.
 * @param {HTMLElement} root
 * @param {Components} components
 * @param {State} state
 */
export function openAccusation(root, components, state) {
  const piles = suspects(components, state).map(({ kind, title, cards }) => {
    const chosen = favourite(components, state, cards);
    const choices = cards.map((card) => {
      const input = {
        type: "radio",
        name: kind,
        value: card.id,
        required: true,
        checked: card === chosen,
      };
      return h("label", {}, h("input", input), cardFace(card));
    });
    return h("fieldset", {}, h("legend", {}, title), choices);
  });
  const buttons = h(
    "div",
    { class: "options" },
    h("button", { class: "gold-button", type: "submit" }, "Point the finger"),
    h("button", { type: "button", onclick: () => dialog.close() }, "Not yet"),
  );
  const onsubmit = () => run(`accuse ${[...new FormData(form).values()].join(" ")}`);
  const form = h("form", { method: "dialog", onsubmit }, piles, buttons);
  const named = { class: "case-accusing", "aria-label": "Your accusation" };
  const dialog = h("dialog", { ...named, onclose: () => dialog.remove() }, form);
  root.append(dialog);
  dialog.showModal();
}
