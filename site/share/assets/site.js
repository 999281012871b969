// Search, the filters and the preview's reloading. Every page reads well without them.
// Data arrives through script elements, since a page opened from file:// cannot fetch.
(() => {
  "use strict";

  /** @typedef {[kind: string, path: string, name: string, text: string]} Entry */

  const root = document.body.dataset.root ?? "./";
  const mostHits = 40;

  /**
   * Loads a script of the site, which hands its data to the global function `callback`.
   * @param {string} path
   * @param {string} callback
   * @returns {Promise<any>}
   */
  function load(path, callback) {
    return new Promise((resolve, reject) => {
      Object.assign(window, { [callback]: resolve });
      const script = Object.assign(document.createElement("script"), { src: root + path });
      script.addEventListener("error", reject);
      for (const event of ["load", "error"]) script.addEventListener(event, () => script.remove());
      document.head.append(script);
    });
  }

  /**
   * @param {ParentNode} parent
   * @param {string} selector
   */
  function find(parent, selector) {
    return /** @type {HTMLInputElement} */ (parent.querySelector(selector));
  }

  /**
   * @param {string} tag
   * @param {object} properties
   * @param {(Node | string)[]} children
   */
  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  /** @param {string} text */
  const wordsOf = (text) => text.toLowerCase().split(/\s+/).filter(Boolean);

  /**
   * The entries that hold every word: first an exact name, then names, then texts.
   * @param {{entry: Entry, name: string, all: string}[]} index
   * @param {string[]} words
   */
  function search(index, words) {
    const phrase = words.join(" ");
    /** @param {string} name */
    const rank = (name) =>
      name === phrase || name.endsWith(`::${phrase}`)
        ? -1
        : words.filter((word) => !name.includes(word)).length;
    return index
      .filter(({ all }) => words.every((word) => all.includes(word)))
      .map(({ entry, name }) => ({ entry, rank: rank(name) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ entry }) => entry);
  }

  /** @param {Entry} entry */
  function renderHit([kind, path, name, text]) {
    const badge = element("span", { className: `badge ${kind}` }, kind);
    return element("li", {}, element("a", { href: root + path }, badge, ` ${name}`, element("p", {}, text)));
  }

  /** @param {HTMLElement} form */
  function enableSearch(form) {
    const input = find(form, "input");
    const hits = find(form, ".hits");
    /** @type {Promise<{entry: Entry, name: string, all: string}[]> | undefined} */
    let index;
    const loadIndex = () =>
      (index ??= load("assets/search-index.js", "clausetraceIndex").then((/** @type {Entry[]} */ entries) =>
        entries.map((entry) => {
          const name = entry[2].toLowerCase();
          return { entry, name, all: `${name} ${entry[3].toLowerCase()}` };
        }),
      ));

    async function update() {
      const entries = await loadIndex();
      const words = wordsOf(input.value);
      const found = words.length ? search(entries, words) : [];
      hits.hidden = words.length === 0;
      find(hits, "[role=status]").textContent =
        found.length > mostHits ? `The first ${mostHits} of ${found.length} matches` : `Matches: ${found.length}`;
      find(hits, "ul").replaceChildren(...found.slice(0, mostHits).map(renderHit));
    }

    form.hidden = false;
    input.addEventListener("focus", update);
    input.addEventListener("input", update);
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      await update();
      hits.querySelector("a")?.click();
    });
    form.addEventListener("keydown", (event) => {
      const stops = [input, ...hits.querySelectorAll("a")];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) {
        event.preventDefault();
        stops[stops.findIndex((stop) => stop === event.target) + step]?.focus();
      } else if (event.key === "Escape") {
        input.value = "";
        input.focus();
        hits.hidden = true;
      }
    });
    document.addEventListener("click", (event) => {
      if (event.target !== input) hits.hidden = true;
    });
    document.addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      input.focus();
    });
  }

  /**
   * The filters are kept in the address, so a filtered view can be linked to.
   * @param {HTMLElement} form
   */
  function enableFilters(form) {
    const controls = ["words", "status", "target", "basis"].map((name) => find(form, `[name=${name}]`));
    const [words, status, , basis] = controls;
    const sections = [...document.querySelectorAll("section")].map((section) => ({
      section,
      rows: [...section.querySelectorAll("tbody")]
        .flatMap((body) => [...body.rows])
        .map((row) => ({ row, text: (row.cells[0].textContent ?? "").toLowerCase() })),
    }));

    function update() {
      const wanted = wordsOf(words.value);
      const column = 1 + Math.max(0, [...form.querySelectorAll("[name=target] option")].findIndex((option) => option.matches(":checked")));
      let shown = 0;
      for (const { section, rows } of sections) {
        const before = shown;
        for (const { row, text } of rows) {
          row.hidden =
            !wanted.every((word) => text.includes(word)) ||
            (basis.value !== "" && row.dataset.basis !== basis.value) ||
            (status.value !== "" && !row.cells[column].firstElementChild?.classList.contains(status.value));
          if (!row.hidden) shown += 1;
        }
        section.hidden = shown === before;
      }
      find(form, "[role=status]").textContent = `Clauses shown: ${shown}`;
    }

    const given = new URLSearchParams(location.search);
    for (const control of controls) control.value = given.get(control.name) ?? "";
    form.hidden = false;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", () => {
      update();
      const chosen = controls.filter(({ value }) => value).map(({ name, value }) => [name, value]);
      history.replaceState(null, "", `?${new URLSearchParams(chosen)}`);
    });
    update();
  }

  /**
   * Shows the clauses of one basis on a page of the text. A clause that a link leads to stays.
   * @param {HTMLElement} form
   */
  function enableBasisFilter(form) {
    const basis = find(form, "select");
    function update() {
      for (const rule of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".rule")))
        rule.hidden = basis.value !== "" && rule.dataset.basis !== basis.value && `#${rule.id}` !== location.hash;
    }

    basis.value = new URLSearchParams(location.search).get("basis") ?? "";
    form.hidden = false;
    form.addEventListener("input", () => {
      history.replaceState(null, "", basis.value ? `?basis=${basis.value}` : location.pathname);
      update();
    });
    window.addEventListener("hashchange", update);
    update();
  }

  /** @param {string} [known] */
  async function reloadOnRebuild(known) {
    const stamp = await load(`assets/stamp.js?${Date.now()}`, "clausetraceStamp").catch(() => known);
    if (known && stamp !== known) location.reload();
    else setTimeout(reloadOnRebuild, 300, stamp);
  }

  enableSearch(find(document, ".search"));
  if (document.querySelector(".filters")) enableFilters(find(document, ".filters"));
  if (document.querySelector(".basis-filter")) enableBasisFilter(find(document, ".basis-filter"));
  if ("live" in document.body.dataset) reloadOnRebuild();
})();
