// The explorer's data. An item is a number: its place among the items, the best-known first.
import { counted, range } from "./dom.js";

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
 * @typedef {object} RawTable
 * @property {"table" | "sentence" | "caution"} form
 * @property {string} text
 * @property {Column[]} keys They say whose each row is.
 * @property {Column[]} columns
 *
 * @typedef {object} Raw From explorer.c.
 * @property {number} count The items that the page holds, which are the first of `texts`.
 * @property {number} total
 * @property {string[]} texts
 * @property {string[]} columns
 * @property {(number | null)[]} values The matrix, row by row.
 * @property {(number | null)[]} related Between its columns, or empty.
 * @property {number} decimals
 * @property {number} full
 * @property {boolean} sorted
 * @property {string} text
 * @property {string} colour The fact that holds labels.
 * @property {string} size The fact that says how well-known an item is.
 * @property {Record<string, string>} words
 * @property {RawTable | null} facts
 * @property {RawTable | null} map
 * @property {RawTable | null} intervals
 * @property {(RawTable | null)[]} details
 *
 * A column of the matrix, a label, or both.
 * @typedef {object} Category
 * @property {string} name
 * @property {number} column -1 if the matrix has none.
 * @property {number[]} members The items with this label.
 * @property {number} slot Its place in the legend, which gives its colour.
 */

export class Table {
  /**
   * @param {RawTable} raw
   * @param {string[]} texts
   */
  constructor(raw, texts) {
    this.form = raw.form;
    const [title, remark = ""] = raw.text.split(" | ");
    this.title = title;
    this.remark = remark;
    this.keys = raw.keys;
    this.columns = raw.columns;
    this.texts = texts;
    this.isOfCategories = raw.keys[0].kind === "category";
    /** @type {Map<string, number[]> | undefined} */
    this.index = undefined;
  }

  /** @param {string} name */
  column(name) {
    return this.columns.find((column) => column.name === name);
  }

  /**
   * @param {Column} column
   * @param {number} row
   */
  text(column, row) {
    const cell = column.cells[row];
    if (cell === null) return "NA";
    return column.kind === "number" ? cell.toFixed(column.decimals) : this.texts[cell];
  }

  /** @param {string} name Of an item, or of a category. */
  rowsOf(name) {
    if (!this.index) {
      this.index = new Map();
      for (let row = 0; row < this.keys[0].cells.length; row++)
        for (const key of this.keys) {
          const text = this.text(key, row);
          for (const owner of this.isOfCategories ? text.split("|") : [text])
            if (!this.index.get(owner)?.push(row)) this.index.set(owner, [row]);
        }
    }
    return this.index.get(name) ?? [];
  }

  /**
   * A column by item, for a table that has a row for each.
   * @param {Column | undefined} column
   * @param {number} count
   */
  byItem(column, count) {
    const cells = new Float64Array(count).fill(NaN);
    column?.cells.forEach((cell, row) => (cells[this.keys[0].cells[row] ?? -1] = cell ?? NaN));
    return cells;
  }
}

export class Data {
  /** @param {Raw} raw */
  constructor(raw) {
    /** @param {RawTable | null} table */
    const opened = (table) => (table ? new Table(table, raw.texts) : undefined);
    this.raw = raw;
    this.words = raw.words;
    const [measure, remark = ""] = (raw.text || "Value").split(" | ");
    this.measure = measure;
    this.remark = remark;
    this.names = raw.texts.slice(0, raw.count);
    this.items = new Map(this.names.map((name, item) => [name, item]));
    this.amongHeld =
      raw.count < raw.total ? ` among the ${counted(raw.count)} that the page holds` : "";
    this.facts = opened(raw.facts);
    this.map = opened(raw.map);
    this.intervals = opened(raw.intervals);
    this.details = raw.details.flatMap((table) => opened(table) ?? []);
    this.nearest = this.details.find((table) => !table.isOfCategories && table.column("neighbour"));
    this.sizeColumn = this.facts?.columns.find((c) => c.name === raw.size && c.kind === "number");
    this.sizes = this.facts?.byItem(this.sizeColumn, raw.count) ?? [];

    /** @type {Map<string, Category>} */
    this.categories = new Map(
      raw.columns.map((name, column) => [name, { name, column, members: [], slot: 0 }]),
    );
    this.columns = [...this.categories.values()];
    this.labels = this.readLabels();
    const labels = [...this.categories.values()].filter(({ members }) => members.length > 0);
    labels.sort((a, b) => b.members.length - a.members.length);
    // Whether the matrix's columns are the labels, as genres are; the notes of tunes are not.
    this.areColumnsLabels = labels.length === 0 || labels[0].column >= 0;
    this.legend = [...new Set([...(this.areColumnsLabels ? this.columns : []), ...labels])];
    this.legend.forEach((category, slot) => (category.slot = slot));
  }

  readLabels() {
    const facts = this.facts;
    const column = facts?.column(this.raw.colour);
    /** @type {Category[][]} */
    const labels = this.names.map(() => []);
    if (!facts || !column) return labels;
    facts.byItem(column, labels.length).forEach((cell, item) => {
      const text = isNaN(cell) ? "" : column.kind === "number" ? String(cell) : facts.texts[cell];
      for (const name of text && text !== "NA" ? text.split("|") : []) {
        const category = this.categories.get(name) ?? { name, column: -1, members: [], slot: 0 };
        this.categories.set(name, category);
        category.members.push(item);
        labels[item].push(category);
      }
    });
    return labels;
  }

  /**
   * @param {number} item
   * @param {Category} category
   */
  value(item, { column }) {
    return column < 0 ? NaN : (this.raw.values[item * this.columns.length + column] ?? NaN);
  }

  /** @param {number} value */
  shown(value) {
    return isNaN(value) ? "NA" : value.toFixed(this.raw.decimals);
  }

  /** @param {(item: number) => number} score Highest first; ties go to the better-known. */
  ranked(score) {
    const scores = this.names.map((_, item) => score(item)).map((x) => (isNaN(x) ? -Infinity : x));
    return range(scores.length).sort((a, b) => scores[b] - scores[a] || a - b);
  }

  /**
   * @param {Category} a
   * @param {Category} b
   */
  correlation(a, b) {
    return this.raw.related[a.column * this.columns.length + b.column] ?? NaN;
  }

  /** @param {number} item Only those that the page holds. */
  neighbours(item) {
    const cells = this.nearest?.column("neighbour")?.cells ?? [];
    const rows = this.nearest?.rowsOf(this.names[item]) ?? [];
    return rows.map((row) => cells[row] ?? Infinity).filter((other) => other < this.names.length);
  }

  /**
   * @param {string} name
   * @param {boolean} isCategory
   */
  isDoubted(name, isCategory) {
    return this.details.some(
      (table) =>
        table.form === "caution" &&
        table.isOfCategories === isCategory &&
        table.rowsOf(name).length > 0,
    );
  }
}
