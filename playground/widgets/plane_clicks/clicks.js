// Reports clicks on any picture's `data-plane` element, as shares of its width and height.

// Reports made during one rerun replace each other, so each one repeats the latest clicks.
const REPEATED = 30;

export default function ({ parentElement: host, setStateValue }) {
  host.listening?.abort();
  const listening = (host.listening = new AbortController());
  const report = (event) => {
    const plane = event.composedPath().find((element) => element.hasAttribute?.("data-plane"));
    if (!plane) return;
    const box = plane.getBoundingClientRect();
    const across = (event.clientX - box.left) / box.width;
    const up = (box.bottom - event.clientY) / box.height;
    host.clicks = [...(host.clicks ?? []), { across, up, at: Date.now() }].slice(-REPEATED);
    setStateValue("clicks", host.clicks);
  };
  document.addEventListener("click", report, { signal: listening.signal });
  return () => listening.abort();
}
