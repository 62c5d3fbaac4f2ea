/** A player's part. The field is never drawn afresh, so it keeps its words and its focus. */

/** @import { Now, State } from "./quiz.js" */
import { run } from "../../../web/static/commands.js";
import { h, redraw } from "../../../web/static/dom.js";

/** @param {HTMLElement} root */
export function mountAnswering(root) {
  const input = h("input", {
    "aria-label": "Your answer",
    "aria-describedby": "qz-question",
    placeholder: "Your answer",
    required: true,
    autocomplete: "off",
    enterkeyhint: "send",
  });
  const send = h("button", { type: "submit", class: "primary" }, "Answer");
  const form = h("form", { class: "qz-form" }, input, send);
  const [buttons, note] = [h("div", { class: "qz-options" }), h("p", { role: "status" })];
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run(`answer ${input.value.trim()}`);
  });
  root.append(note, form, buttons);
  let number = 0;

  return (/** @type {Now} */ { state, prompt, decision }) => {
    const isNew = number !== state.round;
    if (isNew) [number, input.value] = [state.round, ""];
    const [isTyped, isPicked] = [decision?.kind === "answer", decision?.kind === "pick"];
    const appears = isTyped && (isNew || form.hidden);
    form.hidden = !isTyped;
    if (appears && !document.activeElement?.closest("input, dialog")) input.focus();
    const options = isTyped || isPicked ? (prompt?.options ?? []) : [];
    redraw(buttons, options, () =>
      options.map(({ command, label, key }, index) =>
        h(
          "button",
          {
            "data-command": command,
            class: key ? "qz-choice" : null,
            "--seat": `var(--seat-${(index % 6) + 1})`,
          },
          key && h("span", { class: "qz-place", "aria-hidden": true }, key.toUpperCase()),
          key ? label : command === "pass" ? "Pass" : "Choices, for half the points",
        ),
      ),
    );
    const [mood, words] = options.length ? ["asked", prompt?.question ?? ""] : news(state);
    if (note.textContent !== words) note.textContent = words;
    note.className = `qz-note qz-${mood}`;
  };
}

/**
 * @param {State} state
 * @returns {[string, string]}
 */
function news({ seat, quizmaster, question, verdicts, scores, answers_in }) {
  if (seat === null || seat === quizmaster || !question) return ["none", ""];
  if (question.answer === null) {
    const isIn = answers_in.includes(seat);
    return [
      "waiting",
      isIn ? "Your answer is in. Waiting for the others." : "Wait for the next question.",
    ];
  }
  const verdict = verdicts.find((each) => each.seat === seat)?.verdict;
  const points = scores.find((each) => each.seat === seat)?.points;
  if (verdict === "right") return [verdict, `Right! ${points} points.`];
  return verdict ? [verdict, "Not this time."] : ["waiting", "No answer this time."];
}
