/** A table before its game starts: its link, its seats, its options, and the start. */

import { nameForm } from "./account.js";
import { run } from "./commands.js";
import { commandButton, sentence } from "./controls.js";
import { h, redraw } from "./dom.js";
import { choiceField } from "./forms.js";
import { invitable, seatButtons, seatList } from "./gathering_seats.js";
import { icon } from "./icons.js";
import { recall } from "./memory.js";
/** @import { Choice } from "./forms.js" */
/** @import { GameInfo, Now, Table, View, Welcome } from "./protocol.js" */
import { gameWithKey } from "./now.js";
import { linkToShare } from "./share.js";
import { accessChoices, optionChoice, paceChoice } from "./table_forms.js";

/** @param {NonNullable<Table["invitation"]>} invitation */
function invitationCard({ link, command }) {
  return h(
    "section",
    { class: "card stack invitation" },
    h("h2", {}, "Send your friends this link"),
    linkToShare(link, "The link to this table"),
    h(
      "p",
      {},
      "In a terminal that is connected to this server, they type ",
      h("code", {}, command),
    ),
  );
}

/**
 * The host can change each choice, and the others can read it.
 * @param {Table} table
 * @param {Choice} choice
 * @param {string} whose the seat's name, if it is for one alone
 */
function adjustment({ is_host }, choice, whose = "") {
  const words = choice.values.find(([value]) => value === choice.chosen)?.[1];
  if (!is_host) return h("p", {}, h("strong", {}, `${choice.label}: `), words);
  return choiceField(choice, async ({ target }) => {
    const select = /** @type {HTMLSelectElement} */ (target);
    const command = ["adjust", whose, `${choice.name}=${select.value}`].filter(Boolean).join(" ");
    if (await run(command)) select.value = choice.chosen;
  });
}

/**
 * @param {Welcome} welcome
 * @param {GameInfo} game
 * @param {Table} table
 */
function optionFields(welcome, game, table) {
  const pace = paceChoice(welcome, game, table.pace);
  const own = game.options.map((each) => optionChoice(each, table.options[each.name]?.[0] ?? null));
  const choices = [
    ...(game.all_at_once ? [...own, pace] : [pace, ...own]),
    ...accessChoices(table.private, table.watchable),
  ];
  return [
    ...choices.map((choice) => adjustment(table, choice)),
    table.pack && h("p", {}, h("strong", {}, "Questions: "), table.pack),
    h("p", { class: "faint" }, table.rating),
  ];
}

/**
 * Tells the host of each option that friends change by sitting down, and offers to keep it.
 * @param {GameInfo} game
 * @param {Table} table
 */
function lossesToCompany({ options }, { is_host, only_alone, options: chosen, rated }) {
  return options.flatMap(({ name, meanings }) => {
    const [alone, now = ""] = [only_alone[name], chosen[name]?.[0]];
    if (!(is_host && alone)) return [];
    const [had, has] = [alone, now].map((value) => meanings[value] ?? `${name} is ${value}`);
    const words =
      now === alone
        ? `While you are the only person here, ${had}. That ends when a friend sits down.`
        : `It was: ${had}. That ended when a friend sat down. Now ${has}.`;
    const cost = rated && " Changing back makes the game unrated.";
    const keep = commandButton(
      `adjust ${name}=${alone}`,
      `${now === alone ? "Keep it" : "Change back"}: ${had}`,
    );
    return h(
      "section",
      { class: "card stack" },
      h("h2", {}, sentence(name)),
      h("p", {}, words, cost),
      keep,
    );
  });
}

/**
 * @param {GameInfo} game
 * @param {Table} table
 */
function handicapFields({ options }, table) {
  return options
    .filter(({ per_seat }) => per_seat)
    .flatMap((option) =>
      table.seats.map(({ name, options: own }, index) => {
        const common = table.options[option.name];
        const chosen = own[option.name] ?? common?.[index] ?? common?.at(-1) ?? null;
        const label = `${name}'s ${option.name}`;
        return adjustment(table, { ...optionChoice(option, chosen), label }, name);
      }),
    );
}

/**
 * @param {Table} table
 * @param {number} lacking players
 */
function readiness({ host, is_host, is_rematch, awaited }, lacking) {
  if (awaited.length) return `Waiting for ${awaited.join(", ")} to agree.`;
  if (is_host && lacking > 0) return `It needs ${lacking} more: a friend, or a bot.`;
  if (is_rematch) return "It starts when all have agreed.";
  return is_host ? "Start when everyone is here." : `Waiting for ${host} to start.`;
}

/**
 * @param {Now["scene"]["you"]} you
 * @param {Table} table
 * @param {number} lacking players
 */
function waysOn(you, { id, seat, free, is_host }, lacking) {
  return [
    is_host &&
      commandButton("start", [icon("play"), "Start"], { class: "primary", disabled: lacking > 0 }),
    !(seat || you.only_watches) &&
      free > 0 &&
      commandButton(`join ${id}`, "Take a seat", { class: "primary" }),
  ];
}

/**
 * @param {Welcome} welcome
 * @param {GameInfo} game
 * @param {Table} table
 */
function heading({ games }, { key, title, cover }, { id, seat, is_rematch }) {
  const others = is_rematch && seat ? games.filter((each) => each.key !== key) : [];
  return [
    h("img", { src: cover, alt: "" }),
    h(
      "div",
      {},
      h("h1", {}, title),
      h("p", { class: "faint" }, is_rematch ? `A rematch, at table ${id}` : `Table ${id}`),
    ),
    commandButton(`rules ${key}`, "Rules"),
    ...others.map((each) => commandButton(`rematch ${each.key}`, `Ask for ${each.title} instead`)),
  ];
}

/**
 * @param {HTMLElement} root
 * @param {Now} first
 * @returns {View}
 */
export function mountGathering(root, first) {
  const stack = () => h("div", { class: "stack" });
  const top = h("header", { class: "row" });
  const [status, ways] = [h("p", { role: "status" }), h("div", { class: "gathering-ways" })];
  const leave = first.scene.you.only_watches
    ? h("a", { class: "button", href: "/" }, "Leave")
    : commandButton("leave", "Leave");
  const [link, seats, invites, options, handicaps] = [stack(), stack(), stack(), stack(), stack()];
  const naming = h("section", { class: "card naming" }, nameForm("What shall we call you?"));
  const handicapping = h("details", {}, h("summary", {}, "Give someone a head start"), handicaps);
  const cards = h(
    "div",
    { class: "gathering-cards" },
    h("section", { class: "card stack" }, h("h2", {}, "Seats"), seats, invites),
    h("section", { class: "card stack" }, h("h2", {}, "Options"), options, handicapping),
  );
  const losses = stack();
  const body = h("div", { class: "stack" }, top, naming, link, losses, cards);
  root.append(h("div", { class: "gathering" }, body, h("footer", {}, leave, status, ways)));

  return (now) => {
    const { welcome, castle, scene } = now;
    const { you, table } = scene;
    const game = gameWithKey(welcome, table?.game);
    if (!(table && game)) return;
    const guests = invitable(table, castle);
    naming.hidden =
      !table.seat || Boolean(you.house || you.safe_talk) || you.name === recall().name;
    link.hidden = !table.invitation;
    invites.hidden = !guests.length;
    handicapping.hidden = !(table.is_host && game.options.some(({ per_seat }) => per_seat));
    redraw(top, [table.is_rematch, table.seat], () => heading(welcome, game, table));
    redraw(link, table.invitation, () => table.invitation && invitationCard(table.invitation));
    redraw(seats, scene, () => [
      seatList(table, you.name),
      seatButtons(table, game, you.safe_talk),
    ]);
    redraw(invites, guests, () =>
      h(
        "div",
        { class: "row chips" },
        h("h3", {}, "In this room"),
        guests.map((name) => commandButton(`invite ${name}`, `Invite ${name}`)),
      ),
    );
    const { pace, options: chosen, private: isPrivate, watchable, rating, is_host } = table;
    redraw(options, [pace, chosen, isPrivate, watchable, rating, is_host], () =>
      optionFields(welcome, game, table),
    );
    redraw(losses, [table.only_alone, chosen, table.rated, is_host], () =>
      lossesToCompany(game, table),
    );
    losses.hidden = !losses.childElementCount;
    redraw(handicaps, [table.seats, chosen], () => handicapFields(game, table));
    const lacking = game.seats[0] - table.seats.length;
    const news = readiness(table, lacking);
    redraw(status, news, () => news);
    redraw(ways, scene, () => waysOn(you, table, lacking));
  };
}
