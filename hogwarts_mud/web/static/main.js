/** Joins the page's parts to the socket. */

/** @import { Line, Now, Received } from "./protocol.js" */
import { arrive, logOut, noteCodes, notePlace, onlyWatches } from "./arrival.js";
import { mountAttention } from "./attention.js";
import { hasQuit, mountCommands } from "./commands.js";
import { connect } from "./connection.js";
import { mountDialogs } from "./dialogs.js";
import { byId, h } from "./dom.js";
import { logReceived, scrollToTheEnd, showToast } from "./log.js";
import { showSettings } from "./main_menu.js";
import { mountMasthead } from "./masthead.js";
import { folding } from "./now.js";
import { mountReview } from "./review.js";
import { mountStage } from "./stage.js";
import { styled } from "./styled.js";

const version = document.querySelector("meta[name=version]")?.getAttribute("content");
const [stage, network, log] = [byId("stage"), byId("network"), byId("log")];
const fold = folding();
const views = [
  notePlace,
  mountCommands(),
  showSettings,
  mountMasthead(byId("masthead")),
  mountStage(stage),
  mountDialogs(),
  mountReview(),
  mountAttention(),
  scrollToTheEnd,
];
/** @type {Now} */
let now;
/** @type {Line[]} */
let farewell = [];
let connections = 0;
let hasArrived = false; // until then nothing is drawn, so that the castle does not flash by

function show() {
  for (const view of views) view(now);
}

async function welcome() {
  const own = ++connections;
  [hasArrived, log.ariaBusy] = [false, "true"];
  const refusal = await arrive(() => now);
  if (own !== connections || refusal?.reason === "offline") return;
  [hasArrived, log.ariaBusy, network.textContent] = [true, "false", ""];
  if (refusal) {
    logReceived(refusal);
    showToast(refusal.lines);
  }
  now = { ...now, news: [] };
  show();
}

/**
 * @param {Received} received
 * @param {boolean} isQuiet
 */
function take(received, isQuiet) {
  if (received.type === "welcome" && received.version !== version) location.reload();
  else if (received.type === "welcome") welcome();
  else if (received.type === "farewell") farewell = received.lines;
  else if (received.type === "export") download(received.data);
  const isGreetingAgain =
    connections > 1 && !hasArrived && "topic" in received && received.topic === "room";
  if (!(isQuiet || isGreetingAgain)) logReceived(received);
  noteCodes(received);
  const folded = fold(received);
  if (folded) now = folded;
  if (folded && hasArrived) show();
}

/** @param {unknown} data */
function download(data) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(data, null, 2)]));
  h("a", { href, download: "hogwarts-account.json" }).click();
}

/** @param {string} reason */
function lost(reason) {
  connections += connections && 1; // so that an arrival which was under way draws nothing
  network.textContent = `${reason || "The connection is lost."} Trying again…`;
}

async function dismissed() {
  connections += 1;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (hasQuit() && now.scene.you.house) await logOut();
  const back = h("button", { class: "primary", onclick: () => location.reload() }, "Come back");
  stage.replaceChildren(h("div", { class: "notice card" }, h("h1", {}, styled(farewell)), back));
  byId("masthead").replaceChildren();
  [network.textContent, document.title] = ["", "Hogwarts"];
  back.focus();
}

connect(onlyWatches ? "page&watch" : "page", { received: take, lost, dismissed });
