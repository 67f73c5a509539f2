// The browser's side of the door: every gesture waits in an outbox until the server has answered it.

const RESEND_MS = 250;
const OVERDUE_MS = 2000;
const SLIP_PX = 6;

// Each is [number, sender, token, value]. A token begins with the id of its door.
let outbox = [];
let last = 0;
let resending;
let transmit = () => {};
const unfinished = new Map();

const appState = (name) => document.querySelector("[data-testid=stApp]")?.getAttribute(`data-test-${name}-state`);
export const isIdle = () => !outbox.length && appState("script") === "notRunning";
export const waiting = () => outbox;
export const isOverdue = () => outbox.length > 0 && Date.now() - outbox[0][0] > OVERDUE_MS;

// Returns the gesture's number. Numbers follow the clock, so that they go on rising after a reload.
export function post(sender, token, value = null) {
  last = Math.max(last + 1, Date.now());
  outbox.push([last, sender, token, value]);
  send();
  return last;
}

// With an empty outbox this only has the page drawn again.
export function send() {
  transmit(outbox);
  resendAfter(OVERDUE_MS);
}

// Takes the server's answer. Returns how many gestures were meant for a door that is gone.
export function answer({ door, answered }, carried, sender) {
  transmit = sender;
  last = Math.max(last, answered);
  const open = [...carried, ...outbox].filter(([, , token]) => token.startsWith(door));
  const lost = carried.length + outbox.length - open.length;
  outbox = open.filter(([number]) => number > answered);
  if (carried.length && outbox.length) send();
  return lost;
}

// `finish` posts what the visitor has begun in `root`, such as an open cell, before they go on
// elsewhere. Returns a clean-up for Streamlit, which also calls it when `root` is staying.
export function beforeLeaving(root, finish, close = () => {}) {
  unfinished.set(root, finish);
  return () =>
    setTimeout(() => {
      if (root.isConnected || !unfinished.delete(root)) return;
      finish();
      close();
    });
}

export function finishAll(except = []) {
  for (const [root, finish] of unfinished) if (!except.includes(root)) finish();
}

// A click means what was under the pointer when it went down, even if that is redrawn meanwhile.
// `find` gives that meaning as a function to call, or nothing.
export function onPress(root, find) {
  let press;
  const listen = (type, listener) => root.addEventListener(type, listener, true);
  listen("pointerdown", (event) => {
    const act = event.button === 0 && find(event);
    press = act && { act, x: event.clientX, y: event.clientY, box: event.target.closest("button")?.getBoundingClientRect() };
  });
  listen("pointercancel", () => (press = undefined));
  listen("pointerup", ({ clientX: x, clientY: y }) => {
    if (!press) return;
    const { act, box } = press;
    const within = box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    if (within || Math.hypot(x - press.x, y - press.y) < SLIP_PX) act();
    press = undefined;
  });
  listen("click", (event) => {
    const act = find(event);
    if (!act) return;
    event.stopPropagation();
    // No pointer made this click: a key did, or a screen reader.
    if (!event.detail) act();
  });
}

for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, (event) => finishAll(event.composedPath()), true);
}

const tokenOf = (widget) => widget?.closest("[class*=st-key-]")?.className.match(/--([0-9a-f]{16}-\d+)/)?.[1];

// Streamlit's own buttons go through the outbox too, and so keep their place in the order.
export function pressing(button) {
  const token = tokenOf(button);
  return token && (() => post("button", token));
}
onPress(document, ({ target }) => pressing(target.closest?.("[data-testid=stButton] button:enabled")));

// Streamlit reports a finished upload only if its box is still on the page.
let uploading;
// As that box counts it.
const MEGABYTE = (/^Win/i.test(navigator.platform) ? 1024 : 1000) ** 2;
let filesToCome = 0;
function expectFiles({ target, dataTransfer }) {
  const box = target.closest?.("[data-testid=stFileUploader]");
  const token = tokenOf(box);
  if (!token) return;
  postArrived();
  const several = box.querySelector("input[multiple]") && [...(dataTransfer ?? target).files];
  // The box names a file that it refuses, but is emptied as soon as the others arrive.
  const limit = Number(getComputedStyle(box).getPropertyValue("--upload-megabytes")) * MEGABYTE;
  arrived = (several || []).filter(({ size }) => size > limit).map(({ name }) => ({ refused: name }));
  filesToCome = (several ? several.length - arrived.length : 1) + (token === uploading ? filesToCome : 0);
  uploading = token;
  if (!filesToCome) postArrived();
}
for (const type of ["change", "drop"]) document.addEventListener(type, expectFiles, true);
// Sixty files are one gesture, and not sixty. The wait is for a file that is never sent.
let arrived = [];
let gathering;
new PerformanceObserver((requests) => {
  for (const { name, responseStatus } of requests.getEntries()) {
    if (!uploading || !name.includes("/_stcore/upload_file/")) continue;
    if (responseStatus === 0 || responseStatus >= 400) post("upload", uploading, null);
    else arrived.push(name.split("/").pop());
    clearTimeout(gathering);
    if (--filesToCome > 0) {
      gathering = setTimeout(postArrived, OVERDUE_MS);
    } else {
      postArrived();
      uploading = undefined;
    }
  }
}).observe({ type: "resource" });

function postArrived() {
  if (arrived.length) post("upload", uploading, arrived);
  arrived = [];
}

function resendAfter(wait) {
  clearTimeout(resending);
  resending = setTimeout(() => outbox.length && appState("script") === "notRunning" && send(), wait);
}

function whenAppChanges(name, act) {
  const app = document.querySelector("[data-testid=stApp]");
  new MutationObserver(act).observe(app, { attributeFilter: [`data-test-${name}-state`] });
}

// A restarted server has yet to draw the page, and one that was out of reach has yet to hear.
whenAppChanges("connection", () => appState("connection") === "CONNECTED" && send());
// Streamlit may drop what is sent just as a run ends.
whenAppChanges("script", () => resendAfter(RESEND_MS));
