/** The seats of a table that is gathering, and the ways to fill and share them. */

/** @import { Castle, GameInfo, SafeTalk, Table } from "./protocol.js" */
import { labelled } from "./boards.js";
import { commandButton, seatBadge, sentence } from "./controls.js";
import { openDialog, openMenu } from "./dialogs.js";
import { h } from "./dom.js";
import { commandForm, nameField } from "./forms.js";
import { icon } from "./icons.js";
import { choices } from "./safe_talk.js";

const MOST_TO_PAIR_WITH = 12; // at a larger table only the teams are offered
const LARGEST_TEAM = 6;

/**
 * @param {Table} table
 * @param {string} you
 */
export function seatList({ seats, host, is_host, host_presides, awaited }, you) {
  const rows = seats.map(({ name, bot, members, away, options, program }, index) => {
    const notes = [
      members.includes(you) && "You",
      host && members.includes(host) && (host_presides ? "Quizmaster" : "Host"),
      bot && `${sentence(bot)} bot`,
      !bot && members.join() !== name && `Team of ${members.join(", ")}`,
      away && "Away just now",
      ...Object.entries(options).map(([key, value]) => `${sentence(key)}: ${value}`),
    ];
    const removable = is_host ? (bot ? [name] : members).filter((each) => each !== you) : [];
    return h(
      "li",
      { class: away ? "away" : null },
      seatBadge(index + 1),
      h(
        "div",
        {},
        h("strong", {}, labelled(name, program)),
        h("p", { class: "faint" }, notes.filter(Boolean).join(" · ")),
      ),
      removable.map((each) =>
        commandButton(`kick ${each}`, [icon("close"), members.length > 1 && each], {
          class: "quiet",
          "aria-label": `Remove ${each}`,
          title: `Remove ${each}`,
        }),
      ),
    );
  });
  const waiting = awaited.map((name) =>
    h(
      "li",
      { class: "away" },
      h("div", {}, h("strong", {}, name), h("p", { class: "faint" }, "Has not answered yet")),
    ),
  );
  return h("ul", { class: "listing" }, rows, waiting);
}

/**
 * @param {Table} table
 * @param {SafeTalk | null} safeTalk
 */
function openTeams({ id, seat, seats, host, host_presides }, safeTalk) {
  const joins = seats
    .filter(({ bot }, index) => !bot && index + 1 !== seat)
    .filter(({ members }) => members.length < LARGEST_TEAM)
    .filter(({ members }) => !(host_presides && host && members.includes(host)))
    .filter(({ name, members }) => seats.length <= MOST_TO_PAIR_WITH || `${members}` !== name)
    .map(({ name }) => commandButton(`join ${id} team=${name}`, `Share a seat with ${name}`));
  const form = commandForm(
    "Make a team",
    ({ name }) => `join ${id} team=${name}`,
    nameField("A new team's name"),
  );
  const taken = seats.map(({ name }) => name.toLowerCase());
  const free = safeTalk?.teams.filter((name) => !taken.includes(name.toLowerCase()));
  const dialog = openDialog(
    "Teams",
    h("p", {}, "A team shares one seat, and any member can play for it."),
    h("div", { class: "options", onclick: () => dialog.close() }, joins),
    free ? [h("h3", {}, "Or make a team"), choices(`join ${id} team=`, free)] : form,
  );
}

/**
 * @param {Table} table
 * @param {GameInfo} game
 * @param {SafeTalk | null} safeTalk
 */
export function seatButtons(table, { levels }, safeTalk) {
  const bots = () =>
    openMenu(
      "Add a bot",
      levels.map((level) => commandButton(`addbot ${level}`, [icon("bot"), sentence(level)])),
    );
  const canAdd = table.is_host && table.free > 0;
  const presides = table.is_host && table.host_presides;
  const own = table.seat ? table.seats[table.seat - 1] : null;
  const canLeave = own && `${own.members}` !== own.name && (table.free > 0 || !own.members[1]);
  const buttons = h(
    "div",
    { class: "row" },
    canAdd && commandButton("addbot", [icon("plus"), "Add a bot"]),
    canAdd && h("button", { "data-key": "levels", onclick: bots }, icon("bot"), "Pick its skill"),
    own &&
      !presides &&
      h(
        "button",
        { "data-key": "teams", onclick: () => openTeams(table, safeTalk) },
        icon("friends"),
        "Teams",
      ),
    canLeave && commandButton(`join ${table.id} alone`, "Leave the team"),
  );
  const advice =
    "Players make their own teams. One presses Teams and names it, and the others press Teams " +
    `and pick it. A team of up to ${LARGEST_TEAM} gives one answer.`;
  return h("div", { class: "stack" }, buttons, presides && h("p", { class: "faint" }, advice));
}

/**
 * Those in the room whom one may invite.
 * @param {Table} table
 * @param {Castle | null} castle
 */
export function invitable({ seat, seats, is_host, private: isPrivate }, castle) {
  if (!(castle && seat) || (isPrivate && !is_host)) return [];
  const seated = seats.flatMap(({ members }) => members);
  return castle.people.map(({ name }) => name).filter((name) => !seated.includes(name));
}
