// The search box: a combobox, which changes the view only when a name is chosen.
import { counted, element } from "./dom.js";
import { Matcher } from "./matching.js";
/** @import { View } from "./address.js" */
/** @import { Data } from "./data.js" */

const MOST_MATCHES = 8;

export class SearchBox {
  /**
   * @param {Data} data
   * @param {(view: View) => void} choose
   */
  constructor(data, choose) {
    this.data = data;
    this.choose = choose;
    /** @type {Matcher | undefined} */
    this.matcher = undefined;
    /** @type {View[]} */
    this.matches = [];
    this.active = 0;
    this.selection = "";
    const prompt =
      `Search ${data.words.items}` + (data.hasLabels ? ` and ${data.words.categories}` : "");
    this.input = element("input", {
      id: "query",
      type: "search",
      role: "combobox",
      placeholder: prompt,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      "aria-label": prompt,
      "aria-autocomplete": "list",
      "aria-controls": "matches",
      "aria-expanded": "false",
    });
    this.list = element("ul", { id: "matches", role: "listbox", "aria-label": "Matches" });
    this.status = element("p", { role: "status" });
    this.popup = element("div", { class: "popup", hidden: "" }, this.list, this.status);
    this.root = element("div", { class: "finder", role: "search" }, this.input, this.popup);

    this.input.addEventListener("input", () => this.search());
    this.input.addEventListener("focus", () => this.input.select());
    this.input.addEventListener("blur", () => this.show(this.selection));
    this.input.addEventListener("keydown", (event) => this.press(event));
    // The box must keep the focus until the click has arrived.
    this.popup.addEventListener("mousedown", (event) => event.preventDefault());
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target === this.input || event.ctrlKey || event.metaKey)
        return;
      event.preventDefault();
      this.input.focus();
    });
  }

  /**
   * @param {string} typed
   * @returns {View[]}
   */
  find(typed) {
    const { names, legend } = this.data;
    this.matcher ??= new Matcher([...legend.map(({ name }) => name), ...names]);
    return this.matcher
      .find(typed)
      .map((place) =>
        place < legend.length
          ? { category: legend[place].name }
          : { item: names[place - legend.length] },
      );
  }

  /** @param {string} selection */
  show(selection) {
    this.input.value = this.selection = selection;
    this.open(false);
  }

  /** @param {boolean} isOpen */
  open(isOpen) {
    this.popup.hidden = !isOpen;
    this.input.setAttribute("aria-expanded", String(isOpen));
    if (!isOpen) this.input.removeAttribute("aria-activedescendant");
  }

  search() {
    const { items, labels, words, amongHeld } = this.data;
    const typed = this.input.value.trim().normalize();
    const found = typed ? this.find(typed) : [];
    this.matches = found.slice(0, MOST_MATCHES);
    const options = this.matches.map((match, i) => {
      const own = match.item && labels[items.get(match.item) ?? 0].map(({ name }) => name);
      const name = element("span", {}, match.item ?? match.category ?? "");
      const hint = element("small", {}, own ? own.slice(0, 2).join(", ") : words.category);
      const option = element("li", { id: `match-${i}`, role: "option" }, name, " ", hint);
      option.addEventListener("click", () => this.take(i));
      return option;
    });
    this.list.replaceChildren(...options);
    const more = found.length - options.length;
    this.status.textContent = more
      ? `and ${counted(more)} more`
      : found.length
        ? ""
        : `No name matches${amongHeld}.`;
    this.open(typed !== "");
    this.activate(0);
  }

  /** @param {number} place */
  activate(place) {
    this.active = place;
    [...this.list.children].forEach((option, i) => {
      option.setAttribute("aria-selected", String(i === place));
      if (i === place) this.input.setAttribute("aria-activedescendant", option.id);
    });
  }

  /** @param {number} place */
  take(place) {
    if (matchMedia("(pointer: coarse)").matches) this.input.blur(); // puts the keyboard away
    this.choose(this.matches[place]);
    if (document.activeElement === this.input) this.input.select();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (this.popup.hidden || event.isComposing) return;
    const count = this.matches.length;
    if (event.key === "Escape") this.show(this.selection);
    else if (event.key === "Enter" && count) this.take(this.active);
    else if (event.key === "ArrowDown" && count) this.activate((this.active + 1) % count);
    else if (event.key === "ArrowUp" && count) this.activate((this.active + count - 1) % count);
    else return;
    event.preventDefault();
  }
}
