// Tables that sort, grow and download: those of the page's HTML, and those of the explorer.
import { all, button, counted, element, range } from "./dom.js";
import { linkedFile, saveFile, saveTable } from "./downloads.js";
import { findPacked } from "./packed.js";

const MORE_ROWS = 500;
const MOST_PRINTED_COLUMNS = 9;
const alphabet = new Intl.Collator("en", { numeric: true });

/**
 * Rows are drawn only when they show, so there may be tens of thousands.
 * @typedef {object} Rows
 * @property {number} count
 * @property {(row: number, column: number) => string} text
 * @property {(row: number) => HTMLTableRowElement} draw
 * @property {(row: number, column: number) => number} [exact] To sort by, if finer than the text.
 */

export class LiveTable {
  /**
   * @param {HTMLTableElement} table With its head.
   * @param {Rows} rows
   * @param {number} shown
   */
  constructor(table, rows, shown) {
    this.table = table;
    this.rows = rows;
    this.shown = Math.min(shown, rows.count);
    this.order = range(rows.count);
    this.heads = all(table, "thead th");
    this.titles = this.heads.map((head) => head.textContent ?? "");
    this.areNames = this.heads.map((head) => !head.classList.contains("number"));
    this.heads.forEach((head, column) => {
      head.setAttribute("scope", "col");
      head.replaceChildren(button(this.titles[column], () => this.sort(column)));
    });
    table.classList.toggle("broad", this.heads.length > MOST_PRINTED_COLUMNS);
    this.draw();
  }

  draw() {
    const drawn = this.order.slice(0, this.shown).map(this.rows.draw);
    for (const row of drawn)
      this.titles.forEach((title, column) => (row.cells[column].dataset.title = title));
    this.table.tBodies[0].replaceChildren(...drawn);
  }

  /** @param {number} column Numbers go highest first, names from A, and blanks last. */
  sort(column) {
    const isName = this.areNames[column];
    const before = this.heads[column].getAttribute("aria-sort");
    const sign = (before ? before === "descending" : isName) ? 1 : -1;
    for (const head of this.heads) head.removeAttribute("aria-sort");
    this.heads[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

    const rows = range(this.rows.count);
    const texts = rows.map((row) => this.rows.text(row, column));
    const values = rows.map((row) => this.rows.exact?.(row, column) ?? parseFloat(texts[row]));
    const blank = rows.map((row) => Number(isName ? !texts[row] : isNaN(values[row])));
    /** @type {(a: number, b: number) => number} */
    const compare = (a, b) =>
      isName ? alphabet.compare(texts[a], texts[b]) : values[a] - values[b];
    this.order = rows.sort((a, b) => blank[a] - blank[b] || sign * compare(a, b) || 0);
    this.draw();
  }

  cells() {
    return this.order.map((row) => this.titles.map((_, column) => this.rows.text(row, column)));
  }
}

/**
 * "15 of 364 rows", with a button for more while there are any.
 * @param {LiveTable[]} tables
 * @param {number} total It may be more than the page holds.
 */
export function rowControls(tables, total) {
  const told = element("span", { class: "rows", tabindex: "-1" });
  const more = button("", () => {
    for (const table of tables) {
      table.shown = Math.min(table.shown + MORE_ROWS, table.rows.count);
      table.draw();
    }
    update();
    if (more.hidden) told.focus({ preventScroll: true });
  });
  function update() {
    const shown = tables.reduce((sum, table) => sum + table.shown, 0);
    const left = Math.max(...tables.map((table) => table.rows.count - table.shown));
    const held = tables.reduce((sum, table) => sum + table.rows.count, 0);
    told.textContent = `${counted(shown)} of ${counted(total)} rows.`;
    if (left > 0 && held < total) told.append(` Sorting sees the first ${counted(held)}.`);
    more.textContent = left > MORE_ROWS || held < total ? "Show more" : "Show all";
    more.hidden = left === 0;
  }
  update();
  return tables.reduce((sum, table) => sum + table.shown, 0) < total ? [told, more] : [];
}

/**
 * @param {string} name Of the table.
 * @param {() => void} act
 */
export const downloadButton = (name, act) =>
  button("CSV", act, { class: "download", "aria-label": `Download ${name} as CSV` });

/**
 * @param {HTMLTableElement} table
 * @param {(place: HTMLElement, kind: string) => void} linkName
 */
function adoptTable(table, linkName) {
  const shown = [...table.tBodies[0].rows];
  const rest = table.querySelector("template")?.content.querySelectorAll("tr") ?? [];
  const rows = [...shown, ...rest];
  const kinds = all(table, "thead th").map((head) => head.dataset.kind ?? "");
  const linked = new Set();
  /** @param {number} row */
  function draw(row) {
    if (!linked.has(row))
      kinds.forEach((kind, column) => {
        const cell = rows[row].cells[column];
        for (const place of kind === "category" ? all(cell, "span") : [cell]) linkName(place, kind);
      });
    linked.add(row);
    return rows[row];
  }
  /** @type {Rows["text"]} */
  function text(row, column) {
    const cell = rows[row].cells[column];
    const unseenLabels = cell.querySelector("small")?.title;
    const written = cell.textContent?.replace(/\u00a0†$/, "") ?? "";
    return unseenLabels ? written.replace(/ \+\d+$/, ", ") + unseenLabels : written;
  }
  return new LiveTable(table, { count: rows.length, text, draw }, shown.length);
}

/**
 * @param {HTMLElement} figure As table_html.c writes it.
 * @param {(place: HTMLElement, kind: string) => void} linkName
 */
export function enliven(figure, linkName) {
  const tables = [...figure.querySelectorAll("table")].map((table) => adoptTable(table, linkName));
  const link = figure.querySelector("a.file");
  if (!link || tables.length === 0) return;
  const file = linkedFile(link);
  const stem = file.replace(/\.tsv$/, "");
  const total = Number(figure.dataset.rows);
  const groups = all(figure, ".groups h3").map((heading) => heading.textContent ?? "");

  function download() {
    /** @type {<T>(first: T, rest: T[]) => T[]} */
    const grouped = (first, rest) => (groups.length ? [first, ...rest] : rest);
    const rows = tables.flatMap((table, i) => table.cells().map((row) => grouped(groups[i], row)));
    const whole = rows.length < total && findPacked(file);
    if (whole) return saveFile(file, whole);
    const name = rows.length < total ? `${stem} (${rows.length} of ${total} rows)` : stem;
    const header = grouped(figure.dataset.group ?? "", tables[0].titles);
    return saveTable(name, [header, ...rows], grouped(true, tables[0].areNames));
  }
  figure.querySelector(".rows")?.remove();
  link.replaceWith(...rowControls(tables, total), downloadButton(stem, download));
}

// A table that is too wide for its place becomes a list, in which each cell has its column's title.
export function fitTables() {
  const tables = all(document, ".scroll > table");
  for (const table of tables) table.classList.remove("stacked");
  if (!matchMedia("(max-width: 48rem)").matches) return;
  const tooWide = tables.filter(
    (table) => table.offsetWidth > 1 + (table.parentElement?.clientWidth ?? 0),
  );
  for (const table of tooWide) table.classList.add("stacked");
}
