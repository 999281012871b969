// The words of the search: how text is cut into them, which count as one, and how they are misspelt.
/* exported SearchWords */
"use strict";

/**
 * One word of a query, ready to be looked for in what `learn` gives.
 * @typedef {object} Term
 * @property {string[]} forms the runs of stems that stand for it, its own first
 * @property {string} start what a longer word that starts with it has
 * @property {number} weight the more, the rarer it is
 */

class SearchWords {
  static #word = /[\p{L}\p{N}]+/gu;
  static #fillers = new Set("a an and are can do does how i in is it my of on the to what when why with".split(" "));

  /** @type {Map<string, {stem: string, weight: number}>} */
  #known = new Map();
  /** @type {Map<string, number>} With how many times each is used. */
  #stems = new Map();

  /**
   * What a word shares with its plural, a verb with its form in -ing, and a British spelling with
   * the American.
   * @param {string} word in lower case
   */
  static stem(word) {
    return word
      .replace(/(?<=...[iy])z/, "s")
      .replace(/(?<=...)our/, "or")
      .replace(/([gmnpt])\1ings?$/, "$1")
      .replace(/(?<=....)ings?$/, "")
      .replace(/ies$/, "y")
      .replace(/(?<=...)es?$/, "")
      .replace(/(?<=.[^s])s$/, "");
  }

  /** @param {string} text */
  static split(text) {
    return text.toLowerCase().match(SearchWords.#word) ?? [];
  }

  /**
   * One form for "work-groups", "Work group" and "workgroup".
   * @param {string} text
   */
  static squash(text) {
    return SearchWords.stem(SearchWords.split(text).join(""));
  }

  /**
   * The number of letters to add, drop, change or swap that turns one word into another.
   * @param {string} from
   * @param {string} to
   */
  static #distance(from, to) {
    const rows = [Array.from({ length: to.length + 1 }, (_, j) => j)];
    for (let i = 1; i <= from.length; i += 1) {
      const row = (rows[i] = [i]);
      for (let j = 1; j <= to.length; j += 1) {
        row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + Number(from[i - 1] !== to[j - 1]));
        if (i > 1 && j > 1 && from[i - 1] === to[j - 2] && from[i - 2] === to[j - 1]) {
          row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
        }
      }
    }
    return rows[from.length][to.length];
  }

  /**
   * Adds the words of a text to the vocabulary, and gives their stems, each between spaces.
   * @param {string} text
   * @param {number} weight how much each makes its word a likely correction
   */
  learn(text, weight) {
    const stems = SearchWords.split(text).map((word) => {
      let entry = this.#known.get(word);
      if (!entry) {
        entry = { stem: SearchWords.stem(word), weight: 0 };
        this.#known.set(word, entry);
      }
      this.#stems.set(entry.stem, (this.#stems.get(entry.stem) ?? 0) + 1);
      entry.weight += weight;
      return entry.stem;
    });
    return ` ${stems.join(" ")} `;
  }

  /**
   * The terms of a query. A word also stands for itself in two parts, and joined to a neighbour.
   * @param {string} query
   * @returns {Term[]}
   */
  termsOf(query) {
    const words = SearchWords.split(query);
    const isFiller = (/** @type {string} */ word) => SearchWords.#fillers.has(word);
    const onlyFillers = words.every(isFiller);
    return words.flatMap((word, at) => {
      if (isFiller(word) && !onlyFillers) return [];
      const pairs = [words.slice(Math.max(0, at - 1), at + 1), words.slice(at, at + 2)].filter((pair) => pair.length === 2);
      const joined = pairs.map((pair) => SearchWords.stem(pair.join(""))).filter((stem) => this.#stems.has(stem));
      const forms = [SearchWords.stem(word), ...joined, ...this.#halves(word)].map((stems) => ` ${stems} `);
      const mayGoOn = word.length > 2 || (word.length > 1 && at === words.length - 1);
      const uses = this.#stems.get(SearchWords.stem(word)) ?? 0;
      return [{ forms, start: mayGoOn ? forms[0].trimEnd() : forms[0], weight: 1 / Math.log(20 + uses) }];
    });
  }

  /** @param {string} word */
  #halves(word) {
    const found = [];
    for (let cut = 2; cut <= word.length - 2; cut += 1) {
      const halves = [word.slice(0, cut), word.slice(cut)].map(SearchWords.stem);
      if (halves.every((stem) => this.#stems.has(stem))) found.push(halves.join(" "));
    }
    return found;
  }

  /**
   * The query with each unknown word replaced by the likeliest known one that is spelt much like it.
   * @param {string} query
   */
  correct(query) {
    return query.replace(SearchWords.#word, (written) => {
      const word = written.toLowerCase();
      if (word.length < 4 || this.#known.has(word)) return written;
      let best = { word: written, distance: word.length < 8 ? 1 : 2, weight: 0 };
      for (const [other, { weight }] of this.#known) {
        if (Math.abs(other.length - word.length) > best.distance) continue;
        const distance = SearchWords.#distance(word, other);
        if (distance < best.distance || (distance === best.distance && weight > best.weight)) {
          best = { word: other, distance, weight };
        }
      }
      return best.word;
    });
  }

  /**
   * How well a text has a term: 1 as a word, a half as the start of one, else 0.
   * @param {string} stems as `learn` gives them
   * @param {Term} term
   */
  static presence(stems, term) {
    if (term.forms.some((form) => stems.includes(form))) return 1;
    return stems.includes(term.start) ? 0.5 : 0;
  }

  /**
   * The places in a text that have a term.
   * @param {string} text
   * @param {Term[]} terms
   */
  static #places(text, terms) {
    const words = [...text.matchAll(SearchWords.#word)].map(({ 0: word, index }) => ({
      stem: SearchWords.stem(word.toLowerCase()),
      start: index,
      end: index + word.length,
    }));
    const places = [];
    for (let at = 0; at < words.length; at += 1) {
      const { stem, start } = words[at];
      const pair = terms.findIndex((term) => term.forms.includes(` ${stem} ${words[at + 1]?.stem} `));
      if (pair >= 0) at += 1;
      const term = pair >= 0 ? pair : terms.findIndex((one) => SearchWords.presence(` ${stem} `, one) > 0);
      if (term >= 0) places.push({ term, start, end: words[at].end });
    }
    return places;
  }

  /**
   * The stretch of a text that has the most terms, in pieces: the odd ones are the terms.
   * @param {string} text
   * @param {Term[]} terms
   * @param {number} length about how many characters to give
   * @param {string} [literal] text in lower case to show before all else
   */
  static snippet(text, terms, length, literal = "") {
    const lead = 40;
    const places = SearchWords.#places(text, terms);
    /** @param {number} from */
    const within = (from) => places.filter(({ start, end }) => start >= from && end <= from + length);
    /** @param {number} from */
    const variety = (from) => new Set(within(from).map(({ term }) => term)).size;
    const exact = literal ? text.toLowerCase().indexOf(literal) : -1;
    const starts = exact >= 0 ? [exact] : [0, ...places.slice(0, 50).map(({ start }) => start)];
    const from = starts
      .map((start) => (start <= lead || text.length <= length ? 0 : text.lastIndexOf(" ", start - lead) + 1))
      .reduce((best, start) => (variety(start) > variety(best) ? start : best));

    const cuts = [from, ...within(from).flatMap(({ start, end }) => [start, end]), from + length];
    const pieces = cuts.slice(1).map((cut, at) => text.slice(cuts[at], cut));
    if (from > 0) pieces[0] = `… ${pieces[0]}`;
    if (from + length < text.length) pieces[pieces.length - 1] += "…";
    return pieces;
  }
}
