// Folding 括弧書き, numerals as figures, and copying.
"use strict";
(() => {
  const text = document.querySelector("#text");
  const toast = Object.assign(document.createElement("p"), { id: "toast" });
  toast.setAttribute("role", "status");
  document.querySelector("main").append(toast);
  let toastTimer = 0;
  let copying = null;

  function fold(bracket, isFolded) {
    bracket.classList.toggle("folded", isFolded);
    bracket.firstElementChild.setAttribute("aria-expanded", !isFolded);
  }

  function showFigures(root, asFigures) {
    for (const numeral of root.querySelectorAll(asFigures ? "[data-figure]" : "[data-official]")) {
      numeral.dataset.official ??= numeral.textContent;
      numeral.textContent = asFigures ? numeral.dataset.figure : numeral.dataset.official;
    }
  }

  // The line being read stays where it is, however much the text above it shrinks.
  function inPlace(change) {
    const unit = [...text.querySelectorAll(".unit")].find((each) => each.getBoundingClientRect().bottom > 80);
    const before = unit?.getBoundingClientRect().top;
    change();
    if (before < 80) scrollBy(0, unit.getBoundingClientRect().top - Math.max(before, 120 - unit.offsetHeight));
  }

  function setUpText() {
    const brackets = text.querySelectorAll(".bracket");
    for (const bracket of brackets) {
      const handle = Object.assign(bracket.firstElementChild, { tabIndex: 0, title: "括弧書きをたたむ・開く" });
      handle.setAttribute("role", "button");
      handle.setAttribute("aria-label", "括弧書き");
      fold(bracket, false);
    }
    text.addEventListener("click", (event) => {
      const bracket = event.target.closest(".bracket");
      const isFolded = bracket?.matches(".folded");
      if (isFolded || event.target.matches(".handle")) fold(bracket, !isFolded);
    });
    text.addEventListener("keydown", (event) => {
      if (event.target.matches(".handle") && ["Enter", " "].includes(event.key)) {
        event.preventDefault();
        event.target.click();
      }
    });
    const foldAll = document.querySelector("#fold");
    const figures = document.querySelector("#figures");
    const applyFolding = () => brackets.forEach((each) => fold(each, foldAll.checked));
    foldAll.addEventListener("change", () => inPlace(applyFolding));
    figures.addEventListener("change", () => {
      inPlace(() => showFigures(text, figures.checked));
      localStorage.setItem("figures", figures.checked);
    });
    document.addEventListener("previewed", (event) => showFigures(event.target, figures.checked));
    addEventListener("pageshow", () => foldAll.checked && applyFolding());
    // Folding hides words, and so is never carried to the next page; figures are.
    figures.checked = localStorage.getItem("figures") === "true";
    showFigures(text, figures.checked);
  }

  function officialText(range) {
    const wide = range.cloneRange();
    const [first, last] = [range.startContainer, range.endContainer].map((node) =>
      node.parentElement.closest("[data-official]"),
    );
    if (first) wide.setStartBefore(first);
    if (last) wide.setEndAfter(last);
    const copy = document.createElement("div");
    copy.append(wide.cloneContents());
    showFigures(copy, false);
    copy.querySelectorAll("rt, del, .copy, .own, .implied").forEach((each) => each.remove());
    for (const parent of [copy, ...copy.querySelectorAll("div, table, tbody, tr")]) {
      for (const node of [...parent.childNodes]) if (node.nodeValue?.trim() === "" && node.nodeValue.includes("\n")) node.remove();
    }
    copy.querySelectorAll(".number").forEach((each) => each.append("　"));
    copy.querySelectorAll(":is(td, th):not(:last-child)").forEach((each) => each.append("\t"));
    copy.querySelectorAll(".unit, .caption, tr, h1").forEach((each) => each.append("\n"));
    return copy.textContent.replace(/\n+$/, "");
  }

  document.addEventListener("copy", (event) => {
    const selection = getSelection();
    const range = selection.isCollapsed ? null : selection.getRangeAt(0);
    const isOurs = range && [...document.querySelectorAll(".law:not(.sides)")].some((each) => range.intersectsNode(each));
    if (copying === null && !isOurs) return;
    event.clipboardData.setData("text/plain", copying ?? officialText(range));
    event.preventDefault();
  });

  async function copyCitation(citation) {
    if (navigator.clipboard) return navigator.clipboard.writeText(citation);
    copying = citation; // an office's server on plain HTTP has no clipboard API
    document.execCommand("copy");
    copying = null;
  }

  document.addEventListener("click", async (event) => {
    const citation = event.target.closest("[data-copy]")?.dataset.copy;
    if (!citation) return;
    toast.textContent = await copyCitation(citation).then(
      () => `コピーしました：${citation}`,
      () => `コピーできませんでした：${citation}`,
    );
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (toast.textContent = ""), 2500);
  });

  // A page that comes back from the browser's cache keeps what was typed into it.
  addEventListener("pageshow", () => document.querySelectorAll(".choice form").forEach((form) => form.reset()));

  const sibling = document.querySelector(".siblings [aria-current]");
  if (sibling) sibling.closest("nav").scrollTop = sibling.offsetTop - innerHeight / 2;
  const version = document.querySelector(".timeline [aria-current]");
  if (version) version.closest("nav").scrollLeft = version.getBoundingClientRect().left - innerWidth / 2;
  if (text) setUpText();
  // The browser scrolls a long table to the row, but may leave the table's top, with its titles, off the screen.
  const table = document.querySelector(".matched")?.closest(".long");
  if (table && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
    addEventListener("load", () => table.scrollIntoView({ block: "end" }));
  }
})();
