/** What you are asked to do now, with its clock and its buttons; or else what is going on. */

/** @import { Decision, Prompt } from "../../../web/static/protocol.js" */
/** @import { Components, State, View } from "./trivia.js" */
import { allows, legal } from "../../../web/static/boards.js";
import { clock, commandButton, seatBadge, sentence } from "../../../web/static/controls.js";
import { h, redraw } from "../../../web/static/dom.js";
import { mountAnswerField } from "./answer_field.js";
import { charm, sign, tile } from "./pictures.js";
import { watchTheTurn } from "./waiting.js";

const ON_THE_SIDE = "Know it? Answer in secret, for a side point.";
/** @type {Record<string, [label: string, picture?: string]>} */
const BUTTONS = {
  roll: ["Roll the die", "die"],
  ready: ["Ask me the final question", "cup"],
  choices: ["Show the choices"],
  "answer no idea": ["No idea"],
  hermione: ["Call Hermione", "hermione"],
  counter: ["Counter it", "counter"],
  appeal: ["Appeal", "question"],
  "vote yes": ["Yes, count it", "right"],
  "vote no": ["No", "wrong"],
};

/**
 * @param {HTMLElement} root
 * @param {Components} components
 * @returns {View}
 */
export function mountAsking(root, components) {
  const [words, time] = [h("p", { id: "tv-asked" }), h("span", { class: "tv-time" })];
  const [fuse, buttons] = [h("div"), h("div", { class: "options" })];
  const form = h("form", { class: "free-text" });
  root.append(h("div", { class: "tv-asked" }, words, time), fuse, form, buttons);
  const showField = mountAnswerField(form);
  const whatIsGoingOn = watchTheTurn(components);

  root.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
    if (target instanceof HTMLInputElement || ctrlKey || metaKey || altKey) return;
    const marked = [...buttons.querySelectorAll("button")];
    marked.find((each) => each.getAttribute("aria-keyshortcuts") === key)?.click();
  });

  return (now) => {
    const { state, decision } = now;
    const goingOn = whatIsGoingOn(now);
    if (now.prompt?.kind === "confirm" || now.prompt?.kind === "password") return; // a dialog's
    const { prompt } = now;
    root.classList.toggle("tv-yours", Boolean(prompt));
    showField(now);
    const text = prompt ? asked(state, prompt, decision) : goingOn;
    const seat = prompt ? null : (state.winner ?? state.turn);
    redraw(words, [text, seat], () => [state.winner ? sign("cup") : seat && seatBadge(seat), text]);
    const label = clockLabel(prompt, decision);
    const deadline = label === null ? null : now.deadline;
    redraw(
      time,
      [deadline, label],
      () => deadline && [label && h("small", {}, label), clock(deadline)],
    );
    const isShort = prompt && (prompt.window || prompt.side) && deadline;
    redraw(fuse, isShort, () =>
      isShort ? h("div", { class: "tv-fuse", "--left": `${isShort - Date.now()}ms` }) : null,
    );
    redraw(buttons, [prompt && { ...prompt, seconds: null }, state.question?.choices], () =>
      prompt ? options(components, state, prompt, decision) : null,
    );
  };
}

/** @type {(state: State, prompt: Prompt, decision: Decision | null) => string} */
function asked({ question, names }, prompt, decision) {
  if (prompt.side && question && allows(decision, "hermione")) {
    return `Challenge ${names[question.seat - 1]} with Hermione, or answer on the side?`;
  }
  if (prompt.side) return ON_THE_SIDE;
  return decision?.kind === "pick" ? "Pick your answer." : prompt.question.replace(/:$/, ".");
}

/**
 * What the clock counts down to, or null if that is nothing to this player.
 * A Hermione window may close while the side answer stays open.
 * @type {(prompt: Prompt | null, decision: Decision | null) => string | null}
 */
function clockLabel(prompt, decision) {
  if (!prompt?.side) return "";
  if (!decision) return "Side answer";
  return allows(decision, "hermione") ? "Hermione" : null;
}

/**
 * @param {string} command
 * @param {string} otherwise its label, if it has none of the board's
 */
function plain(command, otherwise = command) {
  const [label, picture] = BUTTONS[command] ?? [sentence(otherwise)];
  const isMain = picture && !command.startsWith("vote");
  return commandButton(command, [picture && sign(picture), label], {
    class: isMain ? "gold-button" : null,
  });
}

/**
 * A button that its key presses too.
 * @type {(command: string, key: string, label: (Node | string)[]) => HTMLElement}
 */
function keyed(command, key, label) {
  const cap = h("kbd", { "aria-hidden": true }, key);
  return commandButton(command, [cap, ...label], { class: "tv-choice", "aria-keyshortcuts": key });
}

/**
 * @param {Components} components
 * @param {State} state
 * @param {Prompt} prompt
 * @param {Decision | null} decision
 */
function options(components, state, prompt, decision) {
  const offered = prompt.options.filter(({ command }) => command);
  const subject = (/** @type {string} */ command) => command.slice(command.indexOf(" ") + 1);
  if (prompt.side) {
    const picks = (state.question?.choices ?? []).map((choice) =>
      commandButton(`side ${choice}`, choice, { class: "tv-choice" }),
    );
    if (allows(decision, "hermione")) return [...picks, plain("hermione"), plain("pass")];
    // `pass` would go to an open window alone. Enter, an empty line, lets both go by.
    return [...picks, commandButton(decision ? "" : "pass", "Skip")];
  }
  switch (decision?.kind) {
    case "roll":
      return [plain(allows(decision, "ready") ? "ready" : "roll")];
    case "move":
      return offered.map(({ command, label }, index) => {
        const { spaces, hall } = components.board;
        const place = subject(command);
        const kind =
          spaces.find(({ id }) => id === place)?.kind ?? (place === hall.id ? "hall" : "cup");
        return keyed(command, `${index + 1}`, [tile(kind), sentence(label)]);
      });
    case "choose_category":
      return offered.map(({ command, label }, index) =>
        keyed(command, `${index + 1}`, [tile(subject(command)), label]),
      );
    case "pick":
      return offered.map(({ command, label, key }) => keyed(command, key, [label]));
    case "answer":
      return [allows(decision, "choices") && plain("choices"), plain("answer no idea")];
    case "trade":
      return [...trades(components, decision), plain("pass", "keep your charms")];
  }
  return offered.map(({ command, label }) => plain(command, label));
}

/** @type {(components: Components, decision: Decision) => HTMLElement[]} */
function trades(components, decision) {
  const held = legal(decision, "trade")[0]?.args?.[0] ?? [];
  return held.map((id) => {
    const isSpare = decision.options.includes(`trade ${id}`);
    const label = [isSpare ? "Trade spare" : "Trade", charm(components, id)];
    return commandButton(`trade ${id}`, label, { class: isSpare ? "gold-button" : null });
  });
}
