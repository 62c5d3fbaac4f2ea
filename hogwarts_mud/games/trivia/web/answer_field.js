/** The field for an answer. It is never drawn afresh, so it keeps its words and its focus. */

/** @import { Now } from "./trivia.js" */
import { allows } from "../../../web/static/boards.js";
import { run } from "../../../web/static/commands.js";
import { h } from "../../../web/static/dom.js";

/** @param {HTMLElement} form */
export function mountAnswerField(form) {
  const button = h("button", { type: "submit", class: "primary" }, "Answer");
  const input = h("input", {
    "aria-describedby": "tv-question-text",
    required: true,
    autocomplete: "off",
    enterkeyhint: "send",
    oninput() {
      isSent = false;
      label();
    },
  });
  form.append(input, button);
  /** @type {string | null} */
  let verb = null;
  let [number, isSent, hasChoices] = [0, false, false];

  function command() {
    const words = input.value.trim();
    // The tutorial and the manual both say to type this word.
    return hasChoices && words.toLowerCase() === "choices" ? "choices" : `${verb} ${words}`.trim();
  }

  function label() {
    button.disabled = !verb;
    if (verb) button.dataset.command = command();
    else delete button.dataset.command;
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!verb) return;
    isSent = true;
    if (await run(command())) isSent = false;
  });

  return (/** @type {Now} */ { state: { question }, prompt, decision }) => {
    if (number !== (question?.number ?? 0)) {
      [number, input.value, isSent] = [question?.number ?? 0, "", false];
    }
    const isOwn = decision?.kind === "answer" || decision?.kind === "pick";
    verb = isOwn ? "answer" : prompt?.side ? "side" : null;
    hasChoices = allows(decision, "choices");
    if (verb) input.ariaLabel = input.placeholder = isOwn ? "Your answer" : "Your side answer";
    const isTyped = !question?.choices.length;
    const isAwaited = isTyped && question?.answer === null;
    const isInUse = !isSent && document.activeElement === input && (input.value || isAwaited);
    form.hidden = !((verb && isTyped) || isInUse);
    label();
  };
}
