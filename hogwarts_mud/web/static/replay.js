/** A replay's controls: a slider over the game, steps, speed, and whose view it is. */

import { run } from "./commands.js";
import { send } from "./connection.js";
import { commandButton } from "./controls.js";
import { h, redraw } from "./dom.js";
import { icon, iconButton } from "./icons.js";
/** @import { State, View } from "./protocol.js" */
import { gameWithKey } from "./now.js";
import { viewerName } from "./replay_place.js";
import { openLink } from "./share.js";

const SPEEDS = [1, 2, 4, 8];
const LEAST_MS_APART = 100; // between the lines of a drag, which is half the usual rate limit

/** A slider that has one `position` under way at a time, and ends at the latest. */
function slider() {
  const input = h("input", { type: "range", min: 1, "aria-label": "Position in the game" });
  let isSeeking = false;
  let actual = 1;
  input.addEventListener("input", async () => {
    input.dataset.command = `position ${input.value}`;
    if (isSeeking) return;
    isSeeking = true;
    for (let sent = ""; sent !== input.value; ) {
      sent = input.value;
      const pause = new Promise((done) => setTimeout(done, LEAST_MS_APART));
      await Promise.all([send(`position ${sent}`), pause]);
    }
    [isSeeking, input.valueAsNumber] = [false, actual];
  });
  input.addEventListener("click", (event) => event.stopPropagation()); // it has been sent already

  /** @param {State} state */
  function show({ replay, round }) {
    actual = replay?.position ?? 1;
    input.max = String(replay?.length);
    input.ariaValueText = `Round ${round}, position ${actual} of ${input.max}`;
    if (!isSeeking) input.valueAsNumber = actual;
  }
  return { input, show };
}

/**
 * @param {State} state
 * @param {boolean} hasEnded
 */
function viewerOptions({ names }, hasEnded) {
  const secret = [["all", "Every secret"], ...names.map((name) => [name, `As ${name}`])];
  return [["public", "As a spectator"], ...(hasEnded ? secret : [])].map(([value, label]) =>
    h("option", { value }, label),
  );
}

/**
 * @param {string} command
 * @param {Parameters<typeof icon>[0]} picture
 * @param {string} label
 */
function control(command, picture, label) {
  const named = { "aria-label": label, title: label, class: "icon-button" };
  return commandButton(command, icon(picture), named);
}

/**
 * The left and right arrows step, except in what has its own use for them.
 * @param {HTMLElement} root
 */
function stepByArrows(root) {
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (!root.isConnected) return removeEventListener("keydown", onkeydown);
    const command = { ArrowLeft: "back", ArrowRight: "step" }[event.key];
    const target = /** @type {Element} */ (event.target);
    const isTaken = target.closest("dialog, select, input:not([type=range])");
    if (!command || isTaken || event.defaultPrevented || event.altKey || event.metaKey) return;
    event.preventDefault();
    run(command);
  }
  addEventListener("keydown", onkeydown);
}

/**
 * @param {HTMLElement} root
 * @returns {View}
 */
export function mountReplay(root) {
  const [track, count] = [slider(), h("span", { class: "replay-count", "aria-hidden": true })];
  const [transport, extras] = [h("div"), h("div", { class: "replay-extras" })];
  const viewers = h("select", {
    "aria-label": "Whose view",
    onchange: () => run(`as ${viewers.value}`),
  });
  const named = { class: "replay", role: "group", "aria-label": "Replay" };
  const line = h("div", { class: "replay-track" }, track.input, count);
  root.append(h("div", named, transport, line, viewers, extras));
  stepByArrows(root);
  let speed = 1;

  /** @param {boolean} isPlaying */
  function drawTransport(isPlaying) {
    const faster = SPEEDS.find((each) => each > speed) ?? 1;
    const play = isPlaying
      ? control("pause", "pause", "Pause")
      : control(`play ${speed}`, "play", "Play");
    play.dataset.key = "play";
    play.classList.add("gold-button");
    const label = { "aria-label": `Speed ${speed}×. Play at ${faster}×`, "data-key": "speed" };
    return [
      control("back", "previous", "Back a step"),
      play,
      control("step", "next", "On a step"),
      commandButton(`play ${faster}`, `${speed}×`, { class: "icon-button", ...label }),
    ];
  }

  return ({ state, scene, welcome }) => {
    if (!(state?.replay && scene.replay)) return;
    const { table, replay } = state;
    const { ended, watchable } = scene.replay;
    const viewer = viewerName(state);
    speed = replay.speed || speed;

    track.show(state);
    count.textContent = `${replay.position} / ${replay.length}`;
    redraw(transport, [speed, replay.speed], () => drawTransport(replay.speed > 0));
    redraw(viewers, [state.names, ended], () => viewerOptions(state, ended));
    viewers.value = String(viewer);
    const hasReview = ended && gameWithKey(welcome, state.game)?.has_review;
    const review = `review ${table}${state.seat ? ` as ${viewer}` : ""}`;
    const title = "A link to this game";
    redraw(extras, [hasReview && review, watchable], () => [
      hasReview &&
        commandButton(review, [icon("ranks"), h("span", {}, "Review")], { "aria-label": "Review" }),
      watchable && iconButton("share", title, () => openLink(title, `/game/${table}`)),
    ]);
  };
}
