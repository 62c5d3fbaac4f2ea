/** The latest question as a card, with how it went, and how the one before it went. */

/** @import { Components, Now, Question, State, View } from "./trivia.js" */
import { isYou, watchForJumps, whose } from "../../../web/static/boards.js";
import { h, redraw } from "../../../web/static/dom.js";
import { sign } from "./pictures.js";
import { does, nameOf } from "./wording.js";

/**
 * What the events said of a question, and the state does not.
 * @typedef {{ typed: Record<number, string | null>, onTheSide?: "right" | "wrong" }} Heard
 * @typedef {Pick<Question, "number" | "replies" | "answer">} Outcome
 */

const LONG = 160; // characters
const HIDDEN_WORDS = "(not shown)"; // what the server sends for an answer that one may not see
const VERDICTS = {
  right: ["right", "right!"],
  allowed: ["right", "right, on appeal!"],
  vague: ["question", "close."],
  wrong: ["wrong", "wrong."],
  silent: ["wrong", "no answer."],
};

/**
 * @param {HTMLElement} root
 * @param {Components} components
 * @returns {View}
 */
export function mountQuestion(root, components) {
  /** @type {Map<number, Heard>} */
  const heard = new Map();
  /**
   * How your latest question went, until you roll again. Quick bots may have had several since.
   * @type {Outcome | null}
   */
  let own = null;
  const hasJumped = watchForJumps();

  /** @param {Now} now */
  function listen({ state, news }) {
    if (hasJumped({ state, news })) {
      heard.clear();
      own = null;
    }
    const read = news.filter(({ kind }) => kind === "question_read");
    let number = (state.question?.number ?? 0) - read.length;
    for (const event of news) {
      if (event.kind === "question_read") heard.delete(++number);
      const notes = heard.get(number) ?? { typed: {} };
      heard.set(number, notes);
      if (event.kind === "answered") notes.typed[event.seat] = event.typed;
      if (event.kind === "answered" && isYou(state, event.seat)) {
        own = {
          number,
          replies: [{ seat: event.seat, verdict: event.typed ? event.verdict : "silent" }],
          answer: null,
        };
      }
      if (event.kind === "answer_revealed" && own?.number === number) own.answer = event.answer;
      if (event.kind === "rolled" && event.seat === state.seat) own = null;
      if (event.kind === "appeal_heard") own = null; // its verdict may no longer hold
      if (event.kind === "side_answers_marked" && state.seat) {
        if (event.right.includes(state.seat)) notes.onTheSide = "right";
        if (event.wrong.includes(state.seat)) notes.onTheSide = "wrong";
      }
    }
  }

  return (now) => {
    listen(now);
    const { state, prompt, decision } = now;
    const { question, previous_question } = state;
    const isOvertaken = own && own.number !== question?.number && decision?.kind === "roll";
    const earlier = isOvertaken ? own : question?.answer === null ? previous_question : null;
    const notes = [question, earlier].map((each) => heard.get(each?.number ?? -1));
    const mayPick = decision?.kind === "pick" || Boolean(prompt?.side);
    root.hidden = !question;
    redraw(root, [question, earlier, notes, mayPick, state.seat], () => [
      earlier &&
        h(
          "div",
          { class: "tv-earlier" },
          h("i", {}, isOvertaken ? "Your question" : "Last question"),
          outcome(state, earlier, notes[1]),
        ),
      question && card(components, state, question, !mayPick, outcome(state, question, notes[0])),
    ]);
  };
}

/**
 * @param {Components} components
 * @param {State} state
 * @param {Question} question
 * @param {boolean} listsChoices
 * @param {HTMLElement[]} told
 */
function card(components, state, question, listsChoices, told) {
  const { category, final, text, choices, answer, challenger } = question;
  const kind = components.categories.find(({ name }) => name === category)?.id ?? "question";
  const looks = [
    final && "tv-final",
    answer !== null && "tv-settled",
    text.length > LONG && "tv-long",
  ];
  return h(
    "article",
    { class: ["tv-question", ...looks].filter(Boolean).join(" "), "data-kind": kind },
    final &&
      h(
        "p",
        { class: "tv-fanfare" },
        sign("spell"),
        sign("cup"),
        "The final question",
        sign("spell"),
      ),
    h(
      "h2",
      {},
      sign(kind),
      h("span", {}, category ?? "Question"),
      h("small", {}, `for ${nameOf(state, question.seat)}`),
    ),
    h(
      "div",
      {
        class: "tv-question-body",
        tabindex: 0,
        role: "group",
        "aria-label": "The question",
        "data-key": "question",
      },
      h("p", { class: "tv-question-text", id: "tv-question-text" }, text),
      listsChoices &&
        answer === null &&
        choices.length > 0 &&
        h(
          "ul",
          {},
          choices.map((choice) => h("li", {}, choice)),
        ),
      challenger &&
        h(
          "p",
          { class: "tv-verdict" },
          sign("hermione"),
          `${does(state, challenger, "call")} Hermione!`,
        ),
      told,
    ),
  );
}

/**
 * @param {State} state
 * @param {Outcome} question
 * @param {Heard | undefined} heard
 */
function outcome(state, { replies, answer }, heard) {
  /** @type {(mark: string, start: string, verdict: string) => HTMLElement} */
  const row = (mark, start, verdict) =>
    h(
      "p",
      { class: `tv-verdict tv-${mark}-mark` },
      sign(mark),
      h("span", {}, start, h("b", {}, verdict)),
    );
  const rows = replies.map(({ seat, verdict }) => {
    const [mark = "", words = ""] = VERDICTS[verdict];
    const typed = heard?.typed[seat];
    if (verdict === "silent") return row(mark, does(state, seat, "had ", "had "), words);
    const start =
      typed && typed !== HIDDEN_WORDS
        ? `${does(state, seat, "said", "said")} “${typed}”: `
        : does(state, seat, "were ", "was ");
    return row(mark, start, words);
  });
  if (answer !== null)
    rows.push(h("p", { class: "tv-answer" }, "The answer: ", h("b", {}, answer)));
  const side = state.seat && heard?.onTheSide;
  if (side) rows.push(row(side, `${whose(state, state.seat)} side answer was `, `${side}.`));
  return rows;
}
