/** The quizmaster's part: closing a question, overruling the judge, and going on. */

/** @import { Now } from "./quiz.js" */
import { h, redraw } from "../../../web/static/dom.js";

/** @param {HTMLElement} root */
export function mountQuizmaster(root) {
  /** @type {Map<unknown, Record<string, unknown>>} Only events have typed words, hidden if need be. */
  const answers = new Map();

  return (/** @type {Now} */ { state, decision, news }) => {
    if (state.question?.answer === null) answers.clear();
    for (const each of news) if (each.kind === "answered") answers.set(each.seat, each);
    const { names, verdicts, answers_in, question } = state;

    /** @param {Now["state"]["verdicts"][number]} marked */
    function row({ seat, verdict }) {
      const [name, answer] = [names[seat - 1], answers.get(seat)];
      const other = verdict === "right" ? "wrong" : "right";
      const overrule = {
        "data-command": `overrule ${name}`,
        "aria-label": `Mark ${other}: ${name}`,
      };
      return h(
        "li",
        {},
        h("span", { class: "qz-name" }, h("strong", {}, name), answer && ` ${answer.typed}`),
        h("span", { class: `qz-${verdict}` }, verdict),
        !answer?.picked && h("button", overrule, `Mark ${other}`),
      );
    }

    redraw(root, [decision?.kind, verdicts, answers_in.length, state.round, answers.size], () => {
      if (decision?.kind === "reveal") {
        return [
          h("p", { class: "qz-note" }, `Answers in: ${answers_in.length} of ${question?.players}`),
          h("button", { "data-command": "reveal" }, "Close the question now"),
        ];
      }
      const onward = state.round < state.questions ? "Next question" : "Finish the quiz";
      return (
        decision?.kind === "proceed" && [
          h("button", { class: "primary", "data-command": "proceed" }, onward),
          verdicts.length > 0 &&
            h("ul", { class: "card qz-marks", "aria-label": "The answers" }, verdicts.map(row)),
        ]
      );
    });
  };
}
