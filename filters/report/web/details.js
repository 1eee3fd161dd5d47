// The parts that the panel is made of: links, bars, tables, and what the outline's @detail adds.
import { addressOf, viewOf } from "./address.js";
import { swatch } from "./colours.js";
import { columnOf, isOfCategories } from "./data.js";
import { clamp, counted, element } from "./dom.js";
import { liveTable } from "./tables.js";
/** @import { View } from "./address.js" */
/** @import { Category, Column, Data, Table } from "./data.js" */
/** @import { Field } from "./tables.js" */

const PANEL_ROWS = 10;

/** @type {(view: View, ...children: (Node | string)[]) => HTMLAnchorElement} */
export const viewLink = (view, ...children) => element("a", { href: addressOf(view) }, ...children);

/**
 * A name, as a link if the page holds it.
 * @param {Data} data
 * @param {string | undefined} kind
 * @param {string} name
 * @param {View} view An item opens in its plot and colours, and a category keeps its item.
 * @param {number} most Of several labels.
 * @returns {(Node | string)[]}
 */
export function drawName(data, kind, name, { item, category, versus } = {}, most = 2) {
  /** @param {string} one */
  const dagger = (one) =>
    data.isDoubted(one, kind === "category")
      ? element("span", { class: "mark", title: "Uncertain: open it to see why" }, "\u00a0†")
      : "";
  if (kind === "item" && data.items.has(name))
    return [viewLink({ item: name, category, versus }, name), dagger(name)];
  if (kind !== "category") return [name];
  const labels = data.split(name);
  const rest = labels.splice(most);
  const links = labels.flatMap((label, i) => {
    const known = data.categories.get(label);
    const mark = known && data.legend[known.slot] === known ? swatch(known) : "";
    return [
      i ? ", " : "",
      known ? viewLink({ item, category: label }, mark, label) : label,
      dagger(label),
    ];
  });
  return [
    ...links,
    rest.length ? element("small", { title: rest.join(", ") }, ` +${rest.length}`) : "",
  ];
}

/** @type {(data: Data, title: string, kind: string, text: (row: number) => string) => Field} */
export const nameField = (data, title, kind, text) => ({
  title,
  text,
  draw: (row) => drawName(data, kind, text(row), viewOf()),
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
  /** @param {number} row */
  const draw = (row) => [
    decimals || isNaN(value(row)) ? text(row) : counted(Number(text(row))),
    after(row),
  ];
  return { title, value, text, draw };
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
 * @param {Data} data
 * @param {Table} table
 * @param {string} owner
 */
function fieldsOf(data, table, owner) {
  const [fact] = isOfCategories(table) ? [] : data.rowsOf(data.raw.facts, owner);
  const whole = columnOf(data.raw.facts, table.of)?.cells[fact];
  const shown = table.columns.filter(({ name }) => !table.text.includes(`{${name}}`));
  return shown.map((column) => {
    const { name, title, kind, decimals, full, cells } = column;
    if (kind !== "number") return nameField(data, title, kind, (row) => data.text(column, row));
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
 * The pieces of a text, with what `draw` makes of each {COLUMN}.
 * @template Drawn
 * @param {Table} table
 * @param {string} text
 * @param {(column: Column) => Drawn[]} draw
 */
function filled(table, text, draw) {
  return text.split(/[{}]/).flatMap((piece, i) => {
    const column = i % 2 ? columnOf(table, piece) : undefined;
    return /** @type {(Drawn | string)[]} */ (column ? draw(column) : [piece]);
  });
}

/**
 * @param {Data} data
 * @param {string} owner
 * @param {boolean} isCategory
 * @param {"sentence" | "caution"} form
 */
export function drawSentences(data, owner, isCategory, form) {
  return data.about(owner, isCategory, form).flatMap((table) =>
    data.rowsOf(table, owner).map((row) => {
      const pieces = filled(table, table.text, (column) =>
        column.decimals === 0
          ? [counted(column.cells[row] ?? NaN)]
          : drawName(data, column.kind, data.text(column, row), viewOf()),
      );
      return element("p", { class: form === "caution" ? "callout" : "finding" }, ...pieces);
    }),
  );
}

/** @param {Table} table Whether it says why an item is in a category. */
export const isEvidence = (table) =>
  table.form === "table" && !isOfCategories(table) && table.text.includes("{category}");

/**
 * @param {Data} data
 * @param {string} owner
 * @param {boolean} isCategory
 */
export function drawDetailTables(data, owner, isCategory) {
  const tables = data.about(owner, isCategory, "table").filter((table) => !isEvidence(table));
  return tables.map((table) => {
    const rows = data.rowsOf(table, owner);
    const [title, remark] = table.text
      .split(" | ")
      .map((text) => filled(table, text, (column) => [data.text(column, rows[0])]).join(""));
    return drawTable(
      { owner, title, remark, shown: table.shown },
      rows,
      fieldsOf(data, table, owner),
    );
  });
}

/**
 * Where the table has no rows for the two, the item's neighbours with this label stand in.
 * @param {Data} data
 * @param {Table} table
 * @param {string} owner
 * @param {Category} category
 */
export function drawEvidence(data, table, owner, category) {
  const [title, remark, none] = table.text
    .split(" | ")
    .map((text) => text.split("{category}").join(category.name));
  const column = columnOf(table, "category");
  const rows = data
    .rowsOf(table, owner)
    .filter((row) => column && data.text(column, row) === category.name);
  const { nearest, labels, words } = data;
  if (rows.length || !nearest)
    return drawTable({ owner, title, remark, none }, rows, fieldsOf(data, table, owner));
  const cells = columnOf(nearest, "neighbour")?.cells ?? [];
  const near = data.rowsOf(nearest, owner);
  const alike = near.filter((row) => labels[cells[row] ?? -1]?.includes(category));
  const some = `Among its ${near.length} closest ${words.items}, it has only these.`;
  return drawTable({ owner, title, remark: some, none }, alike, fieldsOf(data, nearest, owner));
}
