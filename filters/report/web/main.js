// Brings the page to life. Without this script it still shows its text, tables and figures.
import { amend, go, notePlace, placeOf, returnTo, viewOf } from "./address.js";
import { all } from "./dom.js";
import { offerDownloads } from "./downloads.js";
import { explore, explorer, reveal, startExplorer } from "./explorer.js";
import { drawName } from "./links.js";
import { enlivenTables, fitTables } from "./tables.js";

const SCROLL_REST_MS = 100;
const pageTitle = document.title;
let scrollTimer = 0;

const sectionNamed = () => document.getElementById(`section-${viewOf().section}`);

function showView() {
  const name = explorer ? explore(viewOf()) : "";
  const heading = sectionNamed()?.querySelector("h2")?.textContent ?? name;
  document.title = heading ? `${heading} · ${pageTitle}` : pageTitle;
}

// Scrolls to what the address names, and returns its heading.
function arrive() {
  const section = sectionNamed();
  section?.querySelector("details")?.setAttribute("open", "");
  if (section) section.scrollIntoView();
  else reveal();
  return section?.querySelector("h2") ?? document.getElementById("name");
}

function resume() {
  showView();
  if (placeOf().top !== undefined) returnTo(placeOf());
  else if (location.hash) arrive();
}

function comeToRest() {
  // With the map in the window again, a copied link should open there.
  const isExploring = explorer && explorer.getBoundingClientRect().bottom > innerHeight / 3;
  if (isExploring && viewOf().section) amend({});
  notePlace();
}

function onScroll() {
  clearTimeout(scrollTimer);
  scrollTimer = setTimeout(comeToRest, SCROLL_REST_MS);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey)
    return;
  event.preventDefault();
  link.focus({ preventScroll: true }); // Safari does not, and Back returns to it
  const view = viewOf(link.hash);
  go(view.section ? { ...viewOf(), section: view.section } : view);
  const heading = arrive();
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
}

enlivenTables();
for (const place of all(document, "b[data-kind], h3[data-kind]"))
  place.replaceChildren(...drawName(place.dataset.kind, place.textContent ?? ""));
offerDownloads();
for (const frame of all(document, ".image > div"))
  frame.addEventListener("click", () => frame.classList.toggle("enlarged"));
if (explorer) startExplorer();
// Figures have their height only then.
if (document.readyState !== "complete") await new Promise((done) => addEventListener("load", done));

// The browser would restore the place before the panel has its height.
history.scrollRestoration = "manual";
addEventListener("scroll", onScroll, { capture: true });
addEventListener("view", showView);
addEventListener("popstate", resume);
addEventListener("click", followLink);
for (const change of ["resize", "toggle"]) addEventListener(change, fitTables, { capture: true });
fitTables();
resume();
document.body.classList.add("ready");
