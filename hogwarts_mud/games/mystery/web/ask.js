/** What must be done now: the dice, the question, the clock and the choices. */

/** @import { Prompt } from "../../../web/static/protocol.js" */
/** @import { Components, Draft, Now, Piece, Revise, State } from "./mystery.js" */
import { clock, commandButton, seatColour, sentence } from "../../../web/static/controls.js";
import { h, redraw, svg } from "../../../web/static/dom.js";
import { cardFace, cardsOf, nameOf } from "./cards.js";
import { disc, icon, placed } from "./drawings.js";
import { hatIcon } from "./players.js";
import { movable, pieceInHand, targetsOf } from "./targets.js";

/** For each face, which of nine spots have a pip. Face 0 is the crest. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @param {number} face */
function drawDie(face) {
  const pips = [...(PIPS[face] ?? "")].map((spot) =>
    disc(6.5 + (Number(spot) % 3) * 5.5, 6.5 + Math.floor(Number(spot) / 3) * 5.5, 2.1),
  );
  return svg(
    "svg",
    { viewBox: "0 0 24 24", role: "img", "aria-label": face ? `Rolled ${face}` : "Rolled a crest" },
    svg("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 5 }),
    face ? svg("path", { d: pips.join("") }) : placed("crest", 12, 12, 18),
  );
}

/** @param {State} state */
function whileWaiting(state) {
  if (state.over) return state.winner ? `${nameOf(state, state.winner)} solved it!` : "Nobody won.";
  const isExpelled = state.players.some(({ seat, place }) => seat === state.seat && !place);
  const turn = state.turn ? `${state.names[state.turn - 1]} is playing.` : "The cards are dealt.";
  if (state.replay) return turn;
  if (state.turn && state.turn === state.seat) return "Waiting for the others…";
  return isExpelled ? `You are expelled. ${turn}` : turn;
}

/**
 * @param {HTMLElement} root
 * @param {Components} components
 * @param {Revise} revise
 */
export function mountAsk(root, components, revise) {
  const [dice, timer] = [h("span", { class: "mys-dice" }), h("span")];
  const [question, choices] = [h("h2"), h("div", { class: "mys-choices" })];
  const tools = h("span", { class: "mys-tools" });
  root.append(h("header", {}, dice, question, timer, tools), choices);
  let rolls = 0;

  /**
   * @param {Now} now
   * @param {Prompt["options"][number]} option
   */
  function drawOption(now, option) {
    const { state, tip, decision, prompt } = now;
    const { command, label } = option;
    const [verb = "", ...words] = command.split(" ");
    // The tutorial's tips name options by number.
    const number = tip && prompt && h("kbd", {}, prompt.options.indexOf(option) + 1);
    const [card] = verb === "show" ? cardsOf(components, words) : [];
    if (card) {
      const attributes = { class: "mys-card-button", "aria-label": `Show ${card.name}` };
      return commandButton(command, [number, cardFace(card)], attributes);
    }
    const seat = decision?.kind === "choose_player" && state.names.indexOf(words.join(" ")) + 1;
    const enters = targetsOf(components.board, now, "hat").some(
      ({ kind, moves }) => kind === "room" && moves[0]?.command === command,
    );
    const picture = seat
      ? hatIcon(seat)
      : (enters || verb === "ghost") && icon(enters ? "door" : verb);
    const content = [number, picture, sentence(label)];
    if (!words.length && (verb === "hunch" || verb === "accuse")) {
      const onclick = () => revise({ naming: verb });
      return h("button", { "data-key": verb, "aria-haspopup": "dialog", onclick }, content);
    }
    const isMain = enters || verb === "draw" || verb === "accuse";
    return commandButton(command, content, { class: isMain ? "mys-gold" : null });
  }

  /**
   * @param {Piece} piece the one that is not in hand
   */
  function switchButton(piece) {
    const onclick = () => revise({ piece, place: null, zoom: null });
    const label = piece === "hat" ? "Use my hat" : "Use the Ghost";
    return h("button", { class: "mys-switch", "data-key": "piece", onclick }, icon(piece), label);
  }

  /** @param {{command: string, label: string}[]} moves */
  function confirmButtons(moves) {
    const onclick = () => revise({ place: null, zoom: null });
    return [
      ...moves.map(({ command, label }) => commandButton(command, label, { class: "mys-gold" })),
      h("button", { onclick }, "Back"),
    ];
  }

  return (/** @type {Now} */ now, /** @type {Draft} */ draft) => {
    const { state, prompt, deadline } = now;
    if (now.news.some(({ kind }) => kind === "rolled")) rolls += 1;
    dice.classList.toggle("rolling", rolls > 0);
    redraw(dice, [state.dice, rolls, !state.turn], () => !!state.turn && state.dice.map(drawDie));
    redraw(timer, deadline, () => clock(deadline));
    root.classList.toggle("open", prompt !== null);
    root.dataset.decision = String(state.decision);
    root.style.setProperty("--seat", seatColour(state.seat ?? 1));
    if (prompt && prompt.kind !== "decision") return; // the page's own dialog is over it

    const piece = pieceInHand(now, draft);
    const picked = targetsOf(components.board, now, piece).find(({ id }) => id === draft.place);
    const other = movable(now).find((each) => each !== piece);
    const asked = draft.piece === "ghost" ? "Pick a square for the Ghost." : prompt?.question;
    const toConfirm = picked && `To ${picked.name}?`;
    question.textContent = sentence(toConfirm ?? asked ?? whileWaiting(state));
    const mayHint = prompt !== null && state.help === "odds";
    redraw(tools, mayHint, () => mayHint && commandButton("hint", "Hint", { class: "quiet" }));
    redraw(choices, [state.decision, prompt?.options, picked, piece, other, !now.tip], () => {
      if (picked) return confirmButtons(picked.moves);
      const options = (prompt?.options ?? []).filter(
        ({ command }) => piece !== "ghost" || !/^(move|accuse)\b/.test(command),
      );
      return [...options.map((option) => drawOption(now, option)), other && switchButton(other)];
    });
  };
}
