// What add_packed() in packing.c put into the page.
import { all } from "./dom.js";

/** @param {string} name A file's, or "" for the explorer's data. */
export function findPacked(name) {
  return all(document, "script[data-name]").find((script) => script.dataset.name === name);
}

/** @param {HTMLElement} packed */
export function unpack(packed) {
  const text = atob(packed.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
