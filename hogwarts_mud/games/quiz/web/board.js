/** The quiz's board: the question, what one can do about it, and the scores. */

/** @import * as protocol from "../../../web/static/protocol.js" */
/** @import { Now, State } from "./quiz.js" */
import { isYou, shown } from "../../../web/static/boards.js";
import { clock, seatColour } from "../../../web/static/controls.js";
import { h, redraw } from "../../../web/static/dom.js";
import { mountAnswering } from "./answering.js";
import { mountQuizmaster } from "./quizmaster.js";

/**
 * @param {HTMLElement} root
 * @returns {protocol.View}
 */
export function mount(root) {
  const [asked, time] = [h("div", { class: "stack" }), h("div")];
  const card = h("div", { class: "qz-card" }, asked, time);
  const [answering, master] = [h("div", { class: "qz-acts" }), h("div", { class: "qz-acts" })];
  const scores = h("section", { class: "card qz-scores", "aria-label": "The scores" });
  const main = h("section", { class: "qz-main", "aria-label": "The question" });
  main.append(card, answering, master);
  root.append(h("div", { class: "qz", tabindex: 0 }, main, scores));
  const views = [mountAnswering(answering), mountQuizmaster(master)];

  return (received) => {
    if (!received.state) return;
    const now = /** @type {Now} */ (/** @type {unknown} */ (received));
    const { state } = now;
    redraw(asked, state.question, () => question(state));
    const isOpen = state.question?.answer === null;
    redraw(time, [now.commonDeadline, isOpen, state.over], () => timeLeft(now, isOpen));
    redraw(scores, [state.scores, state.names, state.programs, state.seat], () =>
      scoreboard(state),
    );
    for (const view of views) view(now);
  };
}

/** @param {{ table: number }} summary */
export function summaryPictures({ table }) {
  if (table < 0) return {}; // the bots' game is not kept
  return {
    whole: h(
      "button",
      { class: "qz-download", "data-command": `csv ${table}` },
      "Download the results",
    ),
  };
}

/** @param {State} state */
function question({ question, questions }) {
  if (!question) return null;
  const { number, category, text, answer } = question;
  return [
    h(
      "p",
      { class: "qz-count" },
      `Question ${number} of ${questions}`,
      category && ` · ${category}`,
    ),
    h("h2", { id: "qz-question" }, text),
    answer !== null && h("p", { class: "qz-key" }, "The answer: ", h("strong", {}, answer)),
  ];
}

/**
 * @param {Now} now
 * @param {boolean} isOpen the question
 */
function timeLeft({ commonDeadline, welcome, scene, state }, isOpen) {
  if (state.over || scene.replay || !(isOpen || commonDeadline)) return null;
  const whole = welcome.paces[scene.table?.pace ?? ""]?.decision_seconds;
  const words = isOpen
    ? "Be quick: speed earns extra points in the first 30 seconds."
    : "The quiz goes on when the quizmaster is ready, or this runs out.";
  const attributes = { class: isOpen ? "qz-time qz-open" : "qz-time", "--whole": whole };
  return h("div", attributes, clock(commonDeadline), h("p", {}, words));
}

/** @param {State} state */
function scoreboard(state) {
  const best = state.scores[0]?.total || 1;
  const rows = state.scores.map(({ place, seat, total, points }) =>
    h(
      "li",
      {
        class: isYou(state, seat) ? "qz-you" : null,
        "--share": total / best,
        "--seat": seatColour(seat),
      },
      h("span", { class: "qz-place" }, place),
      h("span", { class: "qz-name" }, shown(state, seat), isYou(state, seat) && " (you)"),
      h("span", { class: "qz-gain" }, points > 0 && `+${points}`),
      h("strong", {}, total),
    ),
  );
  const more = state.players - rows.length;
  return [
    h("h2", {}, "Scores"),
    h("ol", {}, rows),
    more > 0 && h("button", { class: "quiet", "data-command": "scoreboard" }, `And ${more} more`),
  ];
}
