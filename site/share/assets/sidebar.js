// Scrolls a long sidebar to the current page.
(() => {
  "use strict";

  const sidebar = document.querySelector(".sidebar");
  const current = sidebar?.querySelector("[aria-current]");
  if (!sidebar || !(current instanceof HTMLElement)) return;
  if (current.offsetTop + current.offsetHeight > sidebar.clientHeight) {
    sidebar.scrollTop = current.offsetTop - sidebar.clientHeight / 2;
  }
})();
