// Brings the page to life. Without this script it still shows its text, tables and figures.
import { amend, go, notePlace, placeOf, returnTo, viewOf } from "./address.js";
import { Data } from "./data.js";
import { drawName } from "./details.js";
import { all } from "./dom.js";
import { findPacked, offerDownloads, unpack } from "./downloads.js";
import { Explorer } from "./explorer.js";
import { enlivenTables, fitTables } from "./tables.js";

const SCROLL_REST_MS = 100;

/** @param {string} [number] */
const headingOf = (number) =>
  all(document, "main > section")
    .find(({ id }) => id === `section-${number}`)
    ?.querySelector("h2");

/**
 * Scrolls to what the address names, and returns its heading.
 * @param {Explorer | undefined} explorer
 */
function arrive(explorer) {
  const heading = headingOf(viewOf().section);
  heading?.closest("details")?.setAttribute("open", "");
  if (heading) heading.closest("section")?.scrollIntoView();
  else explorer?.reveal();
  return heading ?? document.getElementById("name");
}

/** @param {Explorer | undefined} explorer */
function followAddress(explorer) {
  const title = document.title;
  function show() {
    const name = explorer?.show(viewOf());
    document.title = [headingOf(viewOf().section)?.textContent ?? name, title]
      .filter(Boolean)
      .join(" · ");
  }
  function resume() {
    show();
    if (placeOf().top !== undefined) returnTo(placeOf());
    else if (location.hash) arrive(explorer);
  }
  function rest() {
    // With the map in the window again, a copied link should open there.
    const isExploring = explorer && explorer.root.getBoundingClientRect().bottom > innerHeight / 3;
    if (isExploring && viewOf().section) amend({});
    notePlace();
  }
  let timer = 0;
  function onScroll() {
    clearTimeout(timer);
    timer = setTimeout(rest, SCROLL_REST_MS);
  }

  // The browser would restore the place before the panel has its height.
  history.scrollRestoration = "manual";
  addEventListener("scroll", onScroll, { capture: true });
  addEventListener("view", show);
  addEventListener("popstate", resume);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey)
      return;
    event.preventDefault();
    link.focus({ preventScroll: true }); // Safari does not, and Back returns to it
    const view = viewOf(link.hash);
    go(view.section ? { ...viewOf(), section: view.section } : view);
    const heading = arrive(explorer);
    heading?.setAttribute("tabindex", "-1");
    heading?.focus({ preventScroll: true });
  });
  resume();
}

async function start() {
  const root = document.getElementById("explorer");
  const packed = findPacked("");
  const data = packed && new Data(await unpack(packed).json());
  /** @type {(kind: string | undefined, name: string) => (Node | string)[]} */
  const linked = (kind, name) => (data ? drawName(data, kind, name) : [name]);
  enlivenTables(linked);
  for (const place of all(document, "b[data-kind], h3[data-kind]"))
    place.replaceChildren(...linked(place.dataset.kind, place.textContent ?? ""));
  offerDownloads();
  for (const frame of all(document, ".image > div"))
    frame.addEventListener("click", () => frame.classList.toggle("enlarged"));
  fitTables();
  for (const change of ["resize", "toggle"]) addEventListener(change, fitTables, { capture: true });
  // Figures have their height only then.
  if (document.readyState !== "complete")
    await new Promise((loaded) => addEventListener("load", loaded));
  followAddress(root && data ? new Explorer(root, data) : undefined);
  document.body.classList.add("ready");
}

start();
