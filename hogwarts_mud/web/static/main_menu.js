/** The menu of one's account and settings, and the links to the other pages. */

/** @import { Now } from "./protocol.js" */
import { loginForm, nameForm, openRegister } from "./account.js";
import { allowSound, chime } from "./attention.js";
import { commandButton } from "./controls.js";
import { askFirst, openDialog, openMenu } from "./dialogs.js";
import { h, redraw } from "./dom.js";
import { commandForm, nameField, textField } from "./forms.js";
import { icon } from "./icons.js";
import { keep, recall } from "./memory.js";
import { nameChoices } from "./safe_talk.js";

const SETTINGS = {
  side: "Trivia: guess at the others' questions",
  autopass: "Trivia: pass when I lack the spell",
  autoshow: "Mystery: show a card for me",
  chat: "Hear talk to the whole castle",
};
// Each lets in more than the one before it.
const TELLS = [
  ["off", ""],
  ["accounts", "Private messages from accounts"],
  ["known", "…and from guests I have played or talked with"],
  ["all", "…and from any guest"],
];
const switches = h("div", { class: "menu" });

/**
 * Keeps the switches current, for whenever the menu is open.
 * @param {Now} now
 */
export function showSettings({ scene: { you } }) {
  const chosen = TELLS.findIndex(([value]) => value === you.tells);
  redraw(switches, you, () => [
    Object.entries(SETTINGS).map(([key, label]) =>
      switchButton(`set ${key} ${you.settings[key] ? "off" : "on"}`, label, you.settings[key]),
    ),
    TELLS.map(([value, label], level) => {
      const next = level <= chosen ? TELLS[level - 1]?.[0] : value;
      return label ? switchButton(`set tells ${next}`, label, level <= chosen) : null;
    }),
  ]);
}

/**
 * @param {string} command
 * @param {string} label
 * @param {boolean | undefined} isOn
 */
function switchButton(command, label, isOn) {
  return commandButton(command, label, { role: "switch", "aria-checked": isOn, "data-key": label });
}

function soundSwitch() {
  function onclick() {
    keep({ sound: !recall().sound });
    button.ariaChecked = String(recall().sound);
    allowSound();
    chime();
  }
  const attributes = { role: "switch", "aria-checked": recall().sound, onclick };
  const button = h("button", attributes, "A sound when it is my turn");
  return button;
}

/**
 * At a table they open in a new tab, so that this one keeps its place.
 * @param {Now} now
 */
export function pageLinks({ scene: { you, table } }) {
  const target = table && !you.only_watches ? "_blank" : null;
  const profile = `/player/${encodeURIComponent(you.name)}`;
  return [
    h("a", { href: "/leaderboard", target }, icon("ranks"), "Leaderboard"),
    h("a", { href: "/cup", target }, icon("cup"), "House Cup"),
    you.house && h("a", { href: profile, target }, icon("person"), "My profile"),
  ];
}

/** @param {Now} now */
function guestItems(now) {
  const { table, you } = now.scene;
  const names = () => (you.safe_talk ? nameChoices(you.safe_talk) : nameForm("New name"));
  const rename = () => openDialog("Change your name", names());
  const logIn = () => openDialog("Log in", loginForm(now));
  const isPlaying = table?.seat && table.started && !table.ended;
  return [
    !isPlaying && h("button", { onclick: rename }, icon("person"), "Change my name"),
    h("button", { onclick: () => openRegister(now) }, icon("hat"), "Make an account"),
    h("button", { onclick: logIn }, icon("key"), "Log in"),
  ];
}

/** @param {Now} now */
function accountItems({ scene: { table }, prompt }) {
  const label = [icon("door"), "Log out"];
  const onclick = () => askFirst("quit", "Log out", "You will be away from your table.");
  return [
    // While a question is open, that word would be taken as its answer.
    !prompt && commandButton("password", [icon("key"), "Change my password"]),
    commandButton("help account", [icon("hat"), "More about my account"]),
    table?.seat && !table.ended ? h("button", { onclick }, label) : commandButton("quit", label),
  ];
}

/** @param {Now} now */
function openReport({ scene: { you }, topics }) {
  const { speaker, staff } = topics.said?.data ?? {};
  const form = commandForm(
    "Tell the staff",
    ({ name, why }) => `report player ${name} ${why}`,
    h("p", {}, "The staff will see this, and what you two last said."),
    nameField("Who?", { value: staff || speaker === you.name ? "" : `${speaker ?? ""}` }),
    textField("What happened?", { name: "why", maxlength: 200, autocomplete: "off" }),
  );
  openDialog("Report someone", form);
}

/** @param {Now} now */
export function openMainMenu(now) {
  const { name, house, only_watches } = now.scene.you;
  const items = house ? accountItems(now) : guestItems(now);
  openMenu(
    only_watches ? "Spectator" : house ? `${name} of ${house}` : `${name}, a guest`,
    only_watches ? h("a", { href: "/" }, icon("play"), "Come in and play") : items,
    h("hr"),
    pageLinks(now),
    commandButton("help", [icon("book"), "All the commands"]),
    !only_watches &&
      h("button", { onclick: () => openReport(now) }, icon("flag"), "Report someone"),
    !only_watches && [h("hr"), soundSwitch(), switches],
  );
}
