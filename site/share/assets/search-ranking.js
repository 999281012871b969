// Decides what a query finds, and in which order. It uses nothing of a browser.
/* exported SearchIndex */
/* global SearchMessages, SearchNames, SearchWords */
"use strict";

/**
 * A row of search-index.js, which src/pages/search_index.cpp writes.
 * @typedef {[kind: string, path: string, name: string, text: string, place: string, key: string]} SearchRow
 */

/**
 * @typedef {object} SearchHit
 * @property {string} kind
 * @property {string} path
 * @property {string} place
 * @property {string} status of a clause
 * @property {string[]} name in pieces, of which the odd ones are words of the query
 * @property {string[]} snippet likewise
 */

class SearchIndex {
  /**
   * What an entry earns for being named: by a tag, by its id or number, by its error message (more
   * for a close fit), in code (less for each name before it), as part of a named section, by one
   * plain word, or in a sentence. Its words earn it from 100 to about 500.
   */
  static #points = {
    tagged: 5000, cited: 3000, message: 1700, messageFit: 1000, code: 1500, codeRank: 200,
    subsection: 600, name: 500, member: 300, inSentence: 170,
  };

  /** @type {Record<string, number>} */
  static #pointsOfKind = { page: 55, term: 40, api: 38, section: 30, clause: 20, member: 0, retired: 0, upstream: -30, test: -40 };

  #words = new SearchWords();
  #names = new SearchNames();
  #messages = new SearchMessages();
  /** @type {Map<string, number>} */
  #clauses = new Map();
  /** @type {Map<string, number>} By number and by anchor. */
  #upstream = new Map();
  /** @type {Map<string, number>} */
  #sections = new Map();
  /** @type {Map<string, number>} By title. */
  #pages = new Map();
  #entries;

  /** @param {SearchRow[]} rows */
  constructor(rows) {
    this.#entries = rows.filter(([kind]) => kind !== "message").map(([kind, path, name, text, place, key], id) => {
      const isMinor = kind === "api" && (path.includes("#") || place === "namespace");
      if (kind === "api") this.#names.add(id, name, isMinor);
      if (kind === "clause" || kind === "retired") this.#clauses.set(name, id);
      if (kind === "upstream") this.#upstream.set(name.split(" ")[0].toLowerCase(), id).set(key.toLowerCase(), id);
      if (kind === "section" || kind === "term") this.#sections.set(key.toLowerCase(), id);
      if (kind === "page") this.#pages.set(name, id);
      const title = kind === "api" ? name.replace(/.*::/, "") : kind === "upstream" ? name.replace(/^\S+ /, "") : name;
      return {
        kind, path, name, text, place, key,
        pointsOfKind: SearchIndex.#pointsOfKind[isMinor ? "member" : kind],
        squashedName: SearchWords.squash(title),
        nameStems: this.#words.learn(name, 20),
        placeStems: this.#words.learn(kind === "section" ? place : "", 0),
        textStems: this.#words.learn(text, 1),
      };
    });
    for (const [kind, , clause, text] of rows) {
      if (kind === "message") this.#messages.add(/** @type {number} */ (this.#clauses.get(clause)), text);
    }
  }

  /**
   * The entries that a query refers to by a clause's id or message, a page's title, a section's number or an anchor.
   * @param {string} written
   * @returns {Generator<[id: number | undefined, points: number]>}
   */
  *#references(written) {
    const points = SearchIndex.#points;
    const query = written.toLowerCase();
    yield [this.#pages.get(written), points.cited];
    for (const [at, [, id]] of [...query.matchAll(/clause[:{/]\s*"?([\w-]+)/g)].entries()) {
      yield [this.#clauses.get(id), points.tagged - at];
    }
    for (const token of query.match(/\w[\w:.-]*\w/g) ?? []) {
      // In a sentence, "work-group" is a word even where it is also an id.
      if (/[-_:]/.test(token)) yield [this.#clauses.get(token), token === query ? points.cited : points.inSentence];
      if (/^_|\w:\w/.test(token) || query.includes(`#${token}`) || (token === query && /-.*-/.test(token))) {
        yield [this.#upstream.get(token) ?? this.#sections.get(token), points.cited];
      }
    }
    for (const { id, fit } of this.#messages.find(query)) yield [id, points.message + fit * points.messageFit];
    yield* this.#numbered(query);
  }

  /**
   * The section whose number a query has, or the nearest that holds it, and then those inside it.
   * @param {string} query in lower case
   * @returns {Generator<[id: number | undefined, points: number]>}
   */
  *#numbered(query) {
    const forms = [
      /(?:\b(?:section|sec\.?|chapter|appendix)\s+|§\s*)((?:\d+|[a-z])(?:\.\d+)*)\b/,
      /^(\d+|(?:\d+|[a-z])(?:\.\d+)+)\.?$/,
      /^((?:\d+|[a-z])(?:\.\d+)+)\b/,
      /\s((?:\d+|[a-z])(?:\.\d+){2,})\b/,
    ];
    let number = forms.map((form) => form.exec(query)?.[1]).find(Boolean) ?? "";
    while (number && !this.#upstream.has(number)) number = number.replace(/\.?[^.]*$/, "");
    if (!number) return;
    for (const [key, id] of this.#upstream) {
      if (key === number) yield [id, SearchIndex.#points.cited];
      if (key.startsWith(`${number}.`)) yield [id, SearchIndex.#points.subsection];
    }
  }

  /**
   * The entries of the API that a query names.
   * @param {string} query
   * @returns {Generator<[id: number, points: number]>}
   */
  *#declarations(query) {
    const points = SearchIndex.#points;
    for (const { id, fit, rank, isCode, isMember } of this.#names.find(query)) {
      const named = isCode ? points.code - Math.min(rank, 4) * points.codeRank : isMember ? points.member : points.name;
      yield [id, named + fit];
    }
  }

  /**
   * What an entry earns for its words: nothing unless it has enough of the terms.
   * @param {number} id
   * @param {{terms: Term[], squashed: string, phrase: string, literal: string}} query
   * @param {number} leeway the share of the terms, by weight, that need not be there
   */
  #wordPoints(id, { terms, squashed, phrase, literal }, leeway) {
    const { name, text, pointsOfKind, nameStems, placeStems, textStems, squashedName } = this.#entries[id];
    const whole = terms.reduce((sum, { weight }) => sum + weight, 0);
    let lacking = 0;
    let inName = 0;
    let namedWords = 0;
    let around = 0;
    for (const term of terms) {
      const share = term.weight / whole;
      const named = SearchWords.presence(nameStems, term);
      const placed = SearchWords.presence(placeStems, term);
      const told = SearchWords.presence(textStems, term);
      if (named + placed + told === 0 && (lacking += share) > leeway) return 0;
      inName += share * named;
      namedWords += named;
      // The text adds nothing to a word of the title, so that of two equal titles the earlier wins.
      const uses = textStems.split(term.forms[0], 6).length - 1;
      around += share * (named === 1 ? 1 : placed + told * Math.min(1, 0.4 + 0.15 * uses));
    }
    const nameLength = nameStems.split(" ").length - 2;
    const literalUses = literal ? text.toLowerCase().split(literal, 9).length - 1 : 0;
    const literalName = literal !== "" && name.toLowerCase().includes(literal);
    // The words of `--check` and `__shared__` are everywhere, so only the flag or keyword itself counts.
    if (/^(?:-|__)/.test(literal) && !literalName && literalUses === 0) return 0;
    return (
      100 +
      pointsOfKind +
      (90 * inName + 30 * around - 120 * lacking) +
      (50 * Math.min(namedWords, nameLength)) / Math.max(1, nameLength) +
      (squashedName === squashed ? 150 : 0) +
      (terms.length > 1 ? 50 * Number(nameStems.includes(phrase)) + 30 * Number(textStems.includes(phrase)) : 0) +
      (literalName ? 150 : 0) +
      (literalUses > 0 ? 60 + 10 * literalUses : 0)
    );
  }

  /**
   * The ids of what a query finds, best first.
   * @param {string} written
   * @param {number} leeway the share of its words that a text may lack
   */
  #rank(written, leeway) {
    const lower = written.toLowerCase();
    const query = {
      terms: this.#words.termsOf(lower).slice(0, 30),
      squashed: SearchWords.squash(lower),
      phrase: ` ${SearchWords.split(lower).map(SearchWords.stem).join(" ")} `,
      literal: /^(?:-|__)[\w-]*/.exec(lower)?.[0] ?? (/[^\p{L}\p{N}\s-]/u.test(lower) ? lower : ""),
    };
    const scores = this.#entries.map((_, id) => (query.terms.length ? this.#wordPoints(id, query, leeway) : 0));
    /** @type {Map<number, number>} */
    const named = new Map();
    for (const [id, points] of [...this.#references(written), ...(lower.startsWith("-") ? [] : this.#declarations(written))]) {
      if (id !== undefined) named.set(id, Math.max(points, named.get(id) ?? 0));
    }
    // How well a declaration fits the code says more than the words of its summary do.
    for (const [id, points] of named) scores[id] = points + (this.#entries[id].kind === "api" ? 0 : scores[id]);
    const ids = [...scores.keys()].filter((id) => scores[id] > 0);
    return { ...query, ids: ids.sort((a, b) => scores[b] - scores[a]) };
  }

  /**
   * Pasted text less what is the user's own: the place that opens a compiler's message, and the
   * value of a flag or of an environment variable.
   * @param {string} pasted
   */
  static #essence(pasted) {
    return pasted
      .slice(0, 2000)
      .replace(/\s+/g, " ")
      .replace(/^[\s"'`]+|[\s"'`]+$/g, "")
      .replace(/^(?:\S+:\d+: )?(?:fatal error|error|warning): (?=.)/, "")
      .replace(/^(?:export )?(-[\w-]+|[A-Z]\w*_[A-Z]+)=.*/, "$1");
  }

  /**
   * @param {string} pasted
   * @param {number} most how many hits to give
   * @returns {{hits: SearchHit[], total: number, corrected?: string}} `corrected` is what was
   *   looked for instead, if the query found nothing as it was spelt
   */
  search(pasted, most) {
    const written = SearchIndex.#essence(pasted);
    let found = this.#rank(written, 0);
    const respelt = found.ids.length === 0 && written.length < 200 ? this.#words.correct(written) : written;
    if (respelt !== written) found = this.#rank(respelt, 0);
    // A long text may have every word by chance, and the right one lack a word.
    if (found.ids.length < most) found = this.#rank(respelt, 0.4);
    if (found.ids.length === 0) found = this.#rank(respelt, 0.7);

    const hits = found.ids.slice(0, most).map((id) => {
      const { kind, path, name, text, place, key } = this.#entries[id];
      return {
        kind, path, place,
        status: kind === "clause" ? key : "",
        name: SearchWords.snippet(name, found.terms, name.length),
        snippet: SearchWords.snippet(text, found.terms, 150, found.literal),
      };
    });
    return { hits, total: found.ids.length, corrected: respelt === written ? undefined : respelt };
  }
}
