// Reloads the page when `clausetrace preview` has written the site again. The time of the last
// writing arrives by a script element, since a page that was opened from file:// cannot fetch.
(() => {
  "use strict";

  /** @type {string | undefined} */
  let known;

  /** @param {string} stamp */
  function clausetraceStamp(stamp) {
    if (stamp !== (known ??= stamp)) location.reload();
  }

  function poll() {
    const script = document.createElement("script");
    script.src = `${document.body.dataset.root}assets/stamp.js?${Date.now()}`;
    for (const event of ["load", "error"]) {
      script.addEventListener(event, () => {
        script.remove();
        setTimeout(poll, 300);
      });
    }
    document.head.append(script);
  }

  Object.assign(window, { clausetraceStamp });
  poll();
})();
