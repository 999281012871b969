// Finds the names of the API in pasted code, such as `q.submit(...)` or `lib::vec<float, 4>`.
/* exported SearchNames */
"use strict";

/**
 * A name as code has it.
 * @typedef {object} Mention
 * @property {string[]} scopes its qualifiers, then the name itself
 * @property {string | undefined} object the variable of which it is a member
 * @property {number} depth how many brackets it stands in
 * @property {boolean} isCode whether it could not be a word of a sentence
 * @property {boolean} isSoleArgument whether it is all that stands between `<` and `>`
 */

class SearchNames {
  static #segment = String.raw`(?:operator\s*(?:\(\)|\[\]|[-+*/%^&|~!=<>]+)|~?[A-Za-z_]\w*)`;
  static #name = new RegExp(`${SearchNames.#segment}(?:::${SearchNames.#segment})*`, "g");

  /** @type {Map<string, {id: number, scopes: string[], isMember: boolean}[]>} */
  #byLastName = new Map();

  /**
   * The names in some code, from left to right.
   * @param {string} code
   * @returns {Mention[]}
   */
  static #mentionsIn(code) {
    const text = code.replace(/(?<!operator)<[^<>]*(?:<[^<>]*>[^<>]*)*>(?=::)/g, "");
    let depth = 0;
    let end = 0;
    return [...text.matchAll(SearchNames.#name)].map(({ 0: name, index }) => {
      for (const sign of text.slice(end, index).replaceAll("->", "")) {
        if ("<([{".includes(sign)) depth += 1;
        if (">)]}".includes(sign)) depth = Math.max(0, depth - 1);
      }
      end = index + name.length;
      const before = text.slice(0, index);
      const object = /(\w*)(?:\.|->)$/.exec(before)?.[1].toLowerCase();
      return {
        scopes: name.replace(/\s/g, "").split("::"),
        object,
        depth,
        isCode: object !== undefined || /[\W_]/.test(name) || /^[(<{]/.test(text.slice(end)),
        isSoleArgument: before.endsWith("<") && text[end] === ">",
      };
    });
  }

  /**
   * @param {number} id
   * @param {string} name qualified; more names of the same scope may follow, after commas
   * @param {boolean} isMember whether it is described on the page of something else
   */
  add(id, name, isMember) {
    const [first, ...others] = name.toLowerCase().split(", ");
    const scopes = SearchNames.#mentionsIn(first)[0]?.scopes ?? [];
    for (const last of [...scopes.slice(-1), ...others]) {
      if (!this.#byLastName.has(last)) this.#byLastName.set(last, []);
      this.#byLastName.get(last)?.push({ id, scopes: [...scopes.slice(0, -1), last], isMember });
    }
  }

  /**
   * How well the name of a variable suits a class: "q" and "myQueue" suit queue, and initials end
   * with the noun, as "cgh" for a command group handler.
   * @param {string} object
   * @param {string} owner
   */
  static #likeness(object, owner) {
    if (!object) return 0;
    if (object.includes(owner) || owner.startsWith(object)) return 1;
    if (new RegExp(`^${[...object].join(".*")}`).test(owner)) return 0.7;
    return object.length <= 3 && object.endsWith(owner[0]) ? 0.4 : 0;
  }

  /**
   * The entries with a mention's last name, each with a fit of up to about 100.
   * @param {Mention} mention
   * @param {Set<string>} context every name in the query
   */
  #candidates({ scopes: written, object }, context) {
    const wanted = written.map((scope) => scope.toLowerCase());
    const qualifiers = wanted.slice(0, -1);
    return (this.#byLastName.get(wanted[wanted.length - 1]) ?? []).map(({ id, scopes, isMember }) => {
      const owner = scopes[scopes.length - 2] ?? "";
      const isSuffix = `::${scopes.join("::")}`.endsWith(`::${wanted.join("::")}`);
      const agreeing = qualifiers.filter((scope) => scopes.slice(0, -1).includes(scope)).length;
      const qualified = isSuffix ? 60 : (40 * agreeing) / qualifiers.length;
      const kind = isMember === (object !== undefined) ? 20 : 0;
      const owned = isMember ? Math.max(SearchNames.#likeness(object ?? "", owner), context.has(owner) ? 0.8 : 0) : 0;
      const isConstructor = owner === scopes[scopes.length - 1];
      return { id, isMember, isOwned: owned > 0, fit: qualified + kind + (isConstructor ? 0 : 15 * owned) - 2 * scopes.length };
    });
  }

  /**
   * The entries that a query names. `rank` is 0 for the name that it is mainly about.
   * @param {string} query
   */
  find(query) {
    const all = SearchNames.#mentionsIn(query);
    const context = new Set(all.flatMap(({ scopes }) => scopes.map((scope) => scope.toLowerCase())));
    /**
     * Whether only members have a name, and nothing in the query says of what.
     * @param {{mention: Mention, entries: {isMember: boolean, isOwned: boolean}[]}} name
     */
    const isStray = ({ mention, entries }) =>
      mention.object === undefined && mention.scopes.length === 1 && entries.every(({ isMember, isOwned }) => isMember && !isOwned);
    const named = all
      .filter(({ isCode }) => isCode || /^\w+$/.test(query))
      .map((mention) => ({ mention, entries: this.#candidates(mention, context) }))
      .filter(({ entries }) => entries.length > 0)
      .sort((a, b) => a.mention.depth - b.mention.depth || Number(isStray(a)) - Number(isStray(b)));

    // Many classes have a `get_info`, so a class as its argument says more than it does.
    const argument = named.findIndex(
      ({ mention, entries }) => mention.isSoleArgument && mention.scopes.length > 1 && entries.some(({ isMember }) => !isMember),
    );
    const caller = named.find(({ mention }) => mention === all[all.indexOf(named[argument]?.mention) - 1]);
    if (caller?.mention.depth === 0 && caller.entries.length > 2 && caller.entries.every(({ isMember }) => isMember)) {
      named.unshift(...named.splice(argument, 1));
    }
    return named.flatMap(({ mention, entries }, rank) => entries.map((entry) => ({ ...entry, rank, isCode: mention.isCode })));
  }
}
