/** The board of a game that brings none: how things stand, in words, and the options. */

/** @import { Now } from "./protocol.js" */
import { clock, freeText, optionButtons, sentence } from "./controls.js";
import { h, redraw } from "./dom.js";

/** @param {HTMLElement} root */
export function mount(root) {
  const [look, ask] = [h("div", { class: "card" }), h("div", { class: "stack" })];
  root.append(h("div", { class: "stack plain-board" }, look, ask));
  return (/** @type {Now} */ { state, prompt, deadline }) => {
    redraw(look, state?.look, () => state?.look?.map((row) => h("p", { class: "line" }, row)));
    redraw(ask, [prompt, deadline], () => {
      if (prompt?.kind !== "decision" && prompt?.kind !== "side") return null;
      return [
        h("p", { class: "row" }, sentence(prompt.question), clock(deadline)),
        prompt.free_text && freeText(prompt.free_text, "Your words", "Send"),
        optionButtons(prompt.options),
      ];
    });
  };
}
