// Streamlit's grid sits on an edit for a fixed time before reporting it, and has no setting for that.
// So a timer of just that length, set in answer to a gesture in a grid, fires at once. The report
// itself stays Streamlit's: should the wait change, edits only arrive later.

const GRID_WAIT_MS = 150;
// The cell editor hands its text to the grid from a timer of its own, just after the gesture.
const GESTURE_MS = 10;
const GRID_OR_CELL_EDITOR = "[data-testid=stDataFrame], .gdg-clip-region";

export default function () {
  if (window.promptGrids) return;
  window.promptGrids = true;
  const plain = window.setTimeout;
  const hurry = ({ target }) => {
    if (!target.closest?.(GRID_OR_CELL_EDITOR)) return;
    window.setTimeout = (run, wait, ...more) => plain(run, wait === GRID_WAIT_MS ? 0 : wait, ...more);
    plain(() => (window.setTimeout = plain), GESTURE_MS);
  };
  for (const gesture of ["keydown", "pointerdown", "click"]) document.addEventListener(gesture, hurry, true);
}
