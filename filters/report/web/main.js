// Brings the page to life. Without this script it still shows its text, tables and figures.
import { go, isFreshAddress, viewOf } from "./address.js";
import { Data } from "./data.js";
import { viewLink } from "./details.js";
import { all } from "./dom.js";
import { offerDownloads } from "./downloads.js";
import { Explorer } from "./explorer.js";
import { findPacked, unpack } from "./packed.js";
import { enliven, fitTables } from "./tables.js";

/**
 * Turns the name that an element starts with into a link, if the explorer knows it.
 * @param {Data | undefined} data
 * @param {HTMLElement} place
 * @param {string} kind
 */
function linkName(data, place, kind) {
  const text = place.firstChild;
  const known = kind === "item" ? data?.items : kind === "category" ? data?.categories : undefined;
  if (text instanceof Text && known?.has(text.data))
    text.replaceWith(viewLink({ [kind]: text.data }, text.data));
}

/** @param {string} [number] */
const sectionOf = (number) => document.getElementById(`section-${number}`);

/** @param {Explorer} explorer */
function scrollToView(explorer) {
  const { item, category, section } = viewOf();
  if (section) sectionOf(section)?.scrollIntoView();
  else if (item || category) explorer.reveal();
}

/** @param {Explorer} explorer */
function followAddress(explorer) {
  function show() {
    const view = viewOf();
    explorer.show(view);
    const section = sectionOf(view.section)?.querySelector("h2")?.textContent;
    if (section) document.title = `${section} · ${explorer.title}`;
    if (isFreshAddress()) scrollToView(explorer);
  }
  addEventListener("popstate", show);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey)
      return;
    event.preventDefault();
    const view = viewOf(link.hash);
    const isInside = explorer.root.contains(link);
    go(view.section ? { ...viewOf(), section: view.section } : view);
    const section = sectionOf(view.section);
    if (section) section.scrollIntoView();
    else explorer.reveal();
    const goal = section ?? (isInside ? null : document.getElementById("name"));
    goal?.setAttribute("tabindex", "-1");
    goal?.focus({ preventScroll: true });
  });
  show();
}

// Figures keep their text legible on a narrow screen by scrolling; a tap shows the whole.
function fitFigures() {
  for (const frame of all(document, ".image > div")) {
    const isCut = frame.scrollWidth > frame.clientWidth + 1;
    frame.parentElement?.classList.toggle("cut", isCut);
    frame.tabIndex = isCut ? 0 : -1;
    frame.onclick = () => frame.classList.toggle("whole");
  }
}

async function start() {
  const root = document.getElementById("explorer");
  const packed = findPacked("");
  const data = packed && new Data(await unpack(packed).json());
  const explorer = root && data && new Explorer(root, data);
  for (const place of all(document, "b[data-kind], h3[data-kind]"))
    linkName(data, place, place.dataset.kind ?? "");
  for (const figure of all(document, "figure.table"))
    enliven(figure, (place, kind) => linkName(data, place, kind));
  offerDownloads();
  if (explorer) followAddress(explorer);
  for (const fit of [fitTables, fitFigures]) {
    fit();
    addEventListener("resize", fit);
    addEventListener("load", fit);
  }
  if (explorer) scrollToView(explorer);
  document.body.classList.add("ready");
}

start();
