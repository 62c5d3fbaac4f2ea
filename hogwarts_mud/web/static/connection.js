/** The socket: sending lines, hearing objects, and connecting again when it is lost. */

/** @import { Received, Refusal, Text } from "./protocol.js" */

const DISMISSED = 1000; // the close code after which it would be wrong to come back unasked
const SILENCE_MS = 30_000; // the server sends something every 20 seconds
const FIRST_WAIT_MS = 300;
const LONGEST_WAIT_MS = 5000;

/**
 * @typedef {object} Listener
 * @property {(received: Received, line?: { quiet: boolean }) => void} received with any line that awaits its answer
 * @property {(reason: string) => void} lost it will be tried again
 * @property {() => boolean} dismissed returns whether the next line that is sent may connect again
 */

/** @type {WebSocket | null} */
let socket = null;
/**
 * @typedef {object} SentLine
 * @property {number} number
 * @property {boolean} quiet
 * @property {Refusal | null} refusal
 * @property {(refusal: Refusal | null) => void} done
 * @property {(reply: Text) => void} [replied]
 */

/** @type {SentLine[]} */
let unanswered = [];
let linesSent = 0;
/** @type {(() => Promise<unknown>) | null} */
let wake = null;

/** @type {Refusal} */
const NOT_CONNECTED = {
  type: "error",
  text: "The connection is down.",
  lines: [[["The connection is down.", ""]]],
  reason: "offline",
};

/**
 * Sends a line, and gives its refusal, or null once it has been done.
 * @param {string} line
 * @param {Partial<Pick<SentLine, "quiet" | "replied">>} options a quiet line's refusal or reply is left for its sender to show
 * @returns {Promise<Refusal | null>}
 */
export function send(line, { quiet = false, replied } = {}) {
  if (wake) return wake().then(() => send(line, { quiet, replied }));
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve(NOT_CONNECTED);
  socket.send(line);
  return new Promise((done) =>
    unanswered.push({ number: ++linesSent, quiet, refusal: null, done, replied }),
  );
}

/**
 * @param {string} query
 * @param {Listener} listener
 */
export function connect(query, listener) {
  let wait = FIRST_WAIT_MS;
  let timer = 0;
  let heardAt = 0;
  let isDismissed = false;

  function open() {
    drop();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws?${query}`);
    socket.onmessage = (message) => take(JSON.parse(message.data));
    socket.onclose = (closing) => (closing.code === DISMISSED ? dismiss() : retry(closing.reason));
    expectSomething();
  }

  function expectSomething() {
    clearTimeout(timer);
    heardAt = Date.now();
    timer = setTimeout(retry, SILENCE_MS, "");
  }

  /** @param {Received} received */
  function take(received) {
    if (received.type === "recount") return recount();
    // What a port or a gateway says itself has no styled lines.
    if (received.type === "text") received.lines ??= [[[received.text, ""]]];
    const line = unanswered[0];
    if (received.type === "error" && line) line.refusal = received;
    if (received.type === "text" && received.asked_for) line?.replied?.(received);
    try {
      listener.received(received, line);
    } catch (error) {
      reportError(error); // the lines that wait must still be answered
    }
    if (received.type !== "ready") return;
    wait = FIRST_WAIT_MS;
    expectSomething();
    while (unanswered[0] && unanswered[0].number <= received.answered) {
      const each = unanswered.shift();
      each?.done(each.refusal);
    }
  }

  /** The server may have lost some lines. A binary message marks where both ends count from. */
  function recount() {
    for (const each of unanswered) each.done(NOT_CONNECTED);
    [unanswered, linesSent] = [[], 0];
    socket?.send(new Uint8Array());
  }

  function drop() {
    clearTimeout(timer);
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    for (const each of unanswered) each.done(NOT_CONNECTED);
    [socket, unanswered, linesSent] = [null, [], 0];
  }

  /** @param {string} reason */
  function retry(reason) {
    drop();
    listener.lost(reason);
    timer = setTimeout(open, wait * (0.5 + Math.random())); // so that a crowd comes back in turn
    wait = Math.min(wait * 2, LONGEST_WAIT_MS);
  }

  function dismiss() {
    isDismissed = true;
    drop();
    if (listener.dismissed()) wake = reopen;
  }

  function reopen() {
    [wake, isDismissed] = [null, false];
    open();
    return new Promise((done) => {
      for (const type of ["open", "close"]) socket?.addEventListener(type, done);
    });
  }

  /** A phone that has slept has run no timer, and its socket may only seem to be open. */
  function hurry() {
    const isAlive = socket && Date.now() - heardAt < SILENCE_MS;
    if (isAlive || isDismissed || document.hidden) return;
    listener.lost("");
    open();
  }

  document.addEventListener("visibilitychange", hurry);
  addEventListener("online", hurry);
  addEventListener("offline", () => isDismissed || retry(""));
  open();
}
