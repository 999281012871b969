// Finds the clause behind a pasted error message, whose numbers, names and places are the user's own.
/* exported SearchMessages */
/* global SearchWords */
"use strict";

class SearchMessages {
  /** @type {{id: number, pairs: Set<string>}[]} */
  #messages = [];

  /**
   * Each two words that follow one another, once the numbers and the quoted code are gone.
   * @param {string} text
   */
  static #pairsIn(text) {
    const words = SearchWords.split(text.replace(/(?<!\w)'[^']*'/g, " ")).filter((word) => !/^\d/.test(word));
    return new Set(words.slice(1).map((word, at) => `${words[at]} ${word}`));
  }

  /**
   * @param {number} id
   * @param {string} message without what is filled in when it is printed
   */
  add(id, message) {
    this.#messages.push({ id, pairs: SearchMessages.#pairsIn(message) });
  }

  /**
   * The entries of the messages that a query has most of, or that have most of the query. Each
   * comes with how well the two agree, from 0 to 1.
   * @param {string} query
   */
  find(query) {
    const asked = SearchMessages.#pairsIn(query);
    return this.#messages.flatMap(({ id, pairs }) => {
      const shared = [...pairs].filter((pair) => asked.has(pair)).length;
      const isQuoted = shared >= 3 && shared >= 0.7 * Math.min(pairs.size, asked.size);
      return isQuoted ? [{ id, fit: (2 * shared) / (pairs.size + asked.size) }] : [];
    });
  }
}
