// The live map: its canvas and controls, which follow the view and write their moves back to it.
import { amend, go, viewOf } from "./address.js";
import { Camera, parseShot, shotBetween, spellShot, WHOLE } from "./camera.js";
import { button, clamp, counted, element } from "./dom.js";
import { followGestures } from "./gestures.js";
import { Painter } from "./painter.js";
import { lookOf, mapPlaces, pairPlaces } from "./scene.js";
/** @import { View } from "./address.js" */
/** @import { Shot } from "./camera.js" */
/** @import { Category, Data } from "./data.js" */
/** @import { Look, Places } from "./scene.js" */

/** @typedef {{item?: number, category?: Category, versus?: Category, view: View}} Selection */

const FLIGHT_MS = 450;
const REST_MS = 200;
const MOST_PIXEL_RATIO = 2;

export class LiveMap {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.camera = new Camera();
    this.canvas = element("canvas", {
      tabindex: "0",
      role: "application",
      "aria-describedby": "map-keys",
    });
    this.painter = new Painter(this.canvas, data, this.camera);
    this.home = mapPlaces(data);
    /** @type {{places: Places, look: Look} | undefined} */
    this.scene = undefined;
    /** @type {Selection} */
    this.selection = { view: {} };
    /** @type {{from: Shot, to: Shot, start: number} | undefined} */
    this.flight = undefined;
    /** @type {number | undefined} */
    this.hovered = undefined;
    this.isDue = false;
    this.restTimer = 0;
    /** @type {View} */
    this.beforePick = {};

    this.colouring = this.makeColouring();
    this.key = element("div", { class: "key" });
    this.tip = element("div", { class: "tip", hidden: "" });
    this.controls = [
      element("label", { class: "choice" }, "Colour by ", this.colouring),
      element(
        "div",
        { class: "zoom" },
        button("+", () => this.zoom(2), { "aria-label": "Zoom in" }),
        button("−", () => this.zoom(0.5), { "aria-label": "Zoom out" }),
        button("", () => this.reset(), { "aria-label": "Show the whole map", class: "whole" }),
      ),
      this.key,
    ];
    const keys =
      "Arrows pan, + and − zoom, 0 shows all, Enter selects at the middle, Escape clears.";
    const help = element("p", { id: "map-keys" }, keys);
    this.root = element("div", { class: "stage" }, this.canvas, ...this.controls, this.tip, help);

    followGestures(this.canvas, this);
    new ResizeObserver(() => this.resize()).observe(this.root);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.recolour());
    for (const moment of ["beforeprint", "afterprint"])
      addEventListener(moment, () => {
        document.documentElement.classList.toggle("paper", moment === "beforeprint");
        this.recolour();
      });
  }

  makeColouring() {
    const { categories, words } = this.data;
    const options = [...categories.keys()].map((name) => new Option(name, name));
    const select = element("select", { id: "colouring" }, new Option(words.label, ""), ...options);
    select.addEventListener("change", () =>
      go({ item: viewOf().item, category: select.value, at: this.spelt() }),
    );
    return select;
  }

  spelt() {
    return spellShot(this.flight?.to ?? this.camera.shot);
  }

  /** @param {Selection} selection */
  show(selection) {
    const { data, camera } = this;
    const { item, category, versus, view } = selection;
    const before = this.selection;
    const isSameKind = category === before.category && versus === before.versus;
    this.selection = selection;
    clearTimeout(this.restTimer);
    const kept = isSameKind ? this.scene : undefined;
    const places =
      kept?.places ?? (category && versus ? pairPlaces(data, [category, versus]) : this.home);
    const isNewPlace = places !== this.scene?.places;
    this.scene = kept ?? (places && { places, look: this.look(places) });
    this.root.hidden = !places;
    if (!this.scene || !places) return;

    const what = versus ? `Plot of ${category?.name} against ${versus.name}` : "Map";
    const chosen = item === undefined ? "" : `, with ${data.names[item]} selected`;
    this.canvas.setAttribute(
      "aria-label",
      `${what}: ${counted(data.names.length)} ${data.words.items}${chosen}`,
    );
    this.colouring.value = category?.name ?? "";
    this.root.classList.toggle("plot", Boolean(versus));
    this.key.replaceChildren(...this.scene.look.key);
    if (isNewPlace) this.fit();
    const own =
      item === undefined || versus ? WHOLE : camera.around(places, item, data.neighbours(item));
    this.fly(parseShot(view.at) ?? own, isNewPlace);
  }

  /** @param {Places} places */
  look(places) {
    const { category, versus } = this.selection;
    return lookOf(
      this.data,
      places,
      [category, versus].filter((one) => one !== undefined),
    );
  }

  recolour() {
    if (this.scene) this.scene.look = this.look(this.scene.places);
    this.draw();
  }

  fit() {
    const { clientWidth, clientHeight } = this.root;
    const ratio = clamp(devicePixelRatio, 1, MOST_PIXEL_RATIO);
    this.canvas.width = Math.round(clientWidth * ratio);
    this.canvas.height = Math.round(clientHeight * ratio);
    if (this.scene) this.camera.frame(clientWidth, clientHeight, this.scene.places);
  }

  resize() {
    if (
      this.root.clientWidth === this.camera.width &&
      this.root.clientHeight === this.camera.height
    )
      return;
    this.fit();
    this.draw();
  }

  /**
   * @param {Shot} shot
   * @param {boolean} atOnce
   */
  fly(shot, atOnce = false) {
    const to = this.camera.kept(shot);
    const isStill = atOnce || matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.flight = isStill ? undefined : { from: this.camera.shot, to, start: performance.now() };
    if (isStill) this.camera.shot = to;
    this.hover();
    this.redraw();
  }

  redraw() {
    if (!this.isDue) requestAnimationFrame(() => this.draw());
    this.isDue = true;
  }

  draw() {
    this.isDue = false;
    if (!this.scene || !this.canvas.width || !this.canvas.height) return;
    if (this.flight) {
      const { from, to, start } = this.flight;
      const part = Math.min(1, (performance.now() - start) / FLIGHT_MS);
      this.camera.shot = shotBetween(from, to, part * part * (3 - 2 * part));
      if (part < 1) this.redraw();
      else this.flight = undefined;
    }
    const covered = this.controls.map(
      ({ offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight }) => ({
        left,
        top,
        right: left + offsetWidth,
        bottom: top + offsetHeight,
      }),
    );
    const { places, look } = this.scene;
    this.painter.draw(places, look, { item: this.selection.item, hovered: this.hovered, covered });
  }

  /**
   * @param {number} factor
   * @param {number[]} [about]
   * @param {number[]} [drag]
   */
  move(factor, about, drag) {
    const before = this.camera.shot;
    // The wheel stops at the whole map, and scrolls the page from there.
    if (!drag && factor < 1 && before.zoom <= 1) return false;
    this.fly(
      this.camera.moved(drag ? factor : Math.max(factor, 1 / before.zoom), about, drag),
      true,
    );
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => amend({ at: this.spelt() }), REST_MS);
    return true;
  }

  /**
   * @param {number} factor
   * @param {number[]} [about] By default the chosen item, or else the middle.
   */
  zoom(factor, about) {
    const { camera, scene } = this;
    const { item = NaN } = this.selection;
    camera.shot = this.flight?.to ?? camera.shot;
    const [left, top] = [
      camera.left(scene?.places.x[item] ?? NaN),
      camera.top(scene?.places.y[item] ?? NaN),
    ];
    const shows = left > 0 && left < camera.width && top > 0 && top < camera.height;
    this.fly(camera.moved(factor, about ?? (shows ? [left, top] : undefined)));
    amend({ at: this.spelt() });
  }

  reset() {
    this.fly(WHOLE);
    amend({ at: this.spelt() });
  }

  clear() {
    go({ ...viewOf(), item: "", section: "", at: this.spelt() });
  }

  /**
   * @param {number[] | undefined} point
   * @param {number} reach
   */
  pick(point, reach) {
    const found = this.painter.find(
      point ?? [this.camera.width / 2, this.camera.height / 2],
      reach,
    );
    this.beforePick = { ...viewOf(), at: this.spelt() };
    if (found?.category) go({ ...found, at: this.spelt() });
    else if (found) go({ ...viewOf(), ...found, section: "", at: this.spelt() });
    else if (viewOf().item) this.clear();
  }

  // The first click of a double one is not meant to give up the chosen item.
  unpick() {
    if (!this.beforePick.item) return;
    amend({ ...this.beforePick, section: "" });
    dispatchEvent(new Event("view"));
  }

  /** @param {number[]} [point] */
  hover(point) {
    const { data, tip } = this;
    const found = point && this.painter.find(point, 8);
    const item = data.items.get(found?.item ?? "");
    this.canvas.style.cursor = found ? "pointer" : "";
    tip.hidden = item === undefined;
    if (point && item !== undefined) {
      const { category, versus } = this.selection;
      const values = [category, versus].flatMap((one) =>
        one && one.column >= 0 ? `${one.name} ${data.shown(data.value(item, one))}` : [],
      );
      const about = values.length ? values : data.labels[item].slice(0, 4).map(({ name }) => name);
      tip.replaceChildren(element("b", {}, data.names[item]), about.join(", "));
      tip.style.left = `${clamp(point[0] + 14, 4, this.camera.width - tip.offsetWidth - 4)}px`;
      tip.style.top = `${point[1] + (point[1] > this.camera.height - 80 ? -10 - tip.offsetHeight : 18)}px`;
    }
    if (item !== this.hovered) this.redraw();
    this.hovered = item;
  }
}
