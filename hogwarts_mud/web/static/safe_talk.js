/** What stands in for typing under safe talk: set phrases, and ready-made names, to tap. */

/** @import { Now, SafeTalk } from "./protocol.js" */
import { commandButton } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";

/**
 * Buttons, any of which closes the dialog that they are in.
 * @param {string} verb
 * @param {string[]} labels
 */
export function choices(verb, labels) {
  /** @param {Event} event */
  function onclick({ target }) {
    if (target instanceof HTMLButtonElement) target.closest("dialog")?.close();
  }
  const buttons = labels.map((label) => commandButton(verb + label, label));
  return h("div", { class: "options", onclick }, buttons);
}

/** @param {SafeTalk} safeTalk */
export function nameChoices({ pets }) {
  const number = () => 10 + Math.floor(Math.random() * 90);
  return choices(
    "name ",
    pets.map((pet) => `${pet}${number()}`),
  );
}

/** @param {string} addressee `tell NAME`, or `team` */
export function whom(addressee) {
  return addressee.split(" ")[1] ?? "your team";
}

/**
 * Whom one could talk to now, by the command that does it.
 * @param {Now} now
 * @param {string} addressee
 */
function audiences({ scene: { you, table }, topics }, addressee) {
  const { channel, speaker } = topics.said?.data ?? {};
  const teller = channel === "tell" && speaker !== you.name && speaker;
  const seat = table?.seat ? table.seats[table.seat - 1] : null;
  const inATeam = seat && seat.members.length > 1;
  const commands = [
    addressee,
    "say",
    teller && `tell ${teller}`,
    inATeam && "team",
    you.settings.chat && "chat",
  ];
  /** @type {Record<string, string>} */
  const labels = { say: "Everyone here", team: "My team", chat: "The whole castle" };
  return [...new Set(commands.filter(Boolean).map(String))].map((to) => [
    to,
    labels[to] ?? `Only ${whom(to)}`,
  ]);
}

/**
 * @param {Now} now
 * @param {SafeTalk} safeTalk
 * @param {string} addressee
 */
export function openPhrases(now, { phrases, gestures }, addressee) {
  const options = audiences(now, addressee).map(([value, label]) => h("option", { value }, label));
  const audience = /** @type {HTMLSelectElement} */ (h("select", { onchange: draw }, options));
  const groups = h("div", { class: "stack" });
  function draw() {
    const sections = Object.entries(phrases).map(([heading, texts]) => [
      h("h3", {}, heading),
      choices(`${audience.value} `, texts),
    ]);
    if (audience.value === "say") {
      sections.splice(1, 0, [h("h3", {}, "Gestures"), choices("emote ", gestures)]);
    }
    groups.replaceChildren(...sections.flat());
  }
  draw();
  openDialog("Say something", h("label", { class: "field" }, "To", audience), groups);
}
