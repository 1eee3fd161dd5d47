// Finding names, whatever the case, accents, punctuation and articles, and past typing errors.
// tests/browser/names.tsv holds it to what lib/names/ does for the filters.
import { range, ranked } from "./dom.js";

/** @type {Record<string, string>} */
const PLAIN_LETTERS = {
  ø: "o",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
};
const ARTICLE = /^(the|an?|l[aeo]s?|el|il|der|die|das) (?=.)/;
const LATE_ARTICLE = /, (the|an?|l[aeo]s?|l'|el|il|der|die|das|den|une?|i|o)(?= \(|$)/;
const SMALL_WORD = /(?<= )(and|n|the|part(?= \d)) /g;
const NUMERALS = ["", "", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"];
// What a typed word costs if it only starts one of a name's words, or is only inside one.
const STARTS = 0.5;
const INSIDE = 1.25;
const NUDGE = 0.1;
const MOST_COST = 3;

/** @param {string} name Becomes words of plain letters, between single spaces. */
function plainWords(name) {
  const lower = name.toLowerCase();
  const words = lower
    .normalize("NFKD")
    .replace(LATE_ARTICLE, "")
    .replace(/[\u0300-\u036f'’‘`´ʼ.]/g, "")
    .replace(/[øßæœłđðþı]/g, (letter) => PLAIN_LETTERS[letter])
    .replace(/[^\p{L}\p{N}\p{M}+#]+|(?<=^| )[+#]+/gu, " ")
    .trim()
    .replace(/(?<= )[ivx]+(?= |$)/g, (word) =>
      NUMERALS.includes(word) ? `${NUMERALS.indexOf(word)}` : word,
    );
  return words || lower; // such as !!!
}

/** @param {string} words */
const withoutArticles = (words) => words.replace(ARTICLE, "").replace(SMALL_WORD, "");
/** @param {string} words */
const squashed = (words) => words.replaceAll(" ", "");

/**
 * The fewest letters to add, drop, change or swap so that `typed` is what `words` has from the
 * start of one of its words: Sellers' table, with Damerau's swaps. STARTS is added unless that is
 * where one of its words ends too.
 * @param {string} typed Without spaces.
 * @param {string} words Between spaces.
 */
function slips(typed, words) {
  const size = typed.length + 1;
  let before = Array(size).fill(size);
  let last = before.map((_, i) => i);
  let next = before.slice();
  let fewest = size;
  let previous = "";
  for (const letter of words) {
    if (letter === " ") {
      fewest = Math.min(fewest, last[size - 1]);
      for (let i = 0; i < size; i++) last[i] = Math.min(last[i], i);
      continue;
    }
    next[0] = last[0] + 1;
    for (let i = 1; i < size; i++) {
      const isSwap = typed[i - 1] === previous && typed[i - 2] === letter;
      const changed = last[i - 1] + Number(typed[i - 1] !== letter);
      next[i] = Math.min(changed, last[i] + 1, next[i - 1] + 1, isSwap ? before[i - 2] + 1 : size);
    }
    [before, last, next] = [last, next, before];
    fewest = Math.min(fewest, last[size - 1] + STARTS);
    previous = letter;
  }
  return fewest;
}

/** @param {string} words One bit for each kind of letter that it holds. */
function letterBits(words) {
  let bits = 0;
  for (let i = 0; i < words.length; i++) bits |= 1 << (words.charCodeAt(i) % 31);
  return bits;
}

/** @type {(bits: number) => number} */
const bitCount = (bits) => (bits ? 1 + bitCount(bits & (bits - 1)) : 0);

/** @param {string} name */
function keyOf(name) {
  const full = plainWords(name);
  const words = withoutArticles(full);
  // A film is as good as named without its year.
  const title = name.endsWith(")") ? words.replace(/ \d{4}$/, "") : words;
  const spellings = [title, words, full].map(squashed);
  return { spaced: ` ${full} `, words, spellings, bits: letterBits(full) };
}

/**
 * How far a typed word is from being in a name: Infinity if too far.
 * @param {string} word
 * @param {ReturnType<typeof keyOf>} key
 */
function costOf(word, { spaced, spellings, bits }) {
  const allowed = word.length < 3 || Number(word) ? 0 : word.length < 8 ? 1 : 2;
  // Each kind of letter that the name lacks takes a slip, which rules out most names at once.
  if (bitCount(letterBits(word) & ~bits) > allowed) return Infinity;
  const isInside = spellings[0].includes(word); // and so not only its year
  if (spaced.includes(` ${word} `)) return isInside ? 0 : NUDGE;
  if (isInside && spaced.includes(` ${word}`)) return STARTS;
  const cost = allowed || spellings[0].startsWith(word) ? slips(word, spaced) : Infinity;
  return Math.min(
    cost <= allowed + (word.length > 4 || isInside ? STARTS : 0) ? cost : Infinity,
    isInside ? INSIDE : Infinity,
  );
}

/**
 * A function from what is typed to places among the names: the closest first, then the best-known.
 * @param {string[]} names The best-known first.
 */
export function matcherOf(names) {
  const keys = names.map(keyOf);
  return (/** @type {string} */ typed) => {
    const { words, spellings } = keyOf(typed);
    const [, whole, full] = spellings;
    const each = words.split(" ");
    const costs = keys.map((key, place) => {
      if (key.spellings.includes(whole) || key.spellings.includes(full))
        return names[place] === typed ? -2 : -1;
      const apart = each.reduce((sum, word) => (sum < Infinity ? sum + costOf(word, key) : sum), 0);
      const cost = each.length > 1 ? Math.min(apart + NUDGE, costOf(whole, key)) : apart;
      // Of names with as many slips, one that is all that was typed comes first.
      return cost >= 1 && key.spellings[0].length <= whole.length + cost ? cost - 2 * NUDGE : cost;
    });
    // Beside the very name, those that need a slip are only noise.
    const most = costs.some((cost) => cost < 0) ? STARTS + NUDGE : MOST_COST;
    const found = range(costs.length).filter((place) => costs[place] <= most);
    return ranked(found, (place) => -costs[place]);
  };
}
