// What the panel beside the map says: of everything, of an item, of a category, or of two.
import { go } from "./address.js";
import { colourName } from "./colours.js";
import { drawBar, drawDetails, drawName, drawTable, viewLink } from "./details.js";
import { capitalised, counted, element } from "./dom.js";
/** @import { View } from "./address.js" */
/** @import { Category, Data } from "./data.js" */
/** @import { Field } from "./details.js" */

const EXAMPLES = 8;
const MOST_LABELS = 10;
const FIRST_BARS = 5;
const LEGEND_ROWS = 24;

/** @param {string} text */
const panelTitle = (text) => element("h3", { id: "name", tabindex: "-1" }, text);

/** @type {(data: Data, title: string, kind: string, text: (row: number) => string) => Field} */
const nameField = (data, title, kind, text) => ({
  title,
  text,
  draw: (row) => drawName(data, kind, text(row)),
});

/** @type {(title: string, value: (row: number) => number) => Field} */
const countField = (title, value) => ({
  title,
  value,
  text: (row) => String(value(row)),
  draw: (row) => [counted(value(row))],
});

/** @type {(data: Data, title: string, value: (row: number) => number) => Field} */
const valueField = (data, title, value) => ({
  title,
  value,
  text: (row) => data.shown(value(row)),
});

// The measure's name, where it is short enough to head a column.
/** @param {Data} data */
const measureTitle = (data) => (data.measure.length > 12 ? "value" : data.measure.toLowerCase());

/**
 * @param {Data} data
 * @param {{title: string, remark?: string, owner: string}} about
 * @param {number[]} items
 * @param {Field[]} values
 */
function drawRanking(data, about, items, values) {
  const size = data.words[data.raw.size] ?? data.raw.size;
  return drawTable({ ...about, count: items.length }, [
    countField("#", (row) => row + 1),
    nameField(data, data.words.item, "item", (row) => data.names[items[row]]),
    ...values,
    ...(data.sizeColumn ? [countField(size, (row) => data.sizes[items[row]])] : []),
  ]);
}

/** @type {(views: View[]) => HTMLElement} */
const drawChips = (views) =>
  element(
    "p",
    { class: "chips" },
    ...views.map((view) => viewLink(view, view.item ?? view.category ?? "")),
  );

/** @param {Data} data */
export function drawOverview(data) {
  const { legend, words } = data;
  const most = Math.max(...legend.map(({ members }) => members.length));
  const sizes = countField(words.items, (row) => legend[row].members.length);
  sizes.draw = (row) => [
    counted(legend[row].members.length),
    drawBar(legend[row].members.length / most, { colour: colourName(legend[row]) }),
  ];
  const about = {
    title: capitalised(words.categories),
    remark: data.amongHeld && `Counted${data.amongHeld}.`,
    owner: "All",
    count: legend.length,
    shown: LEGEND_ROWS,
  };
  const examples = data.names.slice(0, EXAMPLES).map((item) => ({ item }));
  return [
    element("h3", { class: "unseen" }, `All ${words.items}`),
    most
      ? drawTable(about, [
          nameField(data, words.category, "category", (row) => legend[row].name),
          sizes,
        ])
      : "",
    element("h4", {}, data.sizeColumn ? "Best known" : "For example"),
    drawChips(examples),
    most ? "" : element("h4", {}, "Rankings"),
    most ? "" : drawChips(legend.map(({ name }) => ({ category: name }))),
  ];
}

/**
 * @param {Data} data
 * @param {number} item
 */
function drawFacts(data, item) {
  const { facts, words, raw } = data;
  const [row] = facts?.rowsOf(data.names[item]) ?? [];
  if (!facts || row === undefined) return "";
  const parts = facts.columns.flatMap((column) => {
    const text = facts.text(column, row);
    const isKnown = text && text !== "NA";
    if (column.name === raw.colour)
      return element(
        "span",
        {},
        ...(isKnown ? drawName(data, "category", text, MOST_LABELS) : ["No label"]),
      );
    if (!isKnown) return [];
    if (column.name === "lists")
      return element(
        "span",
        {},
        `${counted(Number(text))} ${text === "1" ? words.list : words.lists}`,
      );
    return element("span", {}, column.name + " ", element("b", {}, text.replaceAll("|", ", ")));
  });
  return element("p", { id: "facts" }, ...parts);
}

/**
 * @param {Data} data
 * @param {string} name
 * @returns {Map<string, {low: number, high: number}>} By category.
 */
function intervalsOf({ intervals }, name) {
  const [category, low, high] = ["category", "low", "high"].map((title) =>
    intervals?.column(title),
  );
  if (!intervals || !category || !low || !high) return new Map();
  /** @param {number} row */
  const bounds = (row) => ({ low: low.cells[row] ?? NaN, high: high.cells[row] ?? NaN });
  return new Map(intervals.rowsOf(name).map((row) => [intervals.text(category, row), bounds(row)]));
}

/**
 * @param {Data} data
 * @param {number} item
 */
function drawValues(data, item) {
  const { full, sorted } = data.raw;
  const owner = data.names[item];
  const columns = [...data.columns];
  /** @param {number} row */
  const value = (row) => data.value(item, columns[row]);
  /** @param {Category} category */
  const height = (category) =>
    isNaN(data.value(item, category)) ? -Infinity : data.value(item, category);
  if (sorted) columns.sort((a, b) => height(b) - height(a));
  const intervals = intervalsOf(data, owner);
  /** @param {number} row */
  const interval = (row) => intervals.get(columns[row].name) ?? { low: NaN, high: NaN };

  const bars = valueField(data, measureTitle(data), value);
  bars.draw = (row) => [
    bars.text(row),
    drawBar(value(row) / full, {
      colour: data.areColumnsLabels ? colourName(columns[row]) : undefined,
      low: interval(row).low / full,
      high: interval(row).high / full,
    }),
  ];
  const kind = data.areColumnsLabels ? data.words.category : "name";
  const fields = [nameField(data, kind, "category", (row) => columns[row].name), bars];
  if (intervals.size)
    fields.push(
      valueField(data, "low", (row) => interval(row).low),
      valueField(data, "high", (row) => interval(row).high),
    );
  const remark = `${data.remark} ${intervals.size ? data.intervals?.title : ""}`.trim();
  const shown = sorted ? FIRST_BARS : LEGEND_ROWS;
  const drawn = drawTable(
    { title: data.measure, remark, owner, count: columns.length, shown },
    fields,
  );
  drawn.id = "bars";
  return drawn;
}

/**
 * @param {Data} data
 * @param {number} item
 */
export function drawItem(data, item) {
  const { sentences, tables } = drawDetails(data, data.names[item], false);
  return [
    panelTitle(data.names[item]),
    drawFacts(data, item),
    ...sentences,
    drawValues(data, item),
    ...tables,
  ];
}

/**
 * @param {Data} data
 * @param {Category} category
 * @param {Category} [versus]
 */
function drawVersus(data, category, versus) {
  const others = data.columns.filter((other) => other !== category);
  const options = others.map(({ name }) => new Option(name, name, false, name === versus?.name));
  const select = element("select", { id: "versus" }, new Option("none", ""), ...options);
  select.addEventListener("change", () => go({ category: category.name, versus: select.value }));
  return others.length ? element("label", { class: "choice" }, "Plot against ", select) : "";
}

/**
 * @param {Data} data
 * @param {Category} category
 */
function drawRelated(data, category) {
  const others = data.columns.filter(
    (other) => other !== category && !isNaN(data.correlation(category, other)),
  );
  others.sort((a, b) => data.correlation(category, b) - data.correlation(category, a));
  /** @param {number} row */
  const value = (row) => data.correlation(category, others[row]);
  /** @param {number} row */
  const text = (row) => value(row).toFixed(2);
  /** @param {number} row */
  function draw(row) {
    const link = viewLink({ category: category.name, versus: others[row].name }, "plot");
    link.setAttribute("aria-label", `Plot against ${others[row].name}`);
    link.className = "aside";
    return [text(row), drawBar(value(row)), link];
  }
  const about = {
    title: `Related ${data.words.categories}`,
    owner: category.name,
    count: others.length,
  };
  const names = nameField(data, data.words.category, "category", (row) => others[row].name);
  return others.length
    ? drawTable({ ...about, shown: FIRST_BARS }, [
        names,
        { title: "correlation", text, value, draw },
      ])
    : "";
}

/**
 * @param {Data} data
 * @param {Category} category
 */
export function drawCategory(data, category) {
  const { name, members, column } = category;
  const { sentences, tables } = drawDetails(data, name, true);
  const { item, items } = data.words;
  const size = `${counted(members.length)} ${members.length === 1 ? item : items}${data.amongHeld}`;
  const head = [
    panelTitle(name),
    members.length ? element("p", { id: "facts" }, size) : "",
    ...sentences,
  ];
  if (column < 0)
    return [
      ...head,
      drawRanking(data, { title: capitalised(items), owner: name }, members, []),
      ...tables,
    ];
  const ranked = data.ranked((other) => data.value(other, category));
  const values = valueField(data, measureTitle(data), (row) => data.value(ranked[row], category));
  const ranking = drawRanking(data, { title: "Ranking", owner: name }, ranked, [values]);
  ranking.id = "ranking";
  return [...head, drawVersus(data, category), ranking, drawRelated(data, category), ...tables];
}

/**
 * @param {Data} data
 * @param {Category} a
 * @param {Category} b
 */
export function drawPair(data, a, b) {
  const owner = `${a.name} and ${b.name}`;
  const r = data.correlation(a, b);
  const ranked = data.ranked((item) => Math.min(data.value(item, a), data.value(item, b)));
  const values = [a, b].map((one) =>
    valueField(data, one.name, (row) => data.value(ranked[row], one)),
  );
  return [
    panelTitle(owner),
    isNaN(r) ? "" : element("p", { id: "facts" }, `Correlation ${r.toFixed(2)}`),
    ...[a, b]
      .filter(({ name }) => data.isDoubted(name, true))
      .flatMap(({ name }) => drawDetails(data, name, true).sentences),
    drawVersus(data, a, b),
    drawRanking(data, { title: "Highest in both", owner }, ranked, values),
  ];
}

/**
 * For an address that names what the page does not hold.
 * @param {Data} data
 * @param {string} name
 * @param {View[]} alike
 */
export function drawUnknown(data, name, alike) {
  const { count, total } = data.raw;
  const cut =
    count < total
      ? ` It holds only ${counted(count)} of the ${counted(total)} ${data.words.items}.`
      : "";
  return [
    panelTitle("Not found"),
    element("p", { class: "callout" }, `This page has nothing named “${name}”.${cut}`),
    alike.length ? element("h4", {}, "Did you mean") : "",
    drawChips(alike.slice(0, EXAMPLES)),
  ];
}
