// Brings a reader back to where they were. Going back, or reloading, opens the same panels and shows
// the same place; a browser does neither once it has dropped the page. A link shows its target even
// if that is folded or filtered away.
(() => {
  "use strict";

  /**
   * Finds an element again: the id of one around it, then the position of each child on the way down.
   * @typedef {[id: string, ...steps: number[]]} Trail
   * @typedef {{toggled: Trail[], landmark: Trail, top: number, focused: boolean}} Place
   */

  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const panels = [...main.querySelectorAll("details")].map((panel) => ({ panel, written: panel.open }));

  /**
   * @param {Element} element one in `main`, which has an id
   * @returns {Trail}
   */
  function trailTo(element) {
    const parent = /** @type {Element} */ (element.parentElement);
    return element.id ? [element.id] : [...trailTo(parent), [...parent.children].indexOf(element)];
  }

  /** @param {Trail} trail */
  function follow([id, ...steps]) {
    /** @type {Element | null | undefined} */
    let element = document.getElementById(id);
    for (const step of steps) element = element?.children[step];
    return element;
  }

  /** The element whose place on the screen is kept: the link just followed, or else one in view. */
  function landmark() {
    /** @param {Element | null} element */
    function isInView(element) {
      if (!element || !main.contains(element)) return false;
      const { top, bottom } = element.getBoundingClientRect();
      return bottom > 0 && top < innerHeight;
    }
    const { left, width } = main.getBoundingClientRect();
    return [document.activeElement, document.elementFromPoint(left + width / 2, innerHeight / 3)].find(isInView) ?? main;
  }

  /** Names the present entry of the history, since one address may be in it twice. */
  function nameEntry() {
    if (!history.state?.visit) history.replaceState({ ...history.state, visit: `place ${Math.random()}` }, "");
    return history.state.visit;
  }

  /** The store, unless the reader has forbidden storage. */
  function storage() {
    try {
      return sessionStorage;
    } catch {
      return undefined;
    }
  }

  function remember() {
    const element = landmark();
    /** @type {Place} */
    const place = {
      toggled: panels.filter(({ panel, written }) => panel.open !== written).map(({ panel }) => trailTo(panel)),
      landmark: trailTo(element),
      top: element.getBoundingClientRect().top,
      focused: element === document.activeElement,
    };
    if (history.state?.visit) storage()?.setItem(history.state.visit, JSON.stringify(place));
  }

  /** @param {Place} place */
  function restore(place) {
    const toggled = new Set(place.toggled.map(follow));
    for (const { panel, written } of panels) if (toggled.has(panel)) panel.open = !written;
    const element = follow(place.landmark);
    if (!(element instanceof HTMLElement)) return;
    if (place.focused) element.focus({ preventScroll: true });

    // The browser scrolls too, until the page has loaded, and lays out long lists only once they
    // are in view. So the place is held for some frames more, unless the reader moves first.
    let frames = 10;
    for (const input of ["wheel", "keydown", "pointerdown"]) addEventListener(input, () => (frames = 0), { once: true, passive: true });
    const hold = () => {
      if (frames === 0) return;
      scrollBy({ top: element.getBoundingClientRect().top - place.top, behavior: "instant" });
      if (document.readyState === "complete") frames -= 1;
      requestAnimationFrame(hold);
    };
    hold();
  }

  function revealTarget() {
    const target = main.querySelector(":target") ?? document.getElementById(location.hash.slice(1));
    let wasHidden = false;
    for (let part = target; part instanceof HTMLElement && part !== main; part = part.parentElement) {
      const isFolded = part instanceof HTMLDetailsElement && !part.open && part !== target;
      wasHidden ||= isFolded || part.hidden;
      if (isFolded) part.setAttribute("open", "");
      part.hidden = false;
    }
    if (wasHidden) target?.scrollIntoView();
  }

  // The other scripts have applied their filters by then.
  document.addEventListener("DOMContentLoaded", () => {
    const remembered = storage()?.getItem(nameEntry());
    if (remembered) restore(JSON.parse(remembered));
    else revealTarget();
    addEventListener("hashchange", () => {
      nameEntry();
      revealTarget();
    });
  });
  // A filter that writes itself into the address may drop the entry's name.
  for (const change of ["input", "click"]) addEventListener(change, nameEntry);
  addEventListener("pagehide", remember);
})();
