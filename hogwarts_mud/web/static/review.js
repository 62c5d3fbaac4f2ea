/** A game's review, in a dialog: who was ahead when, and one seat's best and worst turns. */

/** @import { Text, View } from "./protocol.js" */
/** @import { Measure, Progress } from "./review_chart.js" */
import { commandButton } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { h, redraw } from "./dom.js";
import { chart, figures, sample } from "./review_chart.js";
import { styled } from "./styled.js";

/**
 * @typedef {object} Review
 * @property {number} table
 * @property {number | null} seat
 * @property {Progress[]} seats
 * @property {string[]} remarks
 * @property {{ words: string }[]} moves
 */

/** @param {Progress} progress */
function verdict({ knew, expelled }) {
  const known = knew === null ? "Was never sure" : `Could know in round ${knew}`;
  return expelled ? `${known}; expelled in round ${expelled}` : known;
}

/**
 * @param {Review} review
 * @param {number} width of the chart
 */
function drawn({ table, seat, seats, remarks, moves }, width) {
  const keys = seats.map((each) =>
    commandButton(
      `review ${table} as ${each.name}`,
      [sample(each.seat), h("span", {}, each.name, h("small", {}, verdict(each)))],
      { "aria-current": each.seat === seat },
    ),
  );
  const chosen = seats.find((each) => each.seat === seat);
  const charted = (/** @type {Measure} */ measure) => [
    chart(seats, measure, seat, width),
    h("div", { class: "unseen" }, figures(seats, measure)),
  ];
  const notes = [...moves.map(({ words }) => words), ...remarks].map((words) =>
    h("p", { class: "review-remark" }, words),
  );
  const advice = notes.length ? notes : h("p", {}, "There was no turn to rate.");
  return [
    h("p", {}, "Each player's chance of winning, after each round."),
    ...charted("chances"),
    h("div", { class: "review-keys" }, keys),
    h(
      "div",
      { class: "stack" },
      chosen
        ? [h("h3", {}, `Notes for ${chosen.name}`), ...[advice].flat()]
        : h("p", { class: "faint" }, "Choose a player to see their best and worst turns."),
    ),
    h("p", {}, "The solutions still possible, after each round. At 1, the mystery is solved."),
    ...charted("solutions"),
  ];
}

/** @returns {View} */
export function mountReview() {
  const body = h("div", { class: "stack" });
  /** @type {Text | undefined} */
  let shown;
  return ({ topics: { review: text } }) => {
    if (!text || text === shown) return;
    shown = text;
    const review = /** @type {Review} */ (text.data);
    if (!body.isConnected) openDialog(`Review of game ${review.table}`, body).className = "review";
    const width = body.clientWidth;
    // A game whose review has other data than Mystery's is shown in its words.
    const hasChart = review.seats?.[0]?.solutions;
    redraw(body, [text, width], () => (hasChart ? drawn(review, width) : styled(text.lines)));
  };
}
