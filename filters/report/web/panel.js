// What the panel beside the map says: of everything, of an item, of a category, or of two.
import { go } from "./address.js";
import { colourName } from "./colours.js";
import { columnOf, data } from "./data.js";
import {
  drawBar,
  drawDetail,
  drawEvidence,
  drawSentences,
  drawTable,
  nameField,
  numberField,
} from "./details.js";
import { capitalised, element, range, ranked } from "./dom.js";
import { drawName, viewLink } from "./links.js";
/** @import { View } from "./address.js" */
/** @import { Category } from "./data.js" */

const EXAMPLES = 8;
const MOST_LABELS = 10;
const FIRST_BARS = 5;
const LEGEND_ROWS = 24;
const MOST_EXPLAINED = 3;

/** @param {string} text */
const panelTitle = (text) => element("h3", { id: "name", tabindex: "-1" }, text);

/** @type {(title: string, views: View[]) => HTMLElement[]} */
function drawChips(title, views) {
  const links = views.map((view) => viewLink(view, view.item ?? view.category ?? ""));
  return views.length ? [element("h4", {}, title), element("p", { class: "chips" }, ...links)] : [];
}

/**
 * Items by the lowest of their values in these categories.
 * @param {Parameters<typeof drawTable>[0]} about
 * @param {number[]} items
 * @param {Category[]} categories
 */
function drawRanking(about, items, categories) {
  const { words, raw, sizes } = data;
  const order = ranked(items, (item) =>
    Math.min(...categories.map((one) => data.value(item, one))),
  );
  /** @param {Category} one */
  const title = (one) => (categories.length > 1 ? one.name : data.measure.toLowerCase());
  return drawTable(about, order, [
    nameField(words.item, "item", (item) => data.names[item]),
    ...categories.map((one) =>
      numberField(title(one), raw.decimals, (item) => data.value(item, one)),
    ),
    ...(data.hasSizes ? [numberField(words[raw.size] ?? raw.size, 0, (item) => sizes[item])] : []),
  ]);
}

export function drawOverview() {
  const { legend, words, amongHeld } = data;
  const sizes = legend.map(({ members }) => members.length);
  /** @param {number} slot */
  const bar = (slot) =>
    drawBar(sizes[slot] / Math.max(...sizes), { colour: colourName(legend[slot]) });
  const about = {
    owner: "All",
    title: capitalised(words.categories),
    remark: `The number of ${words.items} by ${words.label}${amongHeld}.`,
    shown: LEGEND_ROWS,
  };
  const examples = data.names.slice(0, EXAMPLES).map((item) => ({ item }));
  return [
    element("h3", { class: "unseen" }, `All ${words.items}`),
    drawTable(about, range(data.hasLabels ? legend.length : 0), [
      nameField(words.category, "category", (slot) => legend[slot].name),
      numberField(words.items, 0, (slot) => sizes[slot], bar),
    ]),
    ...drawChips(data.hasSizes ? "Best known" : "For example", examples),
    ...drawChips("Rankings", data.hasLabels ? [] : legend.map(({ name }) => ({ category: name }))),
  ];
}

/** @param {number} item */
function drawFacts(item) {
  const { words, raw } = data;
  const name = data.names[item];
  const labels = data.labels[item].map((label) => label.name).join("|");
  const given = labels
    ? [
        capitalised(words.label) + ": ",
        ...drawName("category", labels, { item: name }, MOST_LABELS),
      ]
    : [`No ${words.label}`];
  const [row] = data.rowsOf(raw.facts, name);
  const others = (row === undefined ? [] : (raw.facts?.columns ?? [])).map((column) => {
    const text = data.text(column, row);
    if (column.name === raw.colour || !text || text === "NA") return "";
    return column.decimals === 0 && column.name.endsWith("s")
      ? element("span", {}, data.amount(Number(text), column.name))
      : element("span", {}, column.name + " ", element("b", {}, text.replaceAll("|", ", ")));
  });
  return element(
    "p",
    { id: "facts" },
    data.hasLabels ? element("span", {}, ...given) : "",
    ...others,
  );
}

/**
 * @param {number} item
 * @param {number[]} order Of the matrix's columns.
 */
function drawValues(item, order) {
  const { columns, areColumnsLabels, measure } = data;
  const { full, sorted, decimals, intervals } = data.raw;
  const owner = data.names[item];
  const rows = data.rowsOf(intervals, owner);
  const of = columnOf(intervals, "category");
  const [low, high] = ["low", "high"].map((end) => {
    const cells = columnOf(intervals, end)?.cells ?? [];
    const ends = new Map(rows.map((row) => [of && data.text(of, row), cells[row]]));
    return (/** @type {number} */ column) => ends.get(columns[column].name) ?? NaN;
  });
  /** @param {number} column */
  const value = (column) => data.value(item, columns[column]);
  /** @param {number} column */
  const bar = (column) =>
    drawBar(value(column) / full, {
      colour: areColumnsLabels ? colourName(columns[column]) : undefined,
      low: low(column) / full,
      high: high(column) / full,
    });
  const remark = `${data.remark} ${rows.length ? intervals?.text : ""}`.trim();
  const about = { owner, title: measure, remark, shown: sorted ? FIRST_BARS : LEGEND_ROWS };
  // A count of 0 says nothing.
  const told = sorted ? order.filter((column) => decimals || value(column)) : range(columns.length);
  return drawTable(about, told, [
    nameField(
      areColumnsLabels ? data.words.category : "name",
      "category",
      (column) => columns[column].name,
    ),
    numberField(measure.toLowerCase(), decimals, value, bar),
    ...(rows.length
      ? [numberField("low", decimals, low), numberField("high", decimals, high)]
      : []),
  ]);
}

/**
 * @param {number} item
 * @param {Category} [chosen]
 */
export function drawItem(item, chosen) {
  const name = data.names[item];
  const labels = data.labels[item];
  const order = ranked(range(data.columns.length), (one) => data.value(item, data.columns[one]));
  const top = data.columns[order[0]];
  /** @param {Category} category */
  const isSound = (category) => !data.isDoubted(category.name, true);
  const findings = drawSentences(name, false, "sentence");
  const leans = labels.length && !labels.includes(top) && [top, ...labels].every(isSound);
  if (data.leaning && leans && !findings.length) {
    const [before, after] = data.leaning.split("{category}");
    const link = drawName("category", top.name, { item: name });
    findings.push(element("p", { class: "finding" }, before, ...link, after ?? ""));
  }

  // Every claim above has its evidence below, and the category that was asked about comes first.
  const claimed = findings
    .flatMap((finding) => [...finding.querySelectorAll("a")])
    .flatMap((link) => data.categories.get(link.text) ?? []);
  const usual = [...new Set([...claimed, top, ...labels])]
    .filter(isSound)
    .slice(0, Math.max(claimed.length, MOST_EXPLAINED));
  /** @param {Category} category */
  const why = (category) =>
    isSound(category)
      ? data.evidence.map((table) => drawEvidence(table, name, category))
      : drawSentences(category.name, true, "caution");
  const values = drawValues(item, order);
  const tables = data.about(name, false, "table").map((table) => drawDetail(table, name));
  return [
    panelTitle(name),
    drawFacts(item),
    ...drawSentences(name, false, "caution"),
    ...findings,
    ...(chosen ? why(chosen) : []),
    // Bars that are no ranking, such as a tune's twelve notes, are long and say less.
    ...(data.raw.sorted ? [values, ...tables] : [...tables, values]),
    ...usual.filter((category) => category !== chosen).flatMap(why),
  ];
}

/**
 * @param {Category} category
 * @param {Category} [versus]
 */
function drawVersus(category, versus) {
  const others = data.columns.filter((other) => other !== category && category.column >= 0);
  const options = others.map(({ name }) => new Option(name, name, false, name === versus?.name));
  const select = element("select", { id: "versus" }, new Option("none", ""), ...options);
  select.addEventListener("change", () => go({ category: category.name, versus: select.value }));
  return others.length ? element("label", { class: "choice" }, "Plot against ", select) : "";
}

/** @param {Category} category */
function drawRelated(category) {
  const { columns, words } = data;
  /** @param {number} other */
  const value = (other) => data.correlation(category, columns[other]);
  const others = range(columns.length).filter(
    (one) => one !== category.column && !isNaN(value(one)),
  );
  /** @param {number} other */
  function plot(other) {
    const link = viewLink({ category: category.name, versus: columns[other].name }, "plot");
    link.setAttribute("aria-label", `Plot against ${columns[other].name}`);
    return element("span", { class: "aside" }, drawBar(value(other)), link);
  }
  const about = { owner: category.name, title: `Related ${words.categories}`, shown: FIRST_BARS };
  return drawTable(about, ranked(others, value), [
    nameField(words.category, "category", (other) => columns[other].name),
    numberField("correlation", 2, value, plot),
  ]);
}

/** @param {Category} category */
export function drawCategory(category) {
  const { name: owner, members, column } = category;
  const { items, label } = data.words;
  const size = data.amount(members.length, "items") + data.amongHeld;
  const cautions = drawSentences(owner, true, "caution");
  const values = column < 0 ? [] : [category];
  const others = range(cautions.length ? 0 : data.names.length).filter(
    (one) => !data.labels[one].includes(category) && Math.abs(data.value(one, category)) > 0,
  );
  const closest = { owner, title: `Closest other ${items}`, shown: FIRST_BARS };
  return [
    panelTitle(owner),
    members.length ? element("p", { id: "facts" }, `${capitalised(label)} of ${size}`) : "",
    ...cautions,
    ...drawSentences(owner, true, "sentence"),
    drawVersus(category),
    drawRanking({ owner, title: `Its ${items}` }, members, values),
    drawRanking(members.length ? closest : { owner, title: "Ranking" }, others, values),
    drawRelated(category),
    ...data.about(owner, true, "table").map((table) => drawDetail(table, owner)),
  ];
}

/**
 * @param {Category} a
 * @param {Category} b
 */
export function drawPair(a, b) {
  const owner = `${a.name} and ${b.name}`;
  const r = data.correlation(a, b);
  const cautions = [a, b].flatMap(({ name }) => drawSentences(name, true, "caution"));
  return [
    panelTitle(owner),
    isNaN(r) ? "" : element("p", { id: "facts" }, `Correlation ${r.toFixed(2)}`),
    ...cautions,
    drawVersus(a, b),
    drawRanking(
      { owner, title: "Highest in both", remark: `By ${data.measure.toLowerCase()}.` },
      range(cautions.length ? 0 : data.names.length),
      [a, b],
    ),
  ];
}

/**
 * For an address that names what the page does not hold.
 * @param {string} name
 * @param {View[]} alike
 */
export const drawUnknown = (name, alike) => [
  panelTitle("Not found"),
  element("p", { class: "callout" }, `There is nothing named “${name}”${data.amongHeld}.`),
  ...drawChips("Did you mean", alike.slice(0, EXAMPLES)),
];
