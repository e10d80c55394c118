// Dropping files, showing that a check is under way, and keeping the report's two sides together.
"use strict";
(() => {
  function setUpForm(form) {
    const zone = form.querySelector(".drop");
    const button = form.querySelector("button");
    const progress = Object.assign(document.createElement("span"), { hidden: true });
    progress.setAttribute("role", "status");
    progress.append(document.createElement("progress"), " 確認しています…");
    button.after(progress);
    const hasFiles = (event) => event.dataTransfer.types.includes("Files");
    // Anywhere on the page, or a near miss would open the file in the browser.
    document.addEventListener("dragover", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      zone.classList.add("over");
    });
    document.addEventListener("dragleave", () => zone.classList.remove("over"));
    document.addEventListener("drop", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      zone.classList.remove("over");
      form.elements.file.files = event.dataTransfer.files;
      form.requestSubmit();
    });
    const setBusy = (isBusy) => {
      progress.hidden = !isBusy;
      button.disabled = isBusy;
    };
    form.addEventListener("submit", () => setBusy(true));
    addEventListener("pageshow", () => setBusy(false));
  }

  function bringIntoView(element, offset) {
    const pane = element.closest(".panes > section");
    pane.scrollTop += element.getBoundingClientRect().top - pane.getBoundingClientRect().top - offset;
  }

  function select(card, cited) {
    document.querySelectorAll(".current").forEach((each) => each.classList.remove("current"));
    card.classList.add("current");
    if (card.matches("details")) card.open = true;
    bringIntoView(card, 4);
    if (!cited) return;
    cited.classList.add("current");
    bringIntoView(cited, 140);
  }

  function setUpReport(panes) {
    const citedBy = (card) => document.querySelector(card.querySelector(".place").hash)?.closest(".cited");
    panes.addEventListener("click", (event) => {
      const link = event.target.closest('a[href^="#card"]');
      if (!link) return;
      const card = document.querySelector(link.hash);
      select(card, link.matches(".cited") ? null : citedBy(card));
      if (link.matches(".cited")) link.classList.add("current");
      if (getComputedStyle(card.closest("section")).overflowY !== "auto") return; // one column: the page scrolls
      event.preventDefault();
      card.querySelector(link.rel ? `[rel="${link.rel}"], .place` : ".place").focus({ preventScroll: true });
    });
  }

  const form = document.querySelector("form.upload");
  const panes = document.querySelector(".panes");
  if (form) setUpForm(form);
  if (panes) setUpReport(panes);
  document.querySelector("[data-print]")?.addEventListener("click", () => print());
})();
