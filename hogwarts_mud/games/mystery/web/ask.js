/** What must be done now: the dice, the question, the clock and the choices. */

/** @import { Components, Draft, Now, Piece, Revise, State } from "./mystery.js" */
import { disc, isYou, shown } from "../../../web/static/boards.js";
import { clock, commandButton, seatColour, sentence } from "../../../web/static/controls.js";
import { h, redraw, svg } from "../../../web/static/dom.js";
import { askForAHint, drawHint } from "./advice.js";
import { nameOf, offersOdds } from "./cards.js";
import { icon, placed } from "./drawings.js";
import { mountOptions } from "./options.js";
import { movable, pieceInHand, targetsOf } from "./targets.js";
import { ONCE_EXPELLED } from "./verdict.js";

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
function isExpelled(state) {
  return state.players.some(({ seat, place }) => isYou(state, seat) && !place);
}

/**
 * A line under the question, where one is needed.
 * @param {State} state
 * @param {Piece | undefined} piece the one in hand
 */
function explanation(state, piece) {
  if (piece !== "ghost") return isExpelled(state) && !state.over ? ONCE_EXPELLED : "";
  const cost = state.dice[0] === state.dice[1] ? "as well as" : "instead of";
  return `He moves ${cost} your hat. Catch a rival to see one of their cards and send them to the Great Hall.`;
}

/** @param {Now} now */
function whileWaiting({ state, scene }) {
  if (state.over) return state.winner ? `${nameOf(state, state.winner)} solved it!` : "Nobody won.";
  if (!state.turn) return "The cards are dealt.";
  if (isYou(state, state.turn)) return "Waiting for the others…";
  const seat = state.replay ? null : scene.table?.seats[state.turn - 1];
  const turn = `${shown(state, state.turn)} is ${seat?.away && !seat.stand_in ? "away" : "playing"}.`;
  return isExpelled(state) ? `You are expelled. ${turn}` : turn;
}

/**
 * @param {HTMLElement} root
 * @param {Components} components
 * @param {Revise} revise
 */
export function mountAsk(root, components, revise) {
  const [dice, timer] = [h("span", { class: "mys-dice" }), h("span")];
  const [question, choices] = [h("h2"), h("div", { class: "mys-choices" })];
  const [tools, note] = [h("span", { class: "mys-tools" }), h("p", { class: "mys-note" })];
  root.append(h("header", {}, dice, question, timer, tools), note, choices);
  const drawOptions = mountOptions(components, revise);
  // If they kept the class, they would roll again each time the panel came back into sight.
  for (const ending of ["animationend", "animationcancel"])
    dice.addEventListener(ending, ({ target }) =>
      /** @type {Element} */ (target).classList.remove("rolling"),
    );

  /**
   * @param {Piece} piece the one that is not in hand
   */
  function switchButton(piece) {
    const onclick = () => revise({ piece, place: null, zoom: null });
    const label = piece === "hat" ? "Use my hat" : "Use the Ghost";
    return h("button", { class: "mys-switch", "data-key": "piece", onclick }, icon(piece), label);
  }

  async function advise() {
    const { decision } = root.dataset;
    const hint = await askForAHint();
    if (hint && decision === root.dataset.decision)
      revise({ hint, piece: null, place: null, zoom: null });
  }

  /** @param {{command: string, label: string}[]} moves */
  function confirmButtons(moves) {
    const onclick = () => revise({ place: null, zoom: null });
    return [
      ...moves.map(({ command, label }) => commandButton(command, label, { class: "gold-button" })),
      h("button", { onclick }, "Back"),
    ];
  }

  return (/** @type {Now} */ now, /** @type {Draft} */ draft) => {
    const { state, prompt, deadline } = now;
    redraw(dice, [state.dice, !state.turn], () => !!state.turn && state.dice.map(drawDie));
    if (now.news.some(({ kind }) => kind === "rolled"))
      for (const die of dice.children) die.classList.add("rolling");
    redraw(timer, deadline, () => clock(deadline));
    root.classList.toggle("open", prompt !== null);
    root.dataset.decision = String(state.decision);
    root.style.setProperty("--seat", seatColour(state.seat ?? 1));
    if (prompt && prompt.kind !== "decision") return; // the page's own dialog is over it

    const piece = pieceInHand(now, draft);
    const picked = targetsOf(components.board, now, piece).find(({ id }) => id === draft.place);
    const other = movable(now).find((each) => each !== piece);
    const asked = draft.piece === "ghost" ? "Pick a square for the Ghost." : prompt?.question;
    const toConfirm = picked && `To ${picked.kind === "square" ? "this square" : picked.name}?`;
    question.textContent = sentence(toConfirm ?? asked ?? whileWaiting(now));
    const hint = prompt && !picked ? draft.hint : null;
    note.textContent = hint ? "" : explanation(state, piece);
    const mayHint = prompt !== null && offersOdds(state);
    redraw(tools, [mayHint, hint], () => {
      const [label, onclick] = hint ? ["Back", () => revise({ hint: null })] : ["Advice", advise];
      return mayHint && h("button", { class: "quiet", "data-key": "advice", onclick }, label);
    });
    redraw(choices, [state.decision, prompt?.options, picked, piece, other, hint], () => {
      if (picked) return confirmButtons(picked.moves);
      return hint ? drawHint(hint) : [...drawOptions(now, piece), other && switchButton(other)];
    });
  };
}
