// The search box. search.c describes its data. Names only ever become text nodes.
"use strict";
(() => {
  const [NAME, BARS, NEIGHBOURS, FACTS] = [0, 1, 2, 3];
  const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const MOST_MATCHES = 8;
  const part = (id) => document.getElementById(id);
  const data = JSON.parse(part("data").textContent);
  let keys; // the names as they are compared, made at the first search

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  const address = (row) => "#item=" + encodeURIComponent(row[NAME]);
  const link = (row) => Object.assign(element("a", "", row[NAME]), { href: address(row) });
  const key = (name) => name.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  const isKnown = (fact) => fact && fact !== "NA";
  const listed = (fact) => fact.replaceAll("|", ", ");
  const briefly = (fact) => listed(fact.replace(/^((?:[^|]*\|){3}).*/, "$1…"));

  // Splits a string into records of numbers with these counts of digits.
  function decode(text, ...widths) {
    const records = [];
    for (let at = 0; at < text.length; ) {
      records.push(widths.map((width) =>
        [...text.slice(at, (at += width))].reduce((sum, digit) => 64 * sum + DIGITS.indexOf(digit), 0)));
    }
    return records;
  }

  function barsOf(row) {
    const bars = decode(row[BARS], data.digits.column, data.digits.value).map(([column, steps], i) => ({
      name: data.columns[data.digits.column ? column : i],
      steps,
    }));
    return data.sorted ? bars.sort((a, b) => b.steps - a.steps) : bars;
  }

  function barRow({ name, steps }) {
    const value = steps ? data.low + (steps - 1) * data.step : 0;
    const fill = element("i", "");
    fill.style.width = Math.min(100, (100 * Math.abs(value)) / data.full) + "%";
    return element("tr", "",
      element("th", "", name),
      element("td", "", element("span", value < 0 ? "bar negative" : "bar", fill)),
      element("td", "number", steps ? value.toFixed(data.decimals) : "NA"));
  }

  function show(row) {
    part("found").hidden = !row;
    if (!row) return;
    const bars = barsOf(row);
    const neighbours = decode(row[NEIGHBOURS], data.digits.row).map(([index]) => data.rows[index]);
    part("name").textContent = row[NAME];
    part("facts").replaceChildren(...row.slice(FACTS).flatMap((fact, i) =>
      isKnown(fact) ? [element("span", "", data.facts[i] + " ", element("b", "", listed(fact)))] : []));
    part("shown").textContent =
      data.digits.column ? `: the ${bars.length} highest of ${data.columns.length}` : "";
    part("bars").replaceChildren(...bars.map(barRow));
    part("nearest").hidden = neighbours.length === 0;
    part("neighbours").replaceChildren(...neighbours.map((other) => element("li", "",
      link(other), " ", element("small", "", isKnown(other[FACTS]) ? briefly(other[FACTS]) : ""))));
  }

  // The name as typed, then in any case, then names that start so, then those with all its words.
  function find(typed) {
    keys ??= data.rows.map((row) => key(row[NAME]));
    const wanted = key(typed);
    const words = wanted.split(/\s+/);
    const tiers = [[], [], [], []];
    keys.forEach((name, i) => {
      if (!words.every((word) => name.includes(word))) return;
      const row = data.rows[i];
      tiers[row[NAME] === typed ? 0 : name === wanted ? 1 : name.startsWith(wanted) ? 2 : 3].push(row);
    });
    return tiers.flat();
  }

  function search() {
    const typed = part("query").value.trim().normalize();
    const rows = typed ? find(typed) : [];
    const more = rows.length - MOST_MATCHES;
    const remark = more > 0 ? `and ${more.toLocaleString("en")} more`
      : typed && rows.length === 0 ? "No name matches." : "";
    const links = rows.length > 1 ? rows.slice(0, MOST_MATCHES).map(link) : [];
    part("matches").replaceChildren(...links, ...(remark ? [element("span", "", remark)] : []));
    show(rows[0]);
  }

  function open(hash) {
    const name = hash.startsWith("#item=") && new URLSearchParams(hash.slice(1)).get("item");
    const row = name && data.rows.find((other) => other[NAME] === name);
    if (!row) return;
    part("query").value = name;
    part("matches").replaceChildren();
    show(row);
    part("search").scrollIntoView({ block: "nearest" });
  }

  part("query").addEventListener("input", search);
  addEventListener("hashchange", () => open(location.hash));
  // A link to the address that the page already has causes no hashchange.
  addEventListener("click", ({ target }) => target.hash === location.hash && open(location.hash));

  // An example: the first item that the page names.
  const first = document.querySelector('a[href^="#item="]');
  const example = first && data.rows.find((row) => row[NAME] === first.textContent);
  show(example ?? data.rows[0]);
  open(location.hash);
})();
