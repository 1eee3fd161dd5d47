// Saving tables and figures out of the page. Tables become CSV, for spreadsheets.
import { all, element } from "./dom.js";

const NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+)?(e[-+]?\d+)?$/;
// A spreadsheet would run these, or change them: =LOVE, ＝LOVE, +44, 007, 1e3, 2.0, 5-1, 3/4, 4:44.
const NOT_LEFT_ALONE = /^[-=+@－＝＋＠\t\r]|^(?![1-9]\d{0,14}$|0$)[\d.][-\d.,:/e%]*$/i;
// As holds_items() and holds_categories() in tables/sheet.c.
const NAME_COLUMN = /^(item[12]?|neighbour|explained|piece|category[12]?|label|suggestion)$/;

/** @param {string} name A file's, or "" for the explorer's data. */
export const findPacked = (name) =>
  all(document, "script[data-name]").find((script) => script.dataset.name === name);

/** @param {HTMLElement} packed As add_packed() in packing.c wrote it. */
export function unpack(packed) {
  const text = atob(packed.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/**
 * @param {string} name
 * @param {Blob | string} contents Or a data: address.
 */
function save(name, contents) {
  const href = typeof contents === "string" ? contents : URL.createObjectURL(contents);
  element("a", { href, download: name }).click();
}

/**
 * @param {string} stem
 * @param {string[][]} rows The header first.
 * @param {boolean[]} areNames Which columns hold text, whatever it looks like.
 */
export function saveTable(stem, rows, areNames) {
  /** @type {(cell: string, isName: boolean) => string} */
  const spelt = (cell, isName) =>
    !isName && NUMBER.test(cell)
      ? cell
      : `"${NOT_LEFT_ALONE.test(cell) ? "'" : ""}${cell.replaceAll('"', '""')}"`;
  const lines = rows.map((row, i) => row.map((cell, j) => spelt(cell, !i || areNames[j])).join());
  // Without the byte order mark, Excel takes the bytes for its own code page.
  save(stem + ".csv", new Blob(["\ufeff", lines.join("\r\n"), "\r\n"], { type: "text/csv" }));
}

/** @param {string} cell */
const unquoted = (cell) =>
  /^"([^"]|"")*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;

/**
 * @param {string} name
 * @param {HTMLElement} packed
 */
async function saveFile(name, packed) {
  if (!name.endsWith(".tsv")) return save(name, await unpack(packed).blob());
  const lines = (await unpack(packed).text()).split(/\r?\n/).filter(Boolean);
  const rows = lines.map((line) => line.split("\t").map(unquoted));
  const areNames = rows[0].map((title) => NAME_COLUMN.test(title));
  saveTable(name.slice(0, -4), rows, areNames);
}

// Links to what the page holds save it from there, and so work when the page has been mailed.
export function offerDownloads() {
  for (const link of all(document, "a.file")) {
    const name = decodeURIComponent(link.getAttribute("href") ?? "");
    const packed = findPacked(name);
    const shown = link.closest("figure")?.querySelector("img")?.src ?? "";
    if (!packed && !shown.startsWith(`data:image/${name.slice(-3)}`)) continue;
    link.textContent = link.textContent?.replace(/\.tsv$/, ".csv") ?? "";
    link.classList.add("download");
    link.setAttribute("aria-label", "Download " + name.replace(/\.tsv$/, ".csv"));
    link.addEventListener("click", (event) => {
      event.preventDefault();
      if (packed) saveFile(name, packed);
      else save(name, shown);
    });
  }
}
