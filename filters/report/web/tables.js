// Tables that sort, grow and download: those of the page's HTML, and those of the explorer.
import { placeOf, remember } from "./address.js";
import { all, button, counted, element, range } from "./dom.js";
import { saveTable } from "./downloads.js";
import { drawName } from "./links.js";

const FEWEST_MORE_ROWS = 20;
const MOST_PRINTED_COLUMNS = 9;
const alphabet = new Intl.Collator("en", { numeric: true });

/**
 * A column. Rows are numbers that its functions understand, and are drawn only when they show.
 * @typedef {object} Field
 * @property {string} title
 * @property {(row: number) => string} text
 * @property {(row: number) => number} [value] Only for numbers.
 * @property {(row: number) => (Node | string)[]} [draw] By default, the text.
 */

/**
 * Blanks go last either way.
 * @param {number[]} rows
 * @param {Field} field
 * @param {number} sign
 */
function sortedRows(rows, { text, value }, sign) {
  /** @param {number} row */
  const blank = (row) => Number(value ? isNaN(value(row)) : !text(row));
  /** @type {(a: number, b: number) => number} */
  const compare = (a, b) => (value ? value(a) - value(b) : alphabet.compare(text(a), text(b)));
  return [...rows].sort((a, b) => blank(a) - blank(b) || sign * compare(a, b) || 0);
}

/**
 * @param {string} name Of its download, and of its state in the history.
 * @param {number[]} rows
 * @param {Field[]} fields
 * @param {number} first The rows that it opens with.
 */
export function liveTable(name, rows, fields, first) {
  let state = placeOf().tables?.[name] ?? { shown: first, column: -1, sign: 0 };
  let order = rows;
  /** @type {(field: Field) => Record<string, string>} */
  const kind = ({ value, title }) => ({ class: value ? "number" : "", "data-title": title });
  /** @type {(field: Field, row: number) => HTMLElement} */
  const cell = (field, row) =>
    element("td", kind(field), ...(field.draw?.(row) ?? [field.text(row)]));

  const heads = fields.map((field, column) => {
    const sign = () => (column === state.column ? -state.sign : field.value ? -1 : 1);
    const sort = button(field.title, () => change({ column, sign: sign() }));
    return element("th", { ...kind(field), scope: "col" }, sort);
  });
  const body = element("tbody", {});
  const head = element("thead", {}, element("tr", {}, ...heads));
  const table = element("table", { "aria-label": name }, head, body);
  table.classList.toggle("broad", fields.length > MOST_PRINTED_COLUMNS);
  const told = element("span", { tabindex: "-1" });
  const grown = () => state.shown + Math.max(state.shown, FEWEST_MORE_ROWS);
  const more = button("", () => {
    change({ shown: grown() });
    if (more.hidden) told.focus({ preventScroll: true });
  });

  function draw() {
    const { shown, column, sign } = state;
    order = fields[column] ? sortedRows(rows, fields[column], sign) : rows;
    for (const one of heads) one.removeAttribute("aria-sort");
    heads[column]?.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    body.replaceChildren();
    for (const row of order.slice(0, shown))
      body.append(element("tr", {}, ...fields.map((field) => cell(field, row))));
    told.textContent = `${counted(body.rows.length)} of ${counted(rows.length)}`;
    told.hidden = first >= rows.length;
    more.textContent = grown() < rows.length ? "Show more" : "Show all";
    more.hidden = shown >= rows.length;
  }
  /** @param {Partial<typeof state>} changed */
  function change(changed) {
    state = { ...state, ...changed };
    remember({ tables: { ...placeOf().tables, [name]: state } });
    draw();
  }
  function download() {
    const cells = order.map((row) => fields.map(({ text }) => text(row)));
    const areNames = fields.map(({ value }) => !value);
    saveTable(name, [fields.map(({ title }) => title), ...cells], areNames);
  }
  draw();
  const saver = button("CSV", download, { class: "download", "aria-label": `Download ${name}` });
  return [
    element("div", { class: "scroll" }, table),
    element("div", { class: "controls" }, told, more, saver),
  ];
}

/**
 * @param {HTMLTableElement} table As table_html.c writes it.
 * @param {string} name
 */
function enliven(table, name) {
  const shown = [...table.tBodies[0].rows];
  const rows = [
    ...shown,
    ...(table.querySelector("template")?.content.querySelectorAll("tr") ?? []),
  ];
  const fields = all(table, "th").map((head, column) => {
    /** @param {number} row */
    const parts = (row) => [...rows[row].cells[column].childNodes];
    /** @param {number} row */
    const text = (row) => parts(row).find((part) => part instanceof Text)?.data ?? "";
    /** @param {number} row */
    const marks = (row) =>
      parts(row)
        .filter((part) => part instanceof Element)
        .map((part) => part.cloneNode(true));
    /** @type {Field} */
    const field = { title: head.textContent ?? "", text };
    field.draw = (row) => [...drawName(head.dataset.kind, text(row)), ...marks(row)];
    if (!head.dataset.kind) field.value = (row) => parseFloat(text(row));
    return field;
  });
  table.parentElement?.replaceWith(...liveTable(name, range(rows.length), fields, shown.length));
  return rows.length;
}

export function enlivenTables() {
  const names = new Set();
  for (const figure of all(document, "figure.table")) {
    const link = figure.querySelector("a.file");
    const stem = link?.textContent?.replace(/^.*\/|\.tsv$/g, "");
    let held = 0;
    for (const table of figure.querySelectorAll("table")) {
      const title =
        table.closest(".card")?.querySelector("h3") ??
        figure.closest("section")?.querySelector("h2");
      const name = `${title?.textContent ?? document.title} - ${stem}`;
      held += enliven(table, names.has(name) ? `${name} ${names.size}` : name);
      names.add(names.has(name) ? names.size : name);
    }
    const total = Number(figure.dataset.rows);
    const cut = `The page holds the first ${counted(held)} of ${counted(total)} rows.`;
    figure.querySelector(".rows")?.replaceChildren(held < total ? cut : "");
    if (held === total) link?.remove();
  }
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
