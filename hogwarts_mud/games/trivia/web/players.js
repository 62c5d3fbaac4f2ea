/** The players, each with their charms and all else that is known of them. */

/** @import { Table } from "../../../web/static/protocol.js" */
/** @import { Components, Player, State, View } from "./trivia.js" */
import { isYou, shown } from "../../../web/static/boards.js";
import { counted, seatBadge, seatColour } from "../../../web/static/controls.js";
import { h, redraw } from "../../../web/static/dom.js";
import { areaSign, charm, sign } from "./pictures.js";

/**
 * @param {HTMLElement} root
 * @param {Components} components
 * @returns {View}
 */
export function mountPlayers(root, components) {
  /** @type {HTMLElement[]} */
  const rows = [];
  /** @type {Player[]} */
  let before = [];
  return ({ state, scene, news }) => {
    state.players.forEach((player, index) => {
      rows[index] ??= root.appendChild(h("li", { "--seat": seatColour(player.seat) }));
      const row = rows[index];
      const seat = state.replay ? undefined : scene.table?.seats[index];
      const had = (news.length && before[index]?.charms) || player.charms;
      row.ariaCurrent = String(player.seat === (state.winner ?? state.turn));
      redraw(row, [player, seat, state.seat, state.winner, state.names, state.programs], () => [
        heading(state, player),
        charms(components, player, had),
        facts(components, player, seat),
      ]);
    });
    before = state.players;
  };
}

/**
 * The scores and your spells in a line, for when a small screen has no room for the rest.
 * @param {HTMLElement} root
 * @param {Components} components
 * @returns {View}
 */
export function mountStrip(root, { spells }) {
  return ({ state: { players, hand, seat } }) => {
    const scores = players.map(({ score, target }) => `${score}/${target}`);
    redraw(root, [scores, hand, seat], () => {
      const names = hand.map((id) => spells.find((each) => each.id === id)?.name);
      return [
        ...scores.map((score, index) =>
          h("span", {}, seatBadge(index + 1), index + 1 === seat && "You ", score),
        ),
        names.length > 0 &&
          h("span", { class: "tv-held" }, sign("card"), h("span", {}, names.join(", "))),
      ];
    });
  };
}

/** @type {(state: State, player: Player) => HTMLElement} */
function heading(state, { seat, score, target }) {
  return h(
    "p",
    { class: "tv-who" },
    seatBadge(seat),
    h("b", {}, shown(state, seat)),
    isYou(state, seat) && h("small", {}, "you"),
    seat === state.winner && sign("cup"),
    h("span", { class: "tv-score", "aria-hidden": true }, `${score}/${target}`),
    h("span", { class: "unseen" }, `${score} of ${counted(target, "charm")}`),
  );
}

/** @type {(components: Components, player: Player, had: string[]) => HTMLElement} */
function charms(components, { charms: held, score, target }, had) {
  /** @type {(among: string[], id: string) => number} */
  const copies = (among, id) => among.filter((each) => each === id).length;
  const pictures = [...new Set(held)].map((id) =>
    h(
      "span",
      { class: copies(held, id) > copies(had, id) ? "tv-gained" : null },
      charm(components, id),
      copies(held, id) > 1 && h("small", {}, copies(held, id)),
    ),
  );
  const wanted = Array.from({ length: target - score }, () => h("span", { class: "tv-wanted" }));
  return h("p", { class: "tv-charms" }, pictures, wanted);
}

/** @type {(components: Components, player: Player, seat?: Table["seats"][0]) => HTMLElement} */
function facts(components, player, seat) {
  const { place, detention, turns_to_miss, side_score } = player;
  const area = components.board.detentions.find(({ id }) => id === place);
  const house = components.board.houses.find(({ id }) => id === player.house);
  /** @type {(picture: string, words: string) => HTMLElement} */
  const trouble = (picture, words) => h("span", { class: "tv-trouble" }, sign(picture), words);
  const wayOut =
    detention?.tries && detention.rolls.length
      ? `roll ${detention.rolls.join("/")}, ${counted(detention.tries, "turn")} left`
      : detention?.tries
        ? "no roll will do"
        : "free next turn";
  return h(
    "p",
    { class: "tv-facts" },
    house &&
      h(
        "span",
        {},
        h(
          "span",
          { class: "tv-flag", "data-colour": house.colour, "aria-hidden": true },
          house.name[0],
        ),
        h("span", { class: "tv-detail" }, house.name),
      ),
    h(
      "span",
      {},
      sign("card"),
      player.spells,
      h("span", { class: "tv-detail" }, player.spells === 1 ? " spell" : " spells"),
    ),
    side_score !== null &&
      h(
        "span",
        { class: "tv-side" },
        sign("right"),
        side_score,
        h("span", { class: "tv-detail" }, side_score === 1 ? " side point" : " side points"),
      ),
    place === player.house
      ? h("b", {}, "at home")
      : player.score >= player.target && h("b", {}, "heading home"),
    seat && seat.members.length > 1 && h("span", {}, seat.members.join(", ")),
    seat?.stand_in ? h("span", {}, "stand-in") : seat?.away && h("span", {}, "away"),
    detention && trouble(areaSign(place), `${area?.label}: ${wayOut}`),
    turns_to_miss > 0 && trouble("lose_turn", `Misses ${counted(turns_to_miss, "turn")}`),
  );
}
