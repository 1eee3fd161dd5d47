// The parts that the panel is made of: bars, tables, and what the outline's @detail adds.
import { viewOf } from "./address.js";
import { columnOf, data, isOfCategories } from "./data.js";
import { clamp, counted, element } from "./dom.js";
import { drawName } from "./links.js";
import { liveTable } from "./tables.js";
/** @import { Category, Table } from "./data.js" */
/** @import { Field } from "./tables.js" */

const PANEL_ROWS = 10;

/** @type {(title: string, kind: string, text: (row: number) => string) => Field} */
export const nameField = (title, kind, text) => ({
  title,
  text,
  draw: (row) => drawName(kind, text(row), viewOf()),
});

/**
 * @param {string} title
 * @param {number} decimals
 * @param {(row: number) => number} value
 * @param {(row: number) => Node | string} after
 * @returns {Field}
 */
export function numberField(title, decimals, value, after = () => "") {
  /** @param {number} row */
  const text = (row) => (isNaN(value(row)) ? "NA" : value(row).toFixed(decimals));
  return { title, value, text, draw: (row) => [text(row), after(row)] };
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
 * Without rows, it is only its remark if it has one for that, and else nothing.
 * @param {{owner: string, title: string, remark?: string, none?: string, shown?: number}} about
 * @param {number[]} rows
 * @param {Field[]} fields
 */
export function drawTable({ owner, title, remark, none, shown = PANEL_ROWS }, rows, fields) {
  if (!rows.length && !none) return "";
  return element(
    "section",
    { "data-title": title },
    element("h4", {}, title),
    element("p", { class: "remark" }, (rows.length ? remark : none) ?? ""),
    ...(rows.length ? liveTable(`${owner} - ${title}`, rows, fields, shown) : []),
  );
}

/**
 * @param {Table} table
 * @param {string} owner
 */
function fieldsOf(table, owner) {
  const [fact] = isOfCategories(table) ? [] : data.rowsOf(data.raw.facts, owner);
  const whole = columnOf(data.raw.facts, table.of)?.cells[fact];
  const shown = table.columns.filter(({ name }) => !table.text.includes(`{${name}}`));
  return shown.map((column) => {
    const { name, title, kind, decimals, full, cells } = column;
    if (kind !== "number") return nameField(title, kind, (row) => data.text(column, row));
    /** @param {number} row */
    const after = (row) =>
      whole && name === table.of
        ? element("small", {}, ` of its ${data.amount(whole, table.of)}`)
        : full
          ? drawBar((cells[row] ?? NaN) / full)
          : "";
    return numberField(title, decimals, (row) => cells[row] ?? NaN, after);
  });
}

/**
 * @param {string} owner
 * @param {boolean} isCategory
 * @param {"sentence" | "caution"} form
 */
export function drawSentences(owner, isCategory, form) {
  return data.about(owner, isCategory, form).flatMap((table) =>
    data.rowsOf(table, owner).map((row) => {
      const pieces = table.text.split(/[{}]/).flatMap((piece, i) => {
        const column = i % 2 ? columnOf(table, piece) : undefined;
        if (column?.decimals === 0) return [counted(column.cells[row] ?? NaN)];
        return column ? drawName(column.kind, data.text(column, row), viewOf()) : [piece];
      });
      return element("p", { class: form === "caution" ? "callout" : "finding" }, ...pieces);
    }),
  );
}

/**
 * Its title may name a cell that all the rows share, which then needs no column.
 * @param {Table} table
 * @param {string} owner
 */
export function drawDetail(table, owner) {
  const rows = data.rowsOf(table, owner);
  const [title, remark] = table.text.split(" | ").map((text) =>
    text.replace(/\{(.*?)\}/g, (place, name) => {
      const column = columnOf(table, name);
      return column ? data.text(column, rows[0]) : place;
    }),
  );
  return drawTable({ owner, title, remark, shown: table.shown }, rows, fieldsOf(table, owner));
}

/**
 * Where the table has no rows for the two, the item's neighbours stand in that have this label,
 * or have none and are highest in it.
 * @param {Table} table
 * @param {string} owner
 * @param {Category} category
 */
export function drawEvidence(table, owner, category) {
  const { nearest, labels, words } = data;
  const [title, remark, none] = table.text
    .split(" | ")
    .map((text) => text.split("{category}").join(category.name));
  const column = columnOf(table, "category");
  const rows = data
    .rowsOf(table, owner)
    .filter((row) => column && data.text(column, row) === category.name);
  if (rows.length || !nearest)
    return drawTable({ owner, title, remark, none }, rows, fieldsOf(table, owner));
  const cells = columnOf(nearest, "neighbour")?.cells ?? [];
  const near = data.rowsOf(nearest, owner);
  const alike = near.filter((row) => {
    const other = cells[row] ?? -1;
    if (labels[other]?.length !== 0) return labels[other]?.includes(category);
    return data.columns.every((one) => data.value(other, one) <= data.value(other, category));
  });
  const some = `Of its ${near.length} closest ${words.items}, those in ${category.name}, or with no ${words.label} and leaning to it.`;
  return drawTable(
    { owner, title, remark: some, none, shown: nearest.shown },
    alike,
    fieldsOf(nearest, owner),
  );
}
