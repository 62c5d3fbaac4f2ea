/** Choosing the level of a game for one. */

/** @import { GameInfo, Now } from "./protocol.js" */
import { commandButton } from "./controls.js";
import { openMenu } from "./dialogs.js";
import { h } from "./dom.js";
import { gameWithKey } from "./now.js";

/** @param {GameInfo} game */
function levelsOf({ options }) {
  return options.find(({ name }) => name === "level")?.values ?? [];
}

/**
 * A button that opens the menu of levels.
 * @param {GameInfo} game
 * @param {string} label
 * @param {import("./dom.js").Attributes} attributes
 */
export function levelChooser(game, label, attributes = {}) {
  const levels = levelsOf(game);
  const notes = { 0: ": the easiest", [levels.length - 1]: ": the hardest" };
  const item = (/** @type {string} */ level, /** @type {number} */ at) =>
    commandButton(`${game.key} ${level}`, `Level ${level}${notes[at] ?? ""}`);
  const onclick = () => openMenu("Choose a level", levels.map(item));
  return h("button", { onclick, "data-key": "levels", ...attributes }, label);
}

/**
 * What can follow the game at this table: the same level, the next if it was won, or any.
 * @param {Now} now
 */
export function waysToPractise({ welcome, state }) {
  const game = gameWithKey(welcome, state?.game);
  if (!game) return [];
  const levels = levelsOf(game);
  const level = `${state?.level ?? ""}`;
  const harder = state?.winner && levels[levels.indexOf(level) + 1];
  return [
    commandButton(`${game.key} ${level}`.trim(), `Another ${game.key}`),
    ...(harder ? [commandButton(`${game.key} ${harder}`, "A harder one")] : []),
    ...(levels.length ? [levelChooser(game, "Choose a level")] : []),
  ];
}
