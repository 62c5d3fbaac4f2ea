/** Joins the page's parts to the socket. */

/** @import { Line, Now, Received, Welcome } from "./protocol.js" */
import { arrive, noteCodes, notePlace, onlyWatches } from "./arrival.js";
import { mountAttention } from "./attention.js";
import { mountCommands } from "./commands.js";
import { connect } from "./connection.js";
import { explain } from "./dead_end.js";
import { showPrompt, withdrawPrompt } from "./dialogs.js";
import { byId, h } from "./dom.js";
import { mountLatecomer } from "./latecomer.js";
import { logReceived, scrollToTheEnd } from "./log.js";
import { showSettings } from "./main_menu.js";
import { mountMasthead } from "./masthead.js";
import { mountNotices } from "./notices.js";
import { folding, showEach } from "./now.js";
import { mountPrompt } from "./prompt.js";
import { mountReview } from "./review.js";
import { mountStage } from "./stage.js";
import { plain } from "./styled.js";
import { showAnyWarning } from "./warning.js";

const version = document.querySelector("meta[name=version]")?.getAttribute("content");
const [network, log] = [byId("network"), byId("log")];
const fold = folding();
const views = [
  notePlace,
  mountCommands(),
  mountPrompt(),
  showSettings,
  mountMasthead(byId("masthead")),
  mountNotices(),
  mountStage(byId("stage")),
  showPrompt,
  mountReview(),
  mountLatecomer(),
  mountAttention(),
  scrollToTheEnd,
];
/** @type {Now} */
let now;
/** @type {Line[]} */
let farewell = [];
let serverName = "";
let mayKnockAgain = false; // a stranger who is only out of time keeps their form
let attempt = 0; // at arriving; one that a later one has overtaken draws nothing
let hasArrived = false; // until then nothing is drawn, so that the castle does not flash by

/** @param {Welcome} welcome */
async function comeIn({ name, door }) {
  const own = ++attempt;
  [serverName, mayKnockAgain] = [name, Boolean(door)];
  [hasArrived, log.ariaBusy] = [false, "true"];
  const deadEnd = await arrive(() => now, Boolean(door));
  if (own === attempt && deadEnd) await explain(deadEnd.place, deadEnd.refusal, now);
  if (own !== attempt) return;
  [hasArrived, log.ariaBusy, network.textContent] = [true, "false", ""];
  now = { ...now, news: [] };
  showEach(views, now);
}

/**
 * @param {Received} received
 * @param {{ quiet: boolean }} [line] one of one's own, which awaits its answer
 */
function take(received, line) {
  if (received.type === "welcome") farewell = [];
  if (received.type === "welcome" && received.version !== version) location.reload();
  else if (received.type === "welcome") comeIn(received);
  else if (received.type === "farewell") farewell = received.lines;
  else if (received.type === "export")
    download("hogwarts-account.json", JSON.stringify(received.data, null, 2));
  else if (received.type === "text" && received.topic === "csv")
    download(`${received.data?.file}`, `\ufeff${received.data?.csv}`); // the mark tells a spreadsheet that it is UTF-8
  if (received.type === "farewell" && (received.refused || received.asked_for))
    mayKnockAgain = false;
  const isReply = received.type === "error" || (received.type === "text" && received.asked_for);
  const isGreeting = !hasArrived && received.type === "text" && received.topic === "room";
  const isUnseen = (isReply && line?.quiet) || isGreeting || mayKnockAgain; // the door has no log
  if (!isUnseen) logReceived(received, Boolean(line));
  noteCodes(received);
  showAnyWarning(received);

  const folded = fold(received);
  if (!folded) return;
  now = folded;
  if (hasArrived) showEach(views, now);
}

/**
 * @param {string} name
 * @param {string} content
 */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
}

/** @param {string} reason */
function lost(reason) {
  withdrawPrompt();
  attempt += 1;
  log.ariaBusy = "true";
  network.textContent = farewell.length
    ? `${plain(farewell.flat())} Trying again until it opens: keep this page open.`
    : `${reason || "The connection is lost."} Trying again…`;
}

function dismissed() {
  attempt += 1;
  if (mayKnockAgain && hasArrived) return true;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const why = h("h1", {}, plain(farewell.flat()) || "Goodbye.");
  const back = h("button", { class: "primary", onclick: () => location.reload() }, "Come back");
  byId("main").replaceChildren(h("div", { class: "notice card" }, why, back));
  byId("masthead").replaceChildren();
  byId("dock").replaceChildren(); // the next to use this screen must not read the talk
  document.title = serverName;
  back.focus();
  return false;
}

connect(onlyWatches ? "page&watch" : "page", { received: take, lost, dismissed });
