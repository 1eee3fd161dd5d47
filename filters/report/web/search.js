// The search box: a combobox, which changes the view only when a name is chosen.
import { data } from "./data.js";
import { counted, element } from "./dom.js";
import { matcherOf } from "./matching.js";
/** @import { View } from "./address.js" */

const MOST_MATCHES = 8;

const invitation =
  `Search ${data.words.items}` + (data.hasLabels ? ` and ${data.words.categories}` : "");
const input = element("input", {
  id: "query",
  type: "search",
  role: "combobox",
  placeholder: invitation,
  autocomplete: "off",
  autocapitalize: "off",
  spellcheck: "false",
  "aria-label": invitation,
  "aria-autocomplete": "list",
  "aria-controls": "matches",
});
const matches = element("ul", { id: "matches", role: "listbox", "aria-label": "Matches" });
const outcome = element("p", { role: "status" });
const popup = element("div", { class: "popup" }, matches, outcome);
export const finder = element("div", { class: "finder", role: "search" }, input, popup);
/** @type {ReturnType<typeof matcherOf> | undefined} */
let matcher;
let active = 0;

/** @type {(typed: string) => View[]} */
export function findNames(typed) {
  const { names, legend } = data;
  matcher ??= matcherOf([...legend.map(({ name }) => name), ...names]);
  return matcher(typed).map((at) =>
    at < legend.length ? { category: legend[at].name } : { item: names[at - legend.length] },
  );
}

/** @param {string} selection What the box holds whenever nothing is being typed. */
export function closeSearch(selection = input.defaultValue) {
  input.value = input.defaultValue = selection;
  popup.hidden = true;
  input.ariaExpanded = "false";
  input.removeAttribute("aria-activedescendant");
}

/** @param {number} step */
function activate(step) {
  const options = [...matches.children];
  active = options.length && (active + step + options.length) % options.length;
  options.forEach((option, i) => (option.ariaSelected = String(i === active)));
  input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
}

/** @param {(view: View) => void} take */
function listMatches(take) {
  const typed = input.value.trim().normalize();
  const found = typed ? findNames(typed) : [];
  const options = found.slice(0, MOST_MATCHES).map((match, i) => {
    const own = match.item && data.labels[data.items.get(match.item) ?? 0].map(({ name }) => name);
    const name = element("span", {}, match.item ?? match.category ?? "");
    const hint = element("small", {}, own ? own.slice(0, 2).join(", ") : data.words.category);
    const option = element("li", { id: `match-${i}`, role: "option" }, name, " ", hint);
    option.addEventListener("click", () => take(match));
    return option;
  });
  matches.replaceChildren(...options);
  const more =
    found.length > MOST_MATCHES ? `and ${counted(found.length - MOST_MATCHES)} more` : "";
  outcome.textContent = found.length ? more : `No name matches${data.amongHeld}.`;
  popup.hidden = !typed;
  input.ariaExpanded = String(!popup.hidden);
  activate(-active);
}

/** @param {(view: View) => void} open */
export function startSearch(open) {
  /** @param {View} match */
  function take(match) {
    if (matchMedia("(pointer: coarse)").matches) input.blur(); // puts the keyboard away
    open(match);
    if (document.activeElement === input) input.select();
  }
  input.addEventListener("input", () => listMatches(take));
  input.addEventListener("focus", () => input.select());
  input.addEventListener("blur", () => closeSearch());
  input.addEventListener("keydown", (event) => {
    if (popup.hidden || event.isComposing) return;
    if (event.key === "Escape") closeSearch();
    else if (event.key === "Enter") matches.querySelectorAll("li")[active]?.click();
    else if (event.key === "ArrowDown") activate(1);
    else if (event.key === "ArrowUp") activate(-1);
    else return;
    event.preventDefault();
  });
  // The box must keep the focus until the click has arrived.
  popup.addEventListener("mousedown", (event) => event.preventDefault());
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === input || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    input.focus();
  });
}
