/** A player's part. The field is never drawn afresh, so it keeps its words and its focus. */

/** @import { Now } from "./quiz.js" */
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
  const teamTalk = h("button", { "data-fill": "team " }, "Talk to your team");
  root.append(note, form, buttons, teamTalk);
  let number = 0;

  return (/** @type {Now} */ now) => {
    const { state, prompt, decision, scene } = now;
    const own = scene.table?.seats[(scene.table.seat ?? 0) - 1];
    teamTalk.hidden = state.over || !own?.members[1];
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
    const [mood, words] = options.length ? ["asked", prompt?.question ?? ""] : news(now);
    if (note.textContent !== words) note.textContent = words;
    note.className = `qz-note qz-${mood}`;
  };
}

/**
 * @param {Now} now
 * @returns {[string, string]}
 */
function news({ state, topics }) {
  const { seat, quizmaster, question, verdicts, scores, answers_in } = state;
  const told = topics.team_answer;
  const byAMate = told?.data?.table === state.table && told.data.round === state.round && told.text;
  if (seat === null || seat === quizmaster || !question) return ["none", ""];
  if (question.answer === null) {
    const isIn = answers_in.includes(seat);
    return [
      "waiting",
      isIn
        ? `${byAMate || "Your answer is in."} Waiting for the others.`
        : "Wait for the next question.",
    ];
  }
  const verdict = verdicts.find((each) => each.seat === seat)?.verdict;
  const points = scores.find((each) => each.seat === seat)?.points;
  if (!verdict) return ["waiting", byAMate || "No answer this time."];
  const outcome = verdict === "right" ? `Right! ${points} points.` : "Not this time.";
  return [verdict, byAMate ? `${byAMate} ${outcome}` : outcome];
}
