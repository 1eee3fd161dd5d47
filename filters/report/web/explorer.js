// Keeps the search box, the map, the panel and the window's title on the one view in the address.
import { addressOf, go, viewOf } from "./address.js";
import { viewLink } from "./details.js";
import { counted, element } from "./dom.js";
import { LiveMap } from "./map.js";
import { drawCategory, drawItem, drawOverview, drawPair, drawUnknown } from "./panel.js";
import { SearchBox } from "./search.js";
import { fitTables } from "./tables.js";
/** @import { View } from "./address.js" */
/** @import { Data } from "./data.js" */

export class Explorer {
  /**
   * @param {HTMLElement} root
   * @param {Data} data
   */
  constructor(root, data) {
    this.root = root;
    this.data = data;
    this.title = document.title;
    this.drawn = "";
    this.map = new LiveMap(data);
    this.search = new SearchBox(data, (match) => {
      const { category, versus, colour } = viewOf();
      go(match.item ? { ...match, category, versus, colour } : match);
      this.reveal();
    });
    this.panel = element("div", {
      id: "panel",
      role: "region",
      "aria-label": "Details",
      tabindex: "0",
    });
    this.status = element("p", { class: "unseen", role: "status" });
    root.replaceChildren(this.search.root, this.map.root, this.panel, this.status);

    const { count, total } = data.raw;
    const which = data.sizeColumn ? `${counted(count)} best-known` : `first ${counted(count)}`;
    const cut = `This page holds the ${which} of ${counted(total)} ${data.words.items}.`;
    const remarks = [count < total ? element("b", {}, cut + " ") : "", data.map?.title ?? ""];
    if (remarks.some(Boolean)) root.after(element("p", { class: "remark" }, ...remarks));
  }

  /** @param {View} view */
  select(view) {
    const { items, categories } = this.data;
    const item = items.get(view.item?.normalize() ?? "");
    const category = categories.get(view.category?.normalize() ?? "");
    const other = categories.get(view.versus?.normalize() ?? "");
    const versus =
      category && other && category.column >= 0 && other.column >= 0 ? other : undefined;
    const unknown =
      (item === undefined && view.item) || (!category && view.category) || (!other && view.versus);
    return { item, category, versus, view, unknown };
  }

  /** @param {View} view */
  show(view) {
    const { data } = this;
    const selection = this.select(view);
    const { item, category, versus, unknown } = selection;
    const context = versus ? `${category?.name} and ${versus.name}` : (category?.name ?? "");
    const name = unknown ? "Not found" : item === undefined ? context : data.names[item];
    document.title = name ? `${name} · ${this.title}` : this.title;
    this.root.classList.toggle("mapless", !data.map && !versus);
    this.search.show(unknown ? "" : item === undefined ? (category?.name ?? "") : name);
    this.map.show(selection);

    const drawn = addressOf({ ...view, at: "", section: "" });
    if (drawn === this.drawn) return;
    this.status.textContent = this.drawn && `Showing ${name || "all " + data.words.items}`;
    this.drawn = drawn;
    const up =
      item !== undefined && category
        ? viewLink({ category: view.category, versus: view.versus }, context)
        : viewLink(
            versus ? { category: view.category } : { colour: view.colour },
            versus ? (category?.name ?? "") : `All ${data.words.items}`,
          );
    up.className = "up";
    const focused = this.panel.contains(document.activeElement) ? document.activeElement : null;
    this.panel.replaceChildren(name ? up : "", ...this.contents(selection));
    this.panel.scrollTop = 0;
    // The focus must not fall back to the top of the page with the link that was followed.
    if (focused)
      (document.getElementById(focused.id || "name") ?? this.panel).focus({ preventScroll: true });
    fitTables();
  }

  /** @param {ReturnType<Explorer["select"]>} selection */
  contents({ item, category, versus, unknown }) {
    if (unknown) return drawUnknown(this.data, unknown, this.search.find(unknown));
    if (item !== undefined) return drawItem(this.data, item);
    if (category)
      return versus ? drawPair(this.data, category, versus) : drawCategory(this.data, category);
    return drawOverview(this.data);
  }

  // Scrolls the explorer into the window, unless it is mostly there.
  reveal() {
    const { top } = this.root.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 5) this.root.scrollIntoView();
  }
}
