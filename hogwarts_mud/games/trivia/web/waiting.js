/** Who is doing what, for one who has nothing to do. */

/** @import { Components, Now, Question, State } from "./trivia.js" */
import { isYou, watchForJumps, whose } from "../../../web/static/boards.js";
import { does, nameOf } from "./wording.js";

const STAGES = ["turn_began", "spell_cast", "rolled", "question_read", "appealed", "appeal_heard"];

/**
 * Gives a function that is shown each moment, and says what is going on.
 * @param {Components} components
 */
export function watchTheTurn({ board }) {
  const hasJumped = watchForJumps();
  let stage = ""; // the latest of STAGES, if it was seen
  return (/** @type {Now} */ { state, news, scene }) => {
    if (hasJumped({ state, news })) stage = "";
    stage = news.findLast(({ kind }) => STAGES.includes(kind))?.kind ?? stage;
    const { winner, turn, question } = state;
    if (winner) {
      const house = board.houses.find(({ id }) => id === state.players[winner - 1]?.house);
      return `${does(state, winner, "win")} this game’s House Cup for ${house?.name}!`;
    }
    if (state.over) return "The game is over.";
    if (scene.table?.paused && !state.replay) return "The game is paused.";
    if (question?.answer === null) return duringAQuestion(state, question);
    return turn ? betweenQuestions(state, turn, stage) : "The game is being set up.";
  };
}

/** @type {(state: State, question: Question) => string} */
function duringAQuestion(state, { seat, challenger, choices, replies }) {
  const hasMissed = replies.some((reply) => reply.seat === seat && reply.verdict !== "vague");
  const answerer = challenger && hasMissed ? challenger : seat;
  if (!isYou(state, answerer)) return `Waiting for ${nameOf(state, answerer)} to answer…`;
  if (challenger || choices.length) return "The others have a moment for their side answers.";
  return "The others have a moment to call Hermione, or to answer on the side.";
}

/** @type {(state: State, turn: number, stage: string) => string} */
function betweenQuestions(state, turn, stage) {
  const [player, isOwn] = [state.players[turn - 1], isYou(state, turn)];
  const owner = isOwn ? "your" : whose(state, turn);
  if (stage === "appealed") return `The others are voting on ${owner} appeal.`;
  const mayBeCasting = !isOwn && player?.spells;
  if (
    player?.place === player?.house &&
    !mayBeCasting &&
    ["turn_began", "rolled"].includes(stage)
  ) {
    const reader = (turn % state.players.length) + 1;
    return `${does(state, reader, "are", "is")} choosing the category of ${owner} final question.`;
  }
  if (!isOwn) return `It is ${nameOf(state, turn)}’s turn.`;
  return stage === "spell_cast" ? "Your spell may yet be countered…" : "Waiting for the others…";
}
