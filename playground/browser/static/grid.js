// An editable table. It reports what was typed, pasted or deleted, by row id, and shows it until
// Python has answered. What the text means is for Python to say.

import { beforeLeaving, post } from "./door.js";
import * as library from "./vendor/ag-grid.js";

const { createGrid, themeQuartz, ...modules } = library;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const THEME = themeQuartz.withParams({
  accentColor: "var(--st-primary-color)",
  backgroundColor: "var(--st-background-color)",
  foregroundColor: "var(--st-text-color)",
  headerBackgroundColor: "var(--st-secondary-background-color)",
  borderColor: "var(--st-border-color-light)",
  wrapperBorderRadius: "var(--st-base-radius)",
  browserColorScheme: "inherit",
  fontFamily: "var(--st-font)",
  fontSize: 13,
  dataFontSize: 13,
  iconSize: 13,
  headerFontWeight: 600,
  cellHorizontalPadding: 6,
  columnBorder: true,
  headerColumnResizeHandleColor: "transparent",
  rowHeight: 22,
  headerHeight: 28,
});

// Python's ids are never negative, and these follow the clock, so no id is used twice.
let lastId = 0;
const newId = () => (lastId = Math.min(lastId - 1, -Date.now()));

export default function ({ parentElement, data }) {
  const root = parentElement.querySelector(".grid");
  root.grid ??= new Grid(root, data);
  root.grid.update(data);
  return root.grid.close;
}

class Grid {
  constructor(root, data) {
    Object.assign(this, { root, data, unanswered: [], rows: [], spare: newId() });
    this.button = root.querySelector(".delete");
    root.addEventListener("keydown", (event) => this.isEditing() || this.key(event), true);
    // The grid tells of a press only after a timer, which a quick key would overtake.
    root.addEventListener("mousedown", (event) => this.press(event), true);
    this.button.onclick = () => this.deleteTicked();
    this.api = createGrid(root.querySelector(".cells"), this.options(), { modules: Object.values(modules) });
    const listening = new AbortController();
    for (const type of ["copy", "cut", "paste"]) {
      document.addEventListener(type, (event) => this.clipboard(event), { signal: listening.signal });
    }
    const close = () => {
      listening.abort();
      this.api.destroy();
    };
    this.close = beforeLeaving(root, () => this.api.stopEditing(), close);
  }

  options() {
    return {
      theme: THEME,
      localeText: this.data.words.grid,
      getRowId: ({ data }) => String(data.id),
      rowClassRules: { spare: ({ data }) => data.id === this.spare },
      rowSelection: { mode: "multiRow", hideDisabledCheckboxes: true, isRowSelectable: ({ data }) => data.id !== this.spare },
      selectionColumnDef: { width: 26, pinned: "left", resizable: false },
      defaultColDef: { sortable: false, suppressMovable: true, cellDataType: false },
      animateRows: false,
      suppressScrollOnNewData: true,
      suppressNoRowsOverlay: true,
      stopEditingWhenCellsLoseFocus: true,
      enterNavigatesVerticallyAfterEdit: true,
      onCellEditingStopped: () => this.draw(),
      onSelectionChanged: () => this.showButton(),
      onCellClicked: ({ node, column, event }) => {
        if (isNaN(column.getColId()) && event.target.type !== "checkbox") node.setSelected(!node.isSelected());
      },
      onCellMouseOver: (cell) => cell.event.buttons === 1 && !this.isEditing() && this.pick(this.anchor, place(cell)),
    };
  }

  update(data) {
    const before = this.data;
    // An open cell was typed into the table as it was.
    if (data.token !== before.token) this.api.stopEditing();
    this.data = data;
    this.unanswered = this.unanswered.filter(({ number, token }) => number > data.seen && token === data.token);
    this.root.style.height = `${data.height}px`;
    this.root.style.setProperty("--add-row", JSON.stringify(`+ ${data.words.add}`));
    const layout = JSON.stringify([data.token, data.first === null, data.columns.map(({ title }) => title)]);
    if (layout !== this.layout) this.api.setGridOption("columnDefs", this.columns());
    this.layout = layout;
    this.draw();
    if (data.token === before.token && data.first === before.first) return;
    this.pick();
    this.api.deselectAll();
    if (this.rows.length) this.api.ensureIndexVisible(0);
  }

  columns() {
    const { columns, first, ids } = this.data;
    const editable = columns.map(({ title, width, choices }, column) => ({
      colId: String(column),
      headerName: title,
      minWidth: width,
      flex: width,
      editable: true,
      valueGetter: ({ data }) => data.cells[column],
      valueSetter: ({ data, newValue }) => this.report("type", [data.id], [column], (data.cells[column] = newValue ?? "")),
      // Enter and the arrows also serve to choose Chinese characters.
      suppressKeyboardEvent: ({ event }) => event.isComposing,
      cellClassRules: { picked: ({ node }) => this.isPicked(node.rowIndex, column) },
      ...(choices && {
        cellClass: "role",
        cellStyle: ({ value }) => ({ "--colour": choices[value] ?? "transparent" }),
        cellEditor: ChoiceEditor,
        cellEditorParams: { choices },
        cellEditorPopup: true,
      }),
    }));
    const width = 22 + 8 * String(first + ids.length).length;
    const number = { colId: "#", field: "number", headerName: "#", width, pinned: "left", cellClass: "number", suppressNavigable: true };
    return first === null ? editable : [number, ...editable];
  }

  // Python's rows, with the gestures that it has yet to answer laid over them.
  draw() {
    const { ids, columns, first, isLast } = this.data;
    const blank = () => columns.map(() => "");
    const cells = new Map(ids.map((id, row) => [id, columns.map(({ texts }) => texts[row])]));
    for (const { how, rows, columns, text, adds } of this.unanswered) {
      if (adds) cells.set(adds, blank());
      for (const id of rows) {
        if (how === "delete") cells.delete(id);
        if (how === "type" && cells.has(id)) for (const column of columns) cells.get(id)[column] = text;
      }
    }
    if (isLast) cells.set(this.spare, blank());
    // The grid redraws only the rows that are new objects.
    const old = new Map(this.rows.map((row) => [row.id, row]));
    const rows = [...cells].map(([id, cells], place) => {
      const row = { id, cells, number: id === this.spare ? "" : first + place + 1 };
      return JSON.stringify(row) === JSON.stringify(old.get(id)) ? old.get(id) : row;
    });
    // The grid keeps the focus at a position, but the visitor means a row. An open cell stays put.
    const focus = this.root.contains(document.activeElement) && this.api.getFocusedCell();
    const moved = focus ? rows.findIndex(({ id }) => id === this.rows[focus.rowIndex]?.id) : -1;
    const hasMoved = focus && moved !== focus.rowIndex;
    if (hasMoved && this.isEditing()) return;
    this.api.setGridOption("rowData", (this.rows = rows));
    if (hasMoved && moved >= 0) this.api.setFocusedCell(moved, focus.column);
    if (hasMoved) this.pick();
    this.showButton();
  }

  report(how, rows, columns = [], text = "") {
    const { sender, token } = this.data;
    const isBlank = how === "type" && !text.trim();
    if (isBlank) rows = rows.filter((id) => id !== this.spare);
    if (!rows.length) return false;
    const gesture = { how, rows, columns, text, adds: rows.includes(this.spare) ? this.spare : null };
    if (gesture.adds) this.spare = newId();
    this.unanswered.push({ ...gesture, token, number: post(sender, token, gesture) });
    // Not while the grid is closing its editor.
    queueMicrotask(() => this.api.isDestroyed() || this.draw());
    return true;
  }

  press({ target, shiftKey }) {
    const cell = target.closest(".ag-cell");
    if (!cell) return;
    const at = placeAt(Number(cell.closest("[row-index]").getAttribute("row-index")), cell.getAttribute("col-id"));
    this.pick(shiftKey ? this.anchor : at, at);
  }

  key(event) {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    if (key === "Delete" || key === "Backspace") {
      if (!this.deleteTicked()) this.report("type", ...this.picked(), "");
    } else if (shiftKey && key in ARROWS && this.focus()) {
      const [anchor, corner] = this.range ?? [this.focus(), this.focus()];
      const ends = [this.rows.length - 1, this.data.columns.length - 1];
      this.pick(anchor, corner.map((at, axis) => Math.min(Math.max(at + ARROWS[key][axis], 0), ends[axis])));
    } else if ((ctrlKey || metaKey) && key === "a") {
      this.pick([0, 0], [this.rows.length - 1, this.data.columns.length - 1]);
    } else {
      if (!(ctrlKey || metaKey || key === "Shift")) this.pick();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  clipboard(event) {
    if (!this.root.contains(document.activeElement) || this.isEditing() || !this.focus()) return;
    event.preventDefault();
    const [rows, columns] = this.picked();
    if (event.type === "paste") {
      const text = event.clipboardData.getData("text/plain");
      return void (text && this.report("paste", rows, columns, text));
    }
    const quoted = (text) => (/["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    const copied = this.rows.filter(({ id }) => id !== this.spare && rows.includes(id));
    const lines = copied.map(({ cells }) => columns.map((column) => quoted(cells[column])).join("\t"));
    event.clipboardData.setData("text/plain", lines.join("\n"));
    if (event.type === "cut") this.report("type", rows, columns, "");
  }

  deleteTicked() {
    const ticked = this.api.getSelectedRows().map(({ id }) => id);
    return this.report("delete", ticked);
  }

  showButton() {
    const count = this.api.getSelectedRows().length;
    this.button.hidden = !count;
    this.button.textContent = `${this.data.words.delete} (${count})`;
  }

  isEditing() {
    return this.api.getEditingCells().length > 0;
  }

  // A place is [row, column], and a range two places. Without one, the focused cell is the range.
  focus() {
    const cell = this.api.getFocusedCell();
    return cell && document.activeElement.closest(".ag-cell") && place(cell);
  }

  pick(anchor, corner) {
    const had = this.range;
    this.anchor = anchor;
    this.range = anchor && corner && String(anchor) !== String(corner) ? [anchor, corner] : undefined;
    if (had || this.range) this.api.refreshCells();
  }

  isPicked(row, column, range = this.range) {
    const spans = (at, axis) => (at - range[0][axis]) * (at - range[1][axis]) <= 0;
    return Boolean(range) && (row === null || spans(row, 0)) && (column === null || spans(column, 1));
  }

  // The ids of the range's rows, and its columns.
  picked() {
    const range = this.range ?? (this.focus() && [this.focus(), this.focus()]) ?? null;
    return [
      this.rows.filter((_, row) => this.isPicked(row, null, range)).map(({ id }) => id),
      [...this.data.columns.keys()].filter((column) => this.isPicked(null, column, range)),
    ];
  }
}

// The ticks and the row numbers are in no column of the table.
const placeAt = (row, columnId) => (isNaN(columnId) ? undefined : [row, Number(columnId)]);
const place = ({ rowIndex, column }) => placeAt(rowIndex, column.getColId());

// A box to type in, above the usual answers to click.
class ChoiceEditor {
  init({ value, eventKey, choices, stopEditing }) {
    this.isTyping = eventKey?.length === 1;
    this.input = Object.assign(document.createElement("input"), { value: this.isTyping ? eventKey : value });
    this.gui = Object.assign(document.createElement("div"), { className: "choices" });
    this.gui.append(this.input);
    for (const [choice, colour] of Object.entries(choices)) {
      const button = Object.assign(document.createElement("button"), { textContent: choice, tabIndex: -1 });
      button.style.setProperty("--colour", colour);
      button.onpointerdown = (event) => event.preventDefault();
      button.onclick = () => {
        this.input.value = choice;
        stopEditing(true);
      };
      this.gui.append(button);
    }
  }

  afterGuiAttached() {
    this.input.focus();
    if (!this.isTyping) this.input.select();
  }

  getGui = () => this.gui;
  getValue = () => this.input.value;
}
