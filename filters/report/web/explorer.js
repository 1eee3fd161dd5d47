// Keeps the search box, the map and the panel on the one view in the address.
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
    this.drawn = "";
    this.map = new LiveMap(data);
    this.search = new SearchBox(data, (match) => {
      const { category, versus } = viewOf();
      go(match.item && versus ? { ...match, category, versus } : match);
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

    const { count, total, map } = data.raw;
    const which = data.hasSizes ? `${counted(count)} best-known` : `first ${counted(count)}`;
    const cut = `This page holds the ${which} of ${counted(total)} ${data.words.items}. `;
    this.caption = element("span", {}, map?.text ?? "");
    root.after(
      element("p", { class: "remark" }, element("b", {}, count < total ? cut : ""), this.caption),
    );
  }

  /** @param {View} view Returns the name of what shows. */
  show(view) {
    const { data, panel } = this;
    const item = data.items.get(view.item?.normalize() ?? "");
    const category = data.categories.get(view.category?.normalize() ?? "");
    const other = data.categories.get(view.versus?.normalize() ?? "");
    const versus =
      category && other && category.column >= 0 && other.column >= 0 ? other : undefined;
    const unknown =
      (item === undefined && view.item) || (!category && view.category) || (!other && view.versus);
    const context = versus ? `${category?.name} and ${versus.name}` : (category?.name ?? "");
    const name = unknown ? "Not found" : item === undefined ? context : data.names[item];
    this.root.classList.toggle("mapless", !data.raw.map && !versus);
    this.caption.hidden = Boolean(versus);
    this.search.show(unknown ? "" : item === undefined ? (category?.name ?? "") : name);
    this.map.show({ item, category, versus, view });

    const drawn = addressOf({ ...view, at: "", section: "" });
    if (drawn === this.drawn) return name;
    this.status.textContent = this.drawn && `Showing ${name || "all " + data.words.items}`;
    this.drawn = drawn;
    const up =
      item !== undefined && category
        ? viewLink({ category: view.category, versus: view.versus }, context)
        : viewLink(
            versus ? { category: view.category } : {},
            versus ? (category?.name ?? "") : `All ${data.words.items}`,
          );
    up.className = "up";
    const focused = panel.contains(document.activeElement) ? document.activeElement : null;
    panel.replaceChildren(name ? up : "");
    if (unknown) panel.append(...drawUnknown(data, unknown, this.search.find(unknown)));
    else if (item !== undefined) panel.append(...drawItem(data, item, category));
    else if (!category) panel.append(...drawOverview(data));
    else
      panel.append(...(versus ? drawPair(data, category, versus) : drawCategory(data, category)));
    panel.scrollTop = 0;
    // The focus must not fall back to the top of the page with the link that was followed.
    if (focused)
      (document.getElementById(focused.id || "name") ?? panel).focus({ preventScroll: true });
    fitTables();
    return name;
  }

  // Scrolls the explorer into the window, unless it is mostly there.
  reveal() {
    const { top } = this.root.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 5) this.root.scrollIntoView();
  }
}
