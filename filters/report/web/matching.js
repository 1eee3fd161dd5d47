// Finding names, whatever the case, accents, punctuation and articles, and past typing errors.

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
const LATE_ARTICLE = /, (the|an?|l[aeo]s?|l'|el|il|der|die|das)(?= \(|$)/;
const SMALL_WORD = /(?<= )(and|n|the) /g;

/** @param {string} name Becomes words of plain letters, between single spaces. */
function plainWords(name) {
  const lower = name.toLowerCase();
  const words = lower
    .normalize("NFKD")
    .replace(LATE_ARTICLE, "")
    .replace(/[\u0300-\u036f'’‘`´ʼ.]/g, "")
    .replace(/[øßæœłđðþı]/g, (letter) => PLAIN_LETTERS[letter])
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, " ")
    .trim();
  return words || lower; // such as !!!
}

/** @param {string} words */
const withoutArticles = (words) => words.replace(ARTICLE, "").replace(SMALL_WORD, "");
/** @param {string} words */
const squashed = (words) => words.replaceAll(" ", "");

/**
 * The fewest letters to add, drop, change or swap so that `typed` is what `words` has from the
 * start of one of its words: Sellers' table, with Damerau's swaps. Half a slip is added unless that
 * is the whole of `words`.
 * @param {string} typed Without spaces.
 * @param {string} words
 */
function slips(typed, words) {
  const size = typed.length + 1;
  let before = Array(size).fill(size);
  let last = before.map((_, i) => i);
  let next = before.slice();
  let fewest = size;
  let letters = 0;
  let previous = "";
  for (const letter of words) {
    if (letter === " ") {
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
    fewest = Math.min(fewest, last[size - 1]);
    previous = letter;
    letters++;
  }
  return last[size - 1] === fewest && letters <= typed.length + fewest ? fewest : fewest + 0.5;
}

/** @param {string} words One bit for each kind of letter that it holds. */
function letterBits(words) {
  let bits = 0;
  for (let i = 0; i < words.length; i++) bits |= 1 << (words.charCodeAt(i) % 31);
  return bits;
}

/** @type {(bits: number) => number} */
const bitCount = (bits) => (bits ? 1 + bitCount(bits & (bits - 1)) : 0);

export class Matcher {
  /** @param {string[]} names The best-known first. */
  constructor(names) {
    this.names = names;
    this.keys = names.map((name) => {
      const full = plainWords(name);
      const words = withoutArticles(full);
      // A film is as good as named without its year.
      const title = name.endsWith(")") ? words.replace(/ \d{4}$/, "") : words;
      return {
        full: " " + full,
        title,
        whole: squashed(words),
        short: squashed(title),
        bits: letterBits(full),
      };
    });
  }

  /**
   * @param {string} typed
   * @returns {number[]} Places among the names: the closest first, and then the best-known.
   */
  find(typed) {
    const full = plainWords(typed);
    const words = withoutArticles(full);
    const whole = squashed(words);
    const starts = words.split(" ").map((word) => " " + word);
    /** @type {{place: number, cost: number}[]} */
    const found = [];
    /** @type {number[]} */
    const others = [];
    this.keys.forEach((key, place) => {
      const isSame = key.whole === whole || key.short === whole || key.whole === squashed(full);
      if (isSame) found.push({ place, cost: this.names[place] === typed ? -3 : -2 });
      else if (key.whole.startsWith(whole) || starts.every((start) => key.full.includes(start)))
        found.push({ place, cost: -1 });
      else if (key.whole.includes(whole)) found.push({ place, cost: 1.25 });
      else others.push(place);
    });

    const allowed =
      found.some(({ cost }) => cost < -1) || whole.length < 3 ? 0 : whole.length < 8 ? 1 : 2;
    const bits = letterBits(whole);
    for (const place of allowed ? others : []) {
      const key = this.keys[place];
      // Each kind of letter that the name lacks takes a slip, which rules out most names at once.
      if (bitCount(bits & ~key.bits) > allowed) continue;
      const cost = Math.min(slips(whole, key.title), slips(squashed(full), key.full));
      if (cost <= allowed + (whole.length > 4 ? 0.5 : 0)) found.push({ place, cost });
    }
    return found.sort((a, b) => a.cost - b.cost || a.place - b.place).map(({ place }) => place);
  }
}
