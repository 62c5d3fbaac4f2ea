/** The forms that open a table, and the choices that a table has. */

/** @import { Choice } from "./forms.js" */
/** @import { GameInfo, Text, Welcome } from "./protocol.js" */
import { send } from "./connection.js";
import { sentence } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { choiceField, commandForm } from "./forms.js";

/**
 * @param {string[]} values
 * @param {(value: string) => string} words
 * @returns {Choice["values"]}
 */
function worded(values, words = sentence) {
  return values.map((value) => [value, words(value)]);
}

/** @param {number} pause the seconds that a bot waits before it moves */
function botSpeed(pause) {
  if (pause < 0.5) return pause ? "quick" : "instant";
  return pause < 1.5 ? "steady" : "slow";
}

/**
 * @param {Welcome} welcome
 * @param {GameInfo} game
 * @param {string} chosen
 * @returns {Choice}
 */
export function paceChoice({ paces }, { all_at_once }, chosen) {
  const values = worded(Object.keys(paces), (pace) => {
    const { decision_seconds: seconds = 0, pause_seconds: pause = 0 } = paces[pace] ?? {};
    const time = seconds % 60 ? `${seconds} s` : `${seconds / 60} min`;
    if (all_at_once) return `${seconds ? time : "No limit"} (${pause ? pace : "with no breaks"})`;
    return `${sentence(pace)}: ${seconds ? `${time} a move` : "no clock"}, ${botSpeed(pause)} bots`;
  });
  if (all_at_once) return { name: "pace", label: "Time for each question", values, chosen };
  const note = (/** @type {string} */ pace) =>
    `${paces[pace]?.window_seconds} seconds to respond to an appeal or a spell.`;
  return { name: "pace", label: "Pace", values, chosen, note };
}

/**
 * @param {GameInfo["options"][number]} option
 * @param {string | null} chosen
 * @returns {Choice}
 */
export function optionChoice({ name, purpose, values, meanings }, chosen) {
  const known = worded(values, (value) => sentence(meanings[value] ?? value));
  const label = purpose.replace(/\.$/, "") || sentence(name);
  return {
    name,
    label,
    chosen: chosen ?? "",
    values: chosen ? known : [["", "The usual"], ...known],
  };
}

/**
 * @param {boolean} isPrivate
 * @param {boolean} isWatchable
 * @returns {Choice[]}
 */
export function accessChoices(isPrivate, isWatchable) {
  return [
    {
      name: "private",
      label: "Who can join",
      values: [
        ["on", "Only those who are invited"],
        ["off", "Anyone in the castle"],
      ],
      chosen: isPrivate ? "on" : "off",
    },
    {
      name: "watch",
      label: "Who can watch, or replay it",
      values: [
        ["off", "Only its players"],
        ["on", "Anyone"],
      ],
      chosen: isWatchable ? "on" : "off",
    },
  ];
}

/** It appears if the server says that it has any packs. */
function packField() {
  const field = h("div", { hidden: true });
  /** @param {Text} reply */
  function replied({ lines }) {
    const offered = lines.flat().filter(([, style]) => style.startsWith("typed"));
    const packs = offered.flatMap(([option]) => option.match(/^pack=(.+)/)?.[1] ?? []);
    const values = worded(["", ...packs], (pack) => pack || "The built-in box");
    field.append(choiceField({ name: "pack", label: "Questions", values, chosen: "" }));
    field.hidden = !packs.length;
  }
  send("packs", { quiet: true, replied });
  return field;
}

/**
 * @param {Welcome} welcome
 * @param {GameInfo} game
 */
function usualLevel({ usual }, { levels }) {
  return levels.includes(usual.level) ? usual.level : (levels[0] ?? "");
}

/**
 * @param {Welcome} welcome
 * @param {GameInfo} game
 * @param {number} fewest bots
 * @param {number} usual bots
 */
function botFields(welcome, game, fewest, usual) {
  const most = game.seats[1] - 1;
  const counts = worded(Array.from({ length: most - fewest + 1 }, (_, n) => `${fewest + n}`));
  const chosen = `${Math.min(Math.max(usual, fewest), most)}`;
  const level = { name: "level", label: "Their skill", values: worded(game.levels) };
  return h(
    "div",
    { class: "field-pair" },
    choiceField({ name: "bots", label: "Bots", values: counts, chosen }),
    choiceField({ ...level, chosen: usualLevel(welcome, game) }),
  );
}

/**
 * @param {Welcome} welcome
 * @param {GameInfo} game
 */
function termFields(welcome, game) {
  const pace = paceChoice(welcome, game, welcome.usual.pace);
  const options = game.options.map((option) => optionChoice(option, option.usual));
  const choices = game.all_at_once ? [...options, pace] : [pace, ...options];
  return [...choices.map((choice) => choiceField(choice)), game.takes_packs && packField()];
}

/**
 * @param {string} verb
 * @param {GameInfo} game
 * @returns {(values: Record<string, string>) => string}
 */
function opening(verb, { key, options }) {
  return (values) => {
    const given = Object.entries(values).filter(
      ([name, value]) => value && value !== options.find((each) => each.name === name)?.usual,
    );
    return [verb, key, ...given.map((pair) => pair.join("="))].join(" ");
  };
}

/**
 * @param {Welcome} welcome
 * @param {GameInfo} game
 */
export function openPlayForm(welcome, game) {
  const bots = botFields(welcome, game, game.seats[0] - 1, welcome.usual.bots);
  const form = commandForm("Play", opening("play", game), bots, termFields(welcome, game));
  openDialog(game.title, form);
}

/**
 * A table starts closed to strangers, since its host may be a child.
 * @param {Welcome} welcome
 * @param {GameInfo} game
 */
export function openHostForm(welcome, game) {
  const [bots, terms] = [botFields(welcome, game, 0, 0), termFields(welcome, game)];
  const [joining, watching] = accessChoices(true, false).map((choice) => choiceField(choice));
  const [shown, fold, folded] = game.all_at_once
    ? [[...terms, joining], "Bots and spectators", [bots, watching]]
    : [[joining, watching], "Bots, pace and more", [bots, ...terms]];
  const form = commandForm(
    "Open a table",
    opening("host", game),
    h("p", {}, "You will get a link to send. Friends need no account."),
    shown,
    h("details", {}, h("summary", {}, fold), h("div", { class: "stack" }, folded)),
  );
  openDialog(game.title, form);
}
