// The filters of the matrix and of a page of text. They are kept in the address, so that a filtered
// view can be linked to.
(() => {
  "use strict";

  /**
   * Fills a form from the address, and calls `apply` now and on each change.
   * @param {HTMLFormElement} form
   * @param {URLSearchParams} given
   * @param {(values: Record<string, string>) => void} apply
   */
  function connect(form, given, apply) {
    const controls = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
    const values = () => Object.fromEntries(controls.map(({ name, value }) => [name, value]));
    for (const control of controls) {
      control.value = given.get(control.name) ?? "";
      control.value ||= ""; // A menu that lacks the given choice would show none.
    }
    form.hidden = false;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", () => {
      const chosen = new URLSearchParams(Object.entries(values()).filter(([, value]) => value)).toString();
      history.replaceState(history.state, "", chosen ? `?${chosen}` : location.pathname);
      apply(values());
    });
    window.addEventListener("hashchange", () => apply(values()));
    apply(values());
  }

  /**
   * @param {Element} cell
   * @param {string} status
   */
  function hasStatus(cell, status) {
    if (status === "not-verified") return !cell.querySelector(".verified");
    return status === "" || cell.querySelector(`.${status}`) !== null;
  }

  /** @param {HTMLFormElement} form */
  function filterMatrix(form) {
    const targets = [...form.querySelectorAll("[name=target] option")].map((option) => option.getAttribute("value"));
    const sections = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".matrix"))].map((section) => ({
      section,
      rows: [...section.querySelectorAll("tbody")]
        .flatMap((body) => [...body.rows])
        .map((row) => ({ row, text: (row.cells[0].textContent ?? "").toLowerCase() })),
    }));

    const given = new URLSearchParams(location.search);
    // Links of earlier releases have this name for "untested" on a target.
    if (given.get("status") === "not-run") given.set("status", "untested");

    connect(form, given, ({ words, status, target, chapter, basis }) => {
      const wanted = words.toLowerCase().split(/\s+/);
      const column = 1 + targets.indexOf(target);
      for (const cell of document.querySelectorAll(".matrix .chosen")) cell.classList.remove("chosen");
      let shown = 0;
      for (const { section, rows } of sections) {
        const before = shown;
        for (const { row, text } of rows) {
          row.hidden =
            !wanted.every((word) => text.includes(word)) ||
            (chapter !== "" && section.dataset.chapter !== chapter) ||
            (basis !== "" && row.dataset.basis !== basis) ||
            !hasStatus(row.cells[column], status);
          if (!row.hidden) shown += 1;
        }
        section.hidden = shown === before;
        if (target) for (const row of section.querySelectorAll("tr")) row.cells[column].classList.add("chosen");
      }
      /** @type {Element} */ (form.querySelector("[role=status]")).textContent = `Clauses shown: ${shown}`;
    });
  }

  /**
   * Shows the clauses of one basis. A clause that a link leads to stays.
   * @param {HTMLFormElement} form
   */
  function filterClauses(form) {
    connect(form, new URLSearchParams(location.search), ({ basis }) => {
      for (const rule of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".rule"))) {
        rule.hidden = basis !== "" && rule.dataset.basis !== basis && `#${rule.id}` !== location.hash;
      }
    });
  }

  for (const form of document.forms) {
    if (form.matches(".filters")) filterMatrix(form);
    if (form.matches(".basis-filter")) filterClauses(form);
  }
})();
