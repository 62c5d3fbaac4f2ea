/** A button for each of the prompt's options. */

/** @import { Prompt } from "../../../web/static/protocol.js" */
/** @import { Components, Now, Piece, Revise } from "./mystery.js" */
import { commandButton, sentence } from "../../../web/static/controls.js";
import { openDialog } from "../../../web/static/dialogs.js";
import { h } from "../../../web/static/dom.js";
import { plainLabel } from "./advice.js";
import { cardFace, cardsOf, knownAnswers } from "./cards.js";
import { icon } from "./drawings.js";
import { hatIcon } from "./players.js";
import { targetsOf } from "./targets.js";

/** @typedef {Prompt["options"][number] & {verb: string, rest: string, enters: boolean}} Option */

const MOST_HEADINGS = 3; // more ways to distant rooms share one button, which lists them

/**
 * @param {Components} components
 * @param {Now} now
 * @returns {Option[]}
 */
function optionsOf({ board }, now) {
  const entrances = targetsOf(board, now, "hat")
    .filter(({ kind }) => kind === "room")
    .flatMap(({ moves }) => moves.map(({ command }) => command));
  return (now.prompt?.options ?? []).map((option) => {
    const [verb = "", ...words] = option.command.split(" ");
    return { ...option, verb, rest: words.join(" "), enters: entrances.includes(option.command) };
  });
}

/**
 * Each piece has its own buttons, and a learner is not tempted to guess.
 * @param {Now} now
 * @param {Piece | undefined} piece the one in hand
 * @param {Option} option
 */
function isShown({ scene, state }, piece, { verb }) {
  if (verb === "accuse" && scene.table?.is_lesson && knownAnswers(state).length < 4) return false;
  return piece === "ghost" ? verb !== "move" && verb !== "accuse" : verb !== "ghost";
}

/**
 * @param {Now} now
 * @param {Option} option
 */
function pictureFor({ decision, state }, { verb, rest, enters }) {
  if (decision?.kind === "choose_player") return hatIcon(state.names.indexOf(rest) + 1);
  if (enters) return icon("door");
  return verb === "ghost" && icon("ghost");
}

/**
 * Gives the function that draws the buttons afresh.
 * @param {Components} components
 * @param {Revise} revise
 */
export function mountOptions(components, revise) {
  /** @type {HTMLDialogElement | undefined} */
  let list;

  /**
   * @param {Now} now
   * @param {Option} option
   */
  function optionButton(now, option) {
    const { command, label, verb, rest, enters } = option;
    const [card] = verb === "show" ? cardsOf(components, [rest]) : [];
    if (card) {
      const attributes = { class: "mys-card-button", "aria-label": `Show ${card.name}` };
      return commandButton(command, cardFace(card), attributes);
    }
    if (!rest && (verb === "hunch" || verb === "accuse")) {
      const onclick = () => revise({ naming: verb });
      return h("button", { "data-key": verb, onclick }, sentence(label));
    }
    const isMain = enters || verb === "draw" || verb === "accuse";
    const content = [pictureFor(now, option), plainLabel(label)];
    return commandButton(command, content, { class: isMain ? "gold-button" : null });
  }

  /** @param {Option[]} headings */
  function listButton(headings) {
    const close = () => list?.close();
    function onclick() {
      const buttons = headings.map(({ command, label }) =>
        commandButton(command, sentence(label), { onclick: close }),
      );
      list = openDialog("Which way?", h("div", { class: "options" }, buttons));
    }
    const attributes = { "data-key": "headings", "aria-haspopup": "dialog", onclick };
    return h("button", attributes, "Head for a room…");
  }

  return (/** @type {Now} */ now, /** @type {Piece | undefined} */ piece) => {
    list?.close();
    const options = optionsOf(components, now).filter((option) => isShown(now, piece, option));
    const moves = options.filter(({ verb }) => verb === "move");
    const headings = moves.filter(({ enters }) => !enters);
    const tooMany = headings.length > MOST_HEADINGS ? headings : [];
    const folded = now.scene.table?.is_lesson ? moves.slice(1) : tooMany; // a learner gets the best
    return options.flatMap((option) => {
      if (!folded.includes(option)) return optionButton(now, option);
      return option === folded.at(-1) ? listButton(folded) : [];
    });
  };
}
