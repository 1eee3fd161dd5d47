// The parts that the panel is made of: links, bars, tables, and what the outline's @detail adds.
import { addressOf, viewOf } from "./address.js";
import { swatch } from "./colours.js";
import { clamp, counted, element } from "./dom.js";
import { saveTable } from "./downloads.js";
import { downloadButton, LiveTable, rowControls } from "./tables.js";
/** @import { View } from "./address.js" */
/** @import { Data, Table } from "./data.js" */

const PANEL_ROWS = 10;

/**
 * A column of a table in the panel.
 * @typedef {object} Field
 * @property {string} title
 * @property {(row: number) => string} text
 * @property {(row: number) => number} [value] Only for numbers.
 * @property {(row: number) => (Node | string)[]} [draw] By default, the text.
 */

/** @type {(view: View, ...children: (Node | string)[]) => HTMLAnchorElement} */
export const viewLink = (view, ...children) => element("a", { href: addressOf(view) }, ...children);

/**
 * A name, as a link if the page holds it. An item opens in the plot and colours that are showing.
 * @param {Data} data
 * @param {string} kind
 * @param {string} name
 * @param {number} most Of several labels.
 * @returns {(Node | string)[]}
 */
export function drawName(data, kind, name, most = 2) {
  const { category, versus, colour } = viewOf();
  const dagger = () =>
    data.isDoubted(name, kind === "category")
      ? [element("span", { class: "mark", title: "Uncertain: open it to see why" }, "\u00a0†")]
      : [];
  if (kind === "item" && data.items.has(name))
    return [viewLink({ item: name, category, versus, colour }, name), ...dagger()];
  if (kind !== "category") return [name];
  if (name.includes("|")) {
    const labels = name.split("|");
    const rest = labels.splice(most);
    const first = labels.flatMap((label, i) => [i ? ", " : "", ...drawName(data, kind, label)]);
    return rest.length
      ? [...first, element("small", { title: rest.join(", ") }, ` +${rest.length}`)]
      : first;
  }
  const known = data.categories.get(name);
  if (!known) return [name];
  const mark = data.legend[known.slot] === known ? swatch(known) : "";
  return [viewLink({ category: name }, mark, name), ...dagger()];
}

/**
 * @param {number} share
 * @param {{colour?: string, low?: number, high?: number}} [style] The interval is in shares too.
 */
export function drawBar(share, { colour, low = NaN, high = NaN } = {}) {
  /** @param {number} part */
  const percent = (part) => `${(100 * clamp(part || 0, 0, 1)).toFixed(1)}%`;
  const paint = colour ? `;background:var(${colour})` : "";
  const fill = element("i", { style: `width:${percent(Math.abs(share))}${paint}` });
  const bar = element("span", { class: share < 0 ? "bar negative" : "bar" }, fill);
  if (low <= high)
    bar.append(element("b", { style: `left:${percent(low)};right:${percent(1 - high)}` }));
  return bar;
}

/**
 * @param {{title: string, remark?: string, owner: string, count: number, shown?: number}} about
 * @param {Field[]} fields
 */
export function drawTable({ title, remark = "", owner, count, shown = PANEL_ROWS }, fields) {
  /** @type {(field: Field) => Record<string, string>} */
  const kind = (field) => (field.value ? { class: "number" } : {});
  const head = element("tr", {}, ...fields.map((field) => element("th", kind(field), field.title)));
  const table = element(
    "table",
    { "aria-label": title },
    element("thead", {}, head),
    element("tbody", {}),
  );
  /** @type {(field: Field, row: number) => HTMLElement} */
  const cell = (field, row) =>
    element("td", kind(field), ...(field.draw?.(row) ?? [field.text(row)]));
  const live = new LiveTable(
    table,
    {
      count,
      text: (row, column) => fields[column].text(row),
      exact: (row, column) => fields[column].value?.(row) ?? NaN,
      draw: (row) => element("tr", {}, ...fields.map((field) => cell(field, row))),
    },
    count <= shown + 2 ? count : shown,
  );
  const name = `${owner} - ${title}`;
  const download = () => saveTable(name, [live.titles, ...live.cells()], live.areNames);
  return element(
    "section",
    {},
    element("div", { class: "heading" }, element("h4", {}, title), downloadButton(name, download)),
    remark && element("p", { class: "remark" }, remark),
    element("div", { class: "scroll" }, table),
    element("div", { class: "controls" }, ...rowControls([live], count)),
  );
}

/**
 * @param {Data} data
 * @param {Table} table
 * @param {string} text With {COLUMN} for the row's cells.
 * @param {number} row
 */
function drawSentence(data, table, text, row) {
  return text.split(/[{}]/).flatMap((piece, i) => {
    const column = i % 2 ? table.column(piece) : undefined;
    if (!column) return [piece];
    if (column.decimals === 0) return [counted(column.cells[row] ?? NaN)];
    return drawName(data, column.kind, table.text(column, row));
  });
}

/**
 * @param {Data} data
 * @param {Table} table
 * @param {string} owner
 */
function drawDetailTable(data, table, owner) {
  const rows = table.rowsOf(owner);
  /** @type {Field[]} */
  const fields = table.columns.map((column) => {
    /** @param {number} row */
    const text = (row) => table.text(column, rows[row]);
    /** @param {number} row */
    const value = (row) => column.cells[rows[row]] ?? NaN;
    if (column.kind !== "number")
      return { title: column.title, text, draw: (row) => drawName(data, column.kind, text(row)) };
    /** @param {number} row */
    const draw = (row) => [text(row), column.full ? drawBar(value(row) / column.full) : ""];
    return { title: column.title, text, value, draw };
  });
  // A title may name a cell that all the rows share, which then needs no column.
  const title = table.title.replace(/\{(.*?)\}/g, (place, name) => {
    const column = table.column(name);
    return column ? table.text(column, rows[0]) : place;
  });
  const shown = fields.filter((_, i) => !table.title.includes(`{${table.columns[i].name}}`));
  return drawTable({ title, remark: table.remark, owner, count: rows.length }, shown);
}

/**
 * What the outline says of an item or a category.
 * @param {Data} data
 * @param {string} owner
 * @param {boolean} isCategory
 */
export function drawDetails(data, owner, isCategory) {
  const own = data.details.filter(
    (table) => table.isOfCategories === isCategory && table.rowsOf(owner).length > 0,
  );
  const sentences = own
    .filter((table) => table.form !== "table")
    .flatMap((table) =>
      table.rowsOf(owner).map((row) => {
        const kind = table.form === "caution" ? "callout" : "finding";
        return element("p", { class: kind }, ...drawSentence(data, table, table.title, row));
      }),
    );
  const tables = own.filter((table) => table.form === "table");
  return { sentences, tables: tables.map((table) => drawDetailTable(data, table, owner)) };
}
