// The search box, a combobox. Its index arrives by a script element on first use, since a page that
// was opened from file:// cannot fetch.
/* global SearchIndex */
(() => {
  "use strict";

  const mostHits = 30;
  /** @type {Record<string, string>} */
  const labels = { api: "API", upstream: "standard" };

  const root = document.body.dataset.root ?? "./";
  const form = /** @type {HTMLFormElement} */ (document.querySelector(".search"));
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const [popup, status, list] = [".hits", "[role=status]", "[role=listbox]"].map(
    (selector) => /** @type {HTMLElement} */ (form.querySelector(selector)),
  );

  /** @type {Promise<SearchIndex> | undefined} */
  let index;
  let active = 0;

  function loadIndex() {
    return (index ??= new Promise((resolve, reject) => {
      Object.assign(window, { clausetraceIndex: (/** @type {SearchRow[]} */ rows) => resolve(new SearchIndex(rows)) });
      const script = Object.assign(document.createElement("script"), { src: `${root}assets/search-index.js` });
      script.addEventListener("error", () => {
        index = undefined;
        reject(new Error("The search index could not be loaded."));
      });
      document.head.append(script);
    }));
  }

  /**
   * @param {string} tag
   * @param {string} className
   * @param {(Node | string)[]} children
   */
  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  /** @param {string[]} pieces */
  const marked = (pieces) => pieces.map((piece, at) => (at % 2 ? element("mark", "", piece) : piece));

  /**
   * @param {SearchHit} hit
   * @param {number} position
   */
  function renderHit({ kind, path, place, status, name, snippet }, position) {
    const option = element(
      "a",
      `hit hit-${kind}`,
      element("span", "hit-name", ...marked(name)),
      " ",
      ...(status && status !== "verified" ? [element("span", `badge ${status}`, status), " "] : []),
      element("span", "hit-place", [labels[kind] ?? kind, place].filter(Boolean).join(" · ")),
      element("p", "", ...marked(snippet)),
    );
    option.setAttribute("role", "option");
    return Object.assign(option, { id: `search-hit-${position}`, href: root + path, tabIndex: -1 });
  }

  /** @param {number} position wraps around */
  function activate(position) {
    const options = [...list.children];
    active = (position + options.length) % options.length;
    for (const option of options) option.setAttribute("aria-selected", String(option === options[active]));
    if (!options[active]) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", options[active].id);
    list.scrollTop = Math.min(
      Math.max(list.scrollTop, offsetOf(options[active]) + options[active].clientHeight - list.clientHeight),
      offsetOf(options[active]),
    );
  }

  /** @param {Element} option */
  const offsetOf = (option) => /** @type {HTMLElement} */ (option).offsetTop;

  /** @param {boolean} open */
  function show(open) {
    popup.hidden = !open;
    input.setAttribute("aria-expanded", String(open));
    if (!open) input.removeAttribute("aria-activedescendant");
  }

  /** @param {ReturnType<SearchIndex["search"]>} found */
  function summarise({ total, corrected }) {
    if (total === 0) return "No match.";
    const count = total > mostHits ? `The first ${mostHits} of ${total} matches` : total === 1 ? "1 match" : `${total} matches`;
    return corrected ? `${count} for “${corrected}”` : count;
  }

  async function update() {
    show(input.value.trim() !== "");
    if (list.children.length === 0) status.textContent = "Searching…";
    try {
      const found = (await loadIndex()).search(input.value, mostHits);
      status.textContent = summarise(found);
      list.replaceChildren(...found.hits.map(renderHit));
      if (!popup.hidden) activate(0);
    } catch (error) {
      status.textContent = /** @type {Error} */ (error).message;
    }
  }

  let updated = Promise.resolve();
  for (const event of ["focus", "input"]) input.addEventListener(event, () => (updated = update()));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await updated;
    /** @type {HTMLElement | undefined} */ (list.children[active])?.click();
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && popup.hidden) updated = update();
    else if (step) activate(active + step);
    else if (event.key === "Escape" && !popup.hidden) show(false);
    else if (event.key === "Escape") input.value = "";
    else return;
    event.preventDefault();
  });
  // The focus stays in the box, so that the list is still there when the click ends.
  popup.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", (event) => {
    if (!event.ctrlKey && !event.metaKey) input.blur();
  });
  input.addEventListener("blur", () => show(false));
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
    if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
  form.hidden = false;
})();
