// Reports clicks on any picture's `data-plane` element, as shares of its width and height.

// Reports made during one rerun replace each other, so each one repeats the latest clicks.
const REPEATED_MS = 30_000;

export default function ({ parentElement: host, setStateValue }) {
  host.listening?.abort();
  const listening = (host.listening = new AbortController());
  const report = (event) => {
    const plane = event.composedPath().find((element) => element.hasAttribute?.("data-plane"));
    if (!plane) return;
    const box = plane.getBoundingClientRect();
    const across = (event.clientX - box.left) / box.width;
    const up = (box.bottom - event.clientY) / box.height;
    // The list is the window's, because a rerun may mount this component anew.
    const recent = (window.planeClicks ?? []).filter(({ at }) => at > Date.now() - REPEATED_MS);
    const at = Math.max(Date.now(), (recent.at(-1)?.at ?? 0) + 1);
    setStateValue("clicks", (window.planeClicks = [...recent, { across, up, at }]));
  };
  document.addEventListener("click", report, { signal: listening.signal });
  return () => listening.abort();
}
