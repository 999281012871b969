// Gives each listing a button that copies it.
(() => {
  "use strict";

  const prompt = "$ ";

  /**
   * What is worth pasting. Of a shell session that is the commands, without prompts and output.
   * @param {Element} listing
   */
  function textToCopy(listing) {
    const plain = /** @type {Element} */ (listing.cloneNode(true));
    for (const callout of plain.querySelectorAll(".conum")) callout.remove();
    const lines = (plain.textContent ?? "").split("\n");
    if (!lines[0].startsWith(prompt)) return lines.join("\n");

    const commands = [...listing.querySelectorAll("kbd")].map((command) => command.textContent);
    if (commands.length > 0) return commands.join("\n");
    let continued = false;
    for (const line of lines) {
      if (!continued && !line.startsWith(prompt)) continue;
      commands.push(continued ? line : line.slice(prompt.length));
      continued = line.endsWith("\\");
    }
    return commands.join("\n");
  }

  /** @param {Element} listing */
  function addButton(listing) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "copy", textContent: "Copy" });
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", async () => {
      button.textContent = await navigator.clipboard.writeText(textToCopy(listing)).then(
        () => "Copied",
        () => "Not copied",
      );
      setTimeout(() => (button.textContent = "Copy"), 1500);
    });
    const frame = Object.assign(document.createElement("div"), { className: "copyable" });
    listing.replaceWith(frame);
    frame.append(listing, button);
  }

  // A page that came over plain HTTP has no clipboard.
  if (!navigator.clipboard) return;
  for (const listing of document.querySelectorAll(".listingblock pre, .transcript pre, pre:not(.numbered):has(> code)")) {
    addButton(listing);
  }
})();
