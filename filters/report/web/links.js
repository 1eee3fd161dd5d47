// Names of items and categories, as links to the explorer.
import { addressOf } from "./address.js";
import { swatch } from "./colours.js";
import { data } from "./data.js";
import { element } from "./dom.js";
/** @import { View } from "./address.js" */

/** @type {(view: View, ...children: (Node | string)[]) => HTMLAnchorElement} */
export const viewLink = (view, ...children) => element("a", { href: addressOf(view) }, ...children);

/**
 * A name, as a link if the page holds it.
 * @param {string | undefined} kind
 * @param {string} name
 * @param {View} view An item opens in its plot and colours, and a category keeps its item.
 * @param {number} most Of several labels.
 * @returns {(Node | string)[]}
 */
export function drawName(kind, name, { item, category, versus } = {}, most = 2) {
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
