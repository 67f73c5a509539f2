// Ties the tab to its visit: the door, notices, the address, reloads and the undo keys.

import { answer, finishAll, isOverdue, pressing, send, waiting } from "./door.js";
import { MEMORY as STORY_MEMORY } from "./player.js";

const NOTICE_MS = 12_000;
const LEAVING_SECONDS = 10;
const IN_FLIGHT_MS = 50;
const CARRIED = "watermelon-carried";

const otherTabs = new BroadcastChannel("watermelon");
const board = Object.assign(document.createElement("div"), { className: "notices", role: "status" });
let data;
let told = [];
// The links that the address has had, and when each was replaced.
let replaced = [];
let leavingSince;

export default function (host) {
  const before = data;
  data = host.data;
  const carried = before ? [] : arrive();
  const lost = answer(data, carried, (outbox) => host.setTriggerValue("outbox", outbox));
  if (lost) tell(data.words.lost);
  else if (before && before.door !== data.door) tell(data.words.reopened);
  for (const [id, text] of data.notices) if (!told.includes(id)) tell(text);
  told = data.notices.map(([id]) => id);
  if (before && before.erasures < data.erasures) {
    otherTabs.postMessage("erased");
    localStorage.removeItem(STORY_MEMORY);
  }
  // Later Python sets the address. Its first word would come before `keepHistoryShort`.
  // If this script was slow to load, a later word has come already, and stands.
  const isOvertaken = !before && link() !== link(performance.getEntriesByType("navigation")[0].name);
  if (data.query && !isOvertaken) history.replaceState(history.state, "", `?${data.query}${location.hash}`);
}

function tell(text) {
  const notice = Object.assign(document.createElement("p"), { textContent: text, onclick: () => notice.remove() });
  board.append(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

// Returns the gestures that were unanswered when this tab was reloaded.
function arrive() {
  document.body.append(board);
  keepHistoryShort();
  allowCopying();
  otherTabs.onmessage = send;
  document.addEventListener("keydown", undoByKeyboard, true);
  addEventListener("beforeunload", beforeUnload);
  addEventListener("pagehide", leave);
  document.cookie = `${data.leavingCookie}=; Max-Age=0; Path=/`;
  try {
    const carried = JSON.parse(sessionStorage.getItem(CARRIED));
    sessionStorage.removeItem(CARRIED);
    told = carried.told;
    return carried.outbox;
  } catch {
    return [];
  }
}

const link = (address = location.href) => new URL(address).searchParams.get(data.linkParameter) ?? "";

function beforeUnload(event) {
  leavingSince = Date.now();
  if (isOverdue()) event.preventDefault();
  finishAll();
  // A text box of Streamlit's reports when it loses the focus.
  document.activeElement?.blur();
}

function leave({ persisted }) {
  if (persisted) return;
  finishAll();
  // A reload asks for the address as it was when it began, and an answer may have changed that since.
  const late = replaced.filter(([, time]) => time > (leavingSince ?? Date.now()) - IN_FLIGHT_MS);
  const links = [...new Set([link(), ...late.map(([earlier]) => earlier)])].join(".");
  document.cookie = `${data.leavingCookie}=${data.door}.${links}; Max-Age=${LEAVING_SECONDS}; Path=/; SameSite=Strict`;
  sessionStorage.setItem(CARRIED, JSON.stringify({ outbox: waiting(), told }));
}

// Streamlit adds an entry to the browser's history for each change of the query, so Back would
// step through slider positions. Only a change of page should add one, and it keeps the query.
function keepHistoryShort() {
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) => {
    const address = new URL(url, location.href);
    address.search ||= location.search;
    replaced = [...replaced.slice(-20), [link(), Date.now()]];
    if (address.pathname !== location.pathname) {
      // Streamlit would open the next page as far down as this one was scrolled.
      document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
      return push(state, title, address);
    }
    // The story keeps its scene there.
    address.hash ||= location.hash;
    history.replaceState(state, title, address);
  };
}

// Over plain http, as in a classroom, browsers withhold the clipboard that Streamlit copies to.
function allowCopying() {
  if (navigator.clipboard) return;
  const writeText = async (text) => {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener("copy", fill, true);
    document.execCommand("copy");
    removeEventListener("copy", fill, true);
  };
  navigator.clipboard = { writeText };
}

function undoByKeyboard(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  // A text box has an undo of its own.
  const typing = "textarea, input:not([type=range], [type=checkbox], [type=radio], [role=combobox])";
  if (event.composedPath()[0].matches?.(typing)) return;
  const action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  finishAll();
  // Even if it is still grey: the step to undo may be on its way.
  pressing(document.querySelector(`[class*=st-key-${action}--]`))?.();
}
