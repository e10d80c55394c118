// Dropping files, showing that a check is under way, and keeping the report's two sides together.
"use strict";
(() => {
  const zone = document.querySelector(".drop");
  const MOST_FILES = Number(zone?.dataset.most);
  const isDocument = (name) =>
    !name.startsWith("~$") && zone.dataset.suffixes.split(" ").some((each) => name.toLowerCase().endsWith(each));

  // A browser cannot send a folder, so it is opened here. Like `houki check`, this takes only its documents.
  async function filesIn(entry) {
    if (entry.isFile) {
      if (!isDocument(entry.name)) return [];
      const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
      return [new File([file], entry.fullPath.slice(1))];
    }
    const reader = entry.createReader();
    const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    const entries = [];
    for (let some = await next(); some.length; some = await next()) {
      entries.push(...some.filter((each) => !each.name.startsWith(".")));
    }
    entries.sort((a, b) => a.name.localeCompare(b.name, "ja", { numeric: true }));
    return (await Promise.all(entries.map(filesIn))).flat();
  }

  async function droppedFiles(transfer) {
    const items = [...transfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()];
    });
    return (await Promise.all(found)).flat();
  }

  function setUpForm(form) {
    const text = form.elements.text;
    // A file takes the place of the text that was checked last, unless that has been edited since.
    let checkedText = form.closest(".again") && text.value;
    const forgetCheckedText = () => {
      if (text && text.value === checkedText) text.value = "";
    };
    const button = form.querySelector("button");
    const progress = Object.assign(document.createElement("span"), { hidden: true });
    progress.setAttribute("role", "status");
    progress.append(document.createElement("progress"), " 確認しています…");
    button.after(progress);
    const complaint = Object.assign(document.createElement("p"), { className: "trouble", hidden: true });
    complaint.setAttribute("role", "alert");
    zone.after(complaint);
    const hasFiles = (event) => event.dataTransfer.types.includes("Files");
    // Anywhere on the page, or a near miss would open the file in the browser.
    document.addEventListener("dragover", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      zone.classList.add("over");
    });
    document.addEventListener("dragleave", () => zone.classList.remove("over"));
    document.addEventListener("drop", async (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      zone.classList.remove("over");
      form.closest("details")?.setAttribute("open", "");
      const files = await droppedFiles(event.dataTransfer).catch(() => []);
      complaint.hidden = files.length > 0 && files.length <= MOST_FILES;
      complaint.textContent = files.length
        ? `ファイルが ${files.length} 個あります。一度に確認できるのは ${MOST_FILES} 個までです。`
        : "確認できる文書がありません。フォルダーを開き、ファイルを選んでください。";
      if (!complaint.hidden) return;
      const chosen = new DataTransfer();
      files.forEach((file) => chosen.items.add(file));
      form.elements.file.files = chosen.files;
      forgetCheckedText();
      form.requestSubmit();
    });
    const setBusy = (isBusy) => {
      progress.hidden = !isBusy;
      button.disabled = isBusy;
    };
    form.addEventListener("submit", () => setBusy(true));
    form.elements.file.addEventListener("change", forgetCheckedText);
    addEventListener("pageshow", (event) => {
      setBusy(false);
      // Back brings the form as it was sent. Its file would be checked again with whatever is added.
      const hasReturned = event.persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
      if (!hasReturned) return;
      setTimeout(() => {
        form.elements.file.value = "";
        checkedText = text?.value;
      });
    });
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
