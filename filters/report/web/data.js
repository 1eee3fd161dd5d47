// The explorer's data. An item is a number: its place among the items, the best-known first.
import { counted } from "./dom.js";
import { findPacked, unpack } from "./downloads.js";

/**
 * A column of a table, from extract.c. Unless it is of numbers, its cells are places in `texts`.
 * @typedef {object} Column
 * @property {string} name
 * @property {string} title
 * @property {"item" | "category" | "text" | "number"} kind
 * @property {number} decimals
 * @property {number} full The value of a whole bar, or 0 for none.
 * @property {(number | null)[]} cells
 *
 * @typedef {object} Table
 * @property {"table" | "sentence" | "caution"} form
 * @property {string} text
 * @property {number} shown
 * @property {string} of The column that is a part of the item's fact of the same name.
 * @property {Column[]} keys They say whose each row is.
 * @property {Column[]} columns
 * @property {Map<string, number[]>} [index] Made when it is first needed.
 *
 * @typedef {object} Raw From explorer.c.
 * @property {number} count The items that the page holds, which are the first of `texts`.
 * @property {number} total
 * @property {string[]} texts
 * @property {string[]} columns
 * @property {(number | null)[]} values The matrix, row by row.
 * @property {(number | null)[]} plot Another of its shape to plot in its place, or empty.
 * @property {string} plotName
 * @property {(number | null)[]} related Between its columns, or empty.
 * @property {number} decimals
 * @property {number} full
 * @property {boolean} sorted
 * @property {string} text
 * @property {string} colour The fact that holds labels, unless `members` does.
 * @property {string} size The fact that says how well-known an item is.
 * @property {Record<string, string>} words
 * @property {Table | null} facts
 * @property {Table | null} members
 * @property {Table | null} map
 * @property {Table | null} intervals
 * @property {(Table | null)[]} details
 *
 * A column of the matrix, a label, or both.
 * @typedef {object} Category
 * @property {string} name
 * @property {number} column -1 if the matrix has none.
 * @property {number[]} members The items with this label.
 * @property {number} slot Its place in the legend, which gives its colour.
 */

/** @type {(table: Table | null | undefined, name: string) => Column | undefined} */
export const columnOf = (table, name) => table?.columns.find((column) => column.name === name);
/** @param {Table} table */
export const isOfCategories = (table) => table.keys[0].kind === "category";

class Data {
  /** @param {Raw} raw */
  constructor(raw) {
    this.raw = raw;
    this.words = raw.words;
    this.words.label = raw.words.label.replaceAll("_", " ");
    const [measure, remark = "", leaning = ""] = (raw.text || "Value")
      .split(/ \|(?= )/)
      .map((text) => text.trim());
    this.measure = measure;
    this.remark = remark;
    this.leaning = leaning;
    this.names = raw.texts.slice(0, raw.count);
    this.items = new Map(this.names.map((name, item) => [name, item]));
    this.amongHeld =
      raw.count < raw.total ? ` among the ${counted(raw.count)} that the page holds` : "";
    const details = raw.details.filter((table) => table !== null);
    // These say why an item is in a category.
    this.evidence = details.filter(
      (one) => one.form === "table" && !isOfCategories(one) && one.text.includes("{category}"),
    );
    this.details = details.filter((table) => !this.evidence.includes(table));
    this.nearest = this.details.find((one) => !isOfCategories(one) && columnOf(one, "neighbour"));
    this.hasSizes = columnOf(raw.facts, raw.size)?.kind === "number";
    this.sizes = this.byItem(this.hasSizes ? raw.facts : null, raw.size);

    /** @type {Map<string, Category>} */
    this.categories = new Map(
      raw.columns.map((name, column) => [name, { name, column, members: [], slot: 0 }]),
    );
    this.columns = [...this.categories.values()];
    this.labels = this.readLabels();
    const labels = [...this.categories.values()].filter(({ members }) => members.length > 0);
    labels.sort((a, b) => b.members.length - a.members.length);
    this.hasLabels = labels.length > 0;
    // Whether the matrix's columns are the labels, as genres are; the notes of tunes are not.
    this.areColumnsLabels = !this.hasLabels || labels[0].column >= 0;
    this.legend = [...new Set([...(this.areColumnsLabels ? this.columns : []), ...labels])];
    this.legend.forEach((category, slot) => (category.slot = slot));
  }

  readLabels() {
    const { members, facts, colour } = this.raw;
    const column = members ? columnOf(members, "category") : columnOf(facts, colour);
    /** @type {Category[][]} */
    const labels = this.names.map(() => []);
    (members ?? facts)?.keys[0].cells.forEach((item, row) => {
      if (!column || item === null || item >= labels.length) return;
      const text = this.text(column, row);
      for (const name of members ? [text] : text && text !== "NA" ? this.split(text) : []) {
        const category = this.categories.get(name) ?? { name, column: -1, members: [], slot: 0 };
        this.categories.set(name, category);
        category.members.push(item);
        labels[item].push(category);
      }
    });
    return labels;
  }

  /** @param {string} text Labels between bars. A category's own name may hold bars too. */
  split(text) {
    const names = [];
    for (const pieces = text.split("|"); pieces.length > 0;) {
      let count = pieces.length;
      while (count > 1 && !this.categories.has(pieces.slice(0, count).join("|"))) count--;
      names.push(pieces.splice(0, count).join("|"));
    }
    return names;
  }

  /**
   * @param {Column} column
   * @param {number} row
   */
  text({ cells, kind, decimals }, row) {
    const cell = cells[row];
    return cell === null ? "NA" : kind === "number" ? cell.toFixed(decimals) : this.raw.texts[cell];
  }

  /**
   * @param {Table | null | undefined} table
   * @param {string} name Of an item, or of a category.
   */
  rowsOf(table, name) {
    if (table && !table.index) {
      table.index = new Map();
      for (let row = 0; row < table.keys[0].cells.length; row++)
        for (const key of table.keys) {
          const text = this.text(key, row);
          for (const owner of isOfCategories(table) ? this.split(text) : [text])
            if (!table.index.get(owner)?.push(row)) table.index.set(owner, [row]);
        }
    }
    return table?.index?.get(name) ?? [];
  }

  /**
   * A column by item, for a table that has a row for each.
   * @param {Table | null} table
   * @param {string} name
   */
  byItem(table, name) {
    const cells = new Float64Array(this.names.length).fill(NaN);
    columnOf(table, name)?.cells.forEach(
      (cell, row) => (cells[table?.keys[0].cells[row] ?? -1] = cell ?? NaN),
    );
    return cells;
  }

  /**
   * @param {number} row An item, unless the cells are `related`.
   * @param {Category} category
   */
  value(row, { column }, cells = this.raw.values) {
    return column < 0 ? NaN : (cells[row * this.columns.length + column] ?? NaN);
  }

  /**
   * Such as "1 playlist" or "41 plays".
   * @param {number} count
   * @param {string} name Of a fact or a word, in the plural.
   */
  amount(count, name) {
    const noun = count === 1 ? name.replace(/s$/, "") : name;
    return `${counted(count)} ${this.words[noun] ?? noun}`;
  }

  /** @param {number} value */
  shown(value) {
    return isNaN(value) ? "NA" : value.toFixed(this.raw.decimals);
  }

  /**
   * NaN unless the lists can tell both apart.
   * @param {Category} a
   * @param {Category} b
   */
  correlation(a, b) {
    const isSound = !this.isDoubted(a.name, true) && !this.isDoubted(b.name, true);
    return isSound ? this.value(a.column, b, this.raw.related) : NaN;
  }

  /** @param {number} item Those that its details open with, and that the page holds. */
  neighbours(item) {
    const cells = columnOf(this.nearest, "neighbour")?.cells ?? [];
    const rows = this.rowsOf(this.nearest, this.names[item]).slice(0, this.nearest?.shown);
    return rows.map((row) => cells[row] ?? Infinity).filter((other) => other < this.names.length);
  }

  /**
   * @param {string} name
   * @param {boolean} isCategory
   * @param {Table["form"]} form
   */
  about(name, isCategory, form) {
    return this.details.filter(
      (one) =>
        one.form === form && isOfCategories(one) === isCategory && this.rowsOf(one, name).length,
    );
  }

  /**
   * @param {string} name
   * @param {boolean} isCategory
   */
  isDoubted(name, isCategory) {
    return this.about(name, isCategory, "caution").length > 0;
  }
}

const packedData = findPacked("");
const NO_DATA = { count: 0, texts: [], columns: [], details: [], words: { label: "" } };
export const data = new Data(packedData ? await unpack(packedData).json() : NO_DATA);
