// Ties the browser to its saved work: the cookie, the address and the undo keys.

const COOKIE_SECONDS = 400 * 24 * 60 * 60;

// Streamlit adds an entry to the browser's history for each change of the query, so Back would
// step through slider positions. Only a change of page should add one.
function keepHistoryShort() {
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) => {
    const samePage = new URL(url, location.href).pathname === location.pathname;
    if (samePage) history.replaceState(state, title, url);
    else push(state, title, url);
    if (samePage) redrawOnFailure();
  };
}

// Saving can fail in a fragment's run, which cannot draw the notice but does mark the address.
function redrawOnFailure() {
  const { data, redraw } = window.watermelonKeeper;
  if (!data.failing && new URLSearchParams(location.search).has(data.failureParameter)) redraw();
}

// A restarted server ignores the first gesture, because it has not drawn the controls yet.
function redrawOnReconnecting() {
  const app = document.querySelector("[data-testid=stApp]");
  const state = "data-test-connection-state";
  new MutationObserver(() => {
    if (app.getAttribute(state) === "CONNECTED") window.watermelonKeeper.redraw();
  }).observe(app, { attributeFilter: [state] });
}

function undoByKeyboard(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  // A text box has an undo of its own.
  const typing = "textarea, input:not([type=range], [type=checkbox], [type=radio])";
  if (event.composedPath()[0].matches?.(typing)) return;
  const action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  document.querySelector(`.st-key-${action} button`)?.click();
}

export default function ({ data, setTriggerValue }) {
  const stored = document.cookie.match(`(?:^|; )${data.cookie}=([0-9a-f]{32})(?:;|$)`)?.[1];
  const browser = stored ?? data.browser;
  const secure = location.protocol === "https:" ? "; Secure" : "";
  document.cookie = `${data.cookie}=${browser}; Max-Age=${COOKIE_SECONDS}; Path=/; SameSite=Lax${secure}`;
  if (browser !== data.browser) setTriggerValue("known", browser);

  const installed = window.watermelonKeeper;
  window.watermelonKeeper = { data, redraw: () => setTriggerValue("redraw", true) };
  if (installed) return;
  keepHistoryShort();
  redrawOnReconnecting();
  document.addEventListener("keydown", undoByKeyboard, true);
  // Whoever opens a link gets one of their own. Sent from Python, it would arrive before the above.
  if (data.link) {
    const address = new URL(location.href);
    address.searchParams.set(data.linkParameter, data.link);
    history.replaceState(history.state, "", address);
  }
}
