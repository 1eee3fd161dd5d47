// The live map: its canvas and controls, which follow the view and write their moves back to it.
import { amend, go, viewOf } from "./address.js";
import { camera, parseShot, shotBetween, spellShot, WHOLE } from "./camera.js";
import { data } from "./data.js";
import { button, clamp, element } from "./dom.js";
import { canvas } from "./dots.js";
import { findAt, paintFrame } from "./painter.js";
import { lookOf, mapPlaces, pairPlaces } from "./scene.js";
/** @import { View } from "./address.js" */
/** @import { Shot } from "./camera.js" */
/** @import { Category } from "./data.js" */
/** @import { Look, Places } from "./scene.js" */

const FLIGHT_MS = 450;
const REST_MS = 200;
const MOST_PIXEL_RATIO = 2;
const KEYS = "Arrows pan, + and − zoom, 0 shows all, Enter selects at the middle, Escape clears.";

const home = mapPlaces();
/** @type {{places: Places, look: Look, chosen: Category[], item?: number, hovered?: number} | undefined} */
let scene;
/** @type {{from: Shot, to: Shot, start: number} | undefined} */
let flight;
/** @type {View} */
let beforePick = {};
let isDue = false;
let restTimer = 0;

const colouring = element("select", { id: "colouring" }, new Option(data.words.label, ""));
const mapKey = element("div", { class: "key" });
const tip = element("div", { class: "tip", hidden: "" });
const controls = [
  element("label", { class: "choice" }, "Colour by ", colouring),
  element(
    "div",
    { class: "zoom" },
    button("+", () => zoomMap(2), { "aria-label": "Zoom in" }),
    button("−", () => zoomMap(0.5), { "aria-label": "Zoom out" }),
    button("", resetMap, { "aria-label": "Show the whole map", class: "whole" }),
  ),
  mapKey,
];
const help = element("p", { id: "map-keys" }, KEYS);
export const stage = element("div", { class: "stage" }, canvas, ...controls, tip, help);

const speltShot = () => spellShot(flight?.to ?? camera.shot);

export function startMap() {
  canvas.setAttribute("aria-describedby", help.id);
  for (const name of data.categories.keys()) colouring.add(new Option(name, name));
  colouring.onchange = () =>
    go({ item: viewOf().item, category: colouring.value, at: speltShot() });
  new ResizeObserver(() => {
    if (stage.clientWidth === camera.width && stage.clientHeight === camera.height) return;
    fitMap();
    drawMap();
  }).observe(stage);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", recolour);
  for (const moment of ["beforeprint", "afterprint"])
    addEventListener(moment, () => {
      document.documentElement.classList.toggle("paper", moment === "beforeprint");
      fitMap();
      recolour();
    });
}

/**
 * @param {number | undefined} item
 * @param {Category[]} chosen None, one to colour by, or the two of a plot.
 * @param {string} [at]
 */
export function showMap(item, chosen, at) {
  const [a, b] = chosen;
  const kept = a === scene?.chosen[0] && b === scene?.chosen[1] ? scene : undefined;
  const places = kept?.places ?? (b ? pairPlaces(chosen) : home);
  const isNewPlace = places !== scene?.places;
  clearTimeout(restTimer);
  scene = places && { places, look: kept?.look ?? lookOf(places, chosen), chosen, item };
  stage.hidden = !scene;
  if (!scene) return;

  const what = b ? `Plot of ${a.name} against ${b.name}` : "Map";
  const selected = item === undefined ? "" : `, with ${data.names[item]} selected`;
  canvas.ariaLabel = `${what}: ${data.amount(data.names.length, "items")}${selected}`;
  colouring.value = a?.name ?? "";
  stage.classList.toggle("plot", Boolean(b));
  mapKey.replaceChildren(...scene.look.key);
  if (isNewPlace) fitMap();
  const own =
    item === undefined || b ? WHOLE : camera.around(scene.places, item, data.neighbours(item));
  fly(parseShot(at) ?? own, isNewPlace);
}

function recolour() {
  if (scene) scene.look = lookOf(scene.places, scene.chosen);
  drawMap();
}

function fitMap() {
  const ratio = clamp(devicePixelRatio, 1, MOST_PIXEL_RATIO);
  canvas.width = Math.round(stage.clientWidth * ratio);
  canvas.height = Math.round(stage.clientHeight * ratio);
  if (scene) camera.frame(stage.clientWidth, stage.clientHeight, scene.places);
}

/** @param {Shot} shot */
function fly(shot, atOnce = false) {
  const to = camera.kept(shot);
  const isStill = atOnce || matchMedia("(prefers-reduced-motion: reduce)").matches;
  flight = isStill ? undefined : { from: camera.shot, to, start: performance.now() };
  if (isStill) camera.shot = to;
  hover();
  redraw();
}

function redraw() {
  if (!isDue) requestAnimationFrame(drawMap);
  isDue = true;
}

function drawMap() {
  isDue = false;
  if (!scene || !canvas.width || !canvas.height) return;
  if (flight) {
    const part = Math.min(1, (performance.now() - flight.start) / FLIGHT_MS);
    camera.shot = shotBetween(flight.from, flight.to, part * part * (3 - 2 * part));
    if (part < 1) redraw();
    else flight = undefined;
  }
  const covered = controls.map(
    ({ offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight }) => ({
      left,
      top,
      right: left + offsetWidth,
      bottom: top + offsetHeight,
    }),
  );
  paintFrame(scene.places, scene.look, { ...scene, covered });
}

/**
 * Points are [left, top] in CSS pixels. False where the wheel should scroll the page instead.
 * @param {number} factor
 * @param {number[]} [about]
 * @param {number[]} [drag]
 */
export function moveMap(factor, about, drag) {
  const { zoom } = camera.shot;
  if (!drag && factor < 1 && zoom <= 1) return false;
  fly(camera.moved(drag ? factor : Math.max(factor, 1 / zoom), about, drag), true);
  clearTimeout(restTimer);
  restTimer = setTimeout(() => amend({ at: speltShot() }), REST_MS);
  return true;
}

/**
 * @param {number} factor
 * @param {number[]} [about] By default the chosen item, or else the middle.
 */
export function zoomMap(factor, about) {
  if (!scene) return;
  const { places, item = NaN } = scene;
  camera.shot = flight?.to ?? camera.shot;
  const [left, top] = [camera.left(places.x[item]), camera.top(places.y[item])];
  fly(camera.moved(factor, about ?? (camera.holds(left, top) ? [left, top] : undefined)));
  amend({ at: speltShot() });
}

export function resetMap() {
  fly(WHOLE);
  amend({ at: speltShot() });
}

/** @param {View} [found] Nothing gives up the chosen item. */
export function choose(found) {
  beforePick = { ...viewOf(), section: "", at: speltShot() };
  if (found?.category) go({ ...found, at: speltShot() });
  else if (found || beforePick.item) go({ ...beforePick, item: found?.item });
}

// The first click of a double one is not meant to give up the chosen item.
export function unchoose() {
  if (!beforePick.item) return;
  amend(beforePick);
  dispatchEvent(new Event("view"));
}

/** @param {number[]} [point] */
export function hover(point) {
  if (!scene) return;
  const found = point && findAt(point, 8);
  const item = data.items.get(found?.item ?? "");
  canvas.style.cursor = found ? "pointer" : "";
  tip.hidden = item === undefined;
  if (point && item !== undefined) {
    const valued = scene.chosen.filter(({ column }) => column >= 0);
    const values = valued.map((one) => `${one.name} ${data.shown(data.value(item, one))}`);
    const about = values.length ? values : data.labels[item].slice(0, 4).map(({ name }) => name);
    tip.replaceChildren(element("b", {}, data.names[item]), about.join(", "));
    tip.style.left = `${clamp(point[0] + 14, 4, camera.width - tip.offsetWidth - 4)}px`;
    tip.style.top = `${point[1] + (point[1] > camera.height - 80 ? -10 - tip.offsetHeight : 18)}px`;
  }
  if (item !== scene.hovered) redraw();
  scene.hovered = item;
}
