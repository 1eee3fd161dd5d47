// Keeps the search box, the map and the panel on the one view in the address.
import { addressOf, go, viewOf } from "./address.js";
import { data } from "./data.js";
import { counted, element } from "./dom.js";
import { followGestures } from "./gestures.js";
import { viewLink } from "./links.js";
import { showMap, stage, startMap } from "./map.js";
import { drawCategory, drawItem, drawOverview, drawPair, drawUnknown } from "./panel.js";
import { closeSearch, finder, findNames, startSearch } from "./search.js";
import { fitTables } from "./tables.js";
/** @import { View } from "./address.js" */

export const explorer = document.getElementById("explorer");
const panel = element("div", { id: "panel", role: "region", "aria-label": "Details" });
const announcement = element("p", { class: "unseen", role: "status" });
const mapCaption = element("span", {}, data.raw.map?.text ?? "");
let panelAddress = "";

export function startExplorer() {
  const { count, total } = data.raw;
  const which = data.hasSizes ? `${counted(count)} best-known` : `first ${counted(count)}`;
  const cut =
    count < total ? `This page holds the ${which} of ${data.amount(total, "items")}. ` : "";
  panel.tabIndex = 0;
  explorer?.replaceChildren(finder, stage, panel, announcement);
  explorer?.after(element("p", { class: "remark" }, element("b", {}, cut), mapCaption));
  startMap();
  followGestures();
  startSearch((match) => {
    const { category, versus } = viewOf();
    go(match.item && versus ? { ...match, category, versus } : match);
    reveal();
  });
}

/** @param {View} view Returns the name of what shows. */
export function explore(view) {
  const item = data.items.get(view.item?.normalize() ?? "");
  const [a, b] = [view.category, view.versus].map((name) =>
    data.categories.get(name?.normalize() ?? ""),
  );
  const chosen = !a ? [] : b && a.column >= 0 && b.column >= 0 ? [a, b] : [a];
  const unknown = (item === undefined && view.item) || (!a && view.category) || (!b && view.versus);
  const both = chosen.map(({ name }) => name).join(" and ");
  const title = unknown ? "Not found" : item === undefined ? both : data.names[item];
  explorer?.classList.toggle("mapless", !data.raw.map && !chosen[1]);
  mapCaption.hidden = chosen.length > 1;
  closeSearch(unknown ? "" : item === undefined ? (a?.name ?? "") : title);
  showMap(item, chosen, view.at);

  const address = addressOf({ ...view, at: "", section: "" });
  if (address === panelAddress) return title;
  announcement.textContent = panelAddress && `Showing ${title || "all " + data.words.items}`;
  panelAddress = address;
  const above = (item === undefined ? chosen.slice(0, -1) : chosen).map(({ name }) => name);
  const up = viewLink(
    { category: above[0], versus: above[1] },
    above.join(" and ") || `All ${data.words.items}`,
  );
  up.className = "up";
  const focused = panel.contains(document.activeElement) ? document.activeElement : null;
  panel.replaceChildren(title ? up : "");
  if (unknown) panel.append(...drawUnknown(unknown, findNames(unknown)));
  else if (item !== undefined) panel.append(...drawItem(item, a));
  else if (!a) panel.append(...drawOverview());
  else panel.append(...(chosen[1] ? drawPair(a, chosen[1]) : drawCategory(a)));
  panel.scrollTop = 0;
  // The focus must not fall back to the top of the page with the link that was followed.
  if (focused)
    (document.getElementById(focused.id || "name") ?? panel).focus({ preventScroll: true });
  fitTables();
  return title;
}

// Scrolls the explorer into the window, unless it is mostly there.
export function reveal() {
  const top = explorer?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > innerHeight / 5) explorer?.scrollIntoView();
}
