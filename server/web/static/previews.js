// The text behind a reference or a defined term, shown on hover or focus. It is fetched only then.
"use strict";
(() => {
  const LINKS = "a.ref, a.term, a.peek";
  const DELAY = 220;
  const fetched = new Map();
  const box = Object.assign(document.createElement("div"), { id: "preview", hidden: true });
  box.setAttribute("role", "tooltip");
  document.querySelector("main").append(box);
  let shownFor = null;
  let timer = 0;
  let isTouch = false;

  function textOf(link) {
    const address = new URL(link.href);
    address.pathname = "/preview";
    if (link.matches(".term")) address.searchParams.set("term", link.textContent);
    if (!fetched.has(address.href)) {
      const answer = fetch(address).then((response) => {
        if (response.status >= 500 || response.status === 401) fetched.delete(address.href);
        return response.status === 401 ? "ページを読み込み直してください。" : response.text();
      });
      fetched.set(address.href, answer.catch(() => {
        fetched.delete(address.href);
        return "サーバーに接続できません。";
      }));
    }
    return fetched.get(address.href);
  }

  async function show(link) {
    hide();
    shownFor = link;
    const html = await textOf(link);
    if (shownFor !== link) return;
    box.innerHTML = html; // our own server's, escaped there
    box.dispatchEvent(new Event("previewed", { bubbles: true }));
    box.hidden = false;
    link.setAttribute("aria-describedby", box.id);
    placeBeside(link.getBoundingClientRect());
    const term = box.querySelector("mark");
    const hiddenBy = term ? term.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom : 0;
    box.scrollTop = term && hiddenBy > -40 ? hiddenBy + box.clientHeight / 2 : 0;
  }

  function placeBeside(link) {
    const below = innerHeight - link.bottom;
    const isBelow = below > 320 || below > link.top;
    box.style.maxHeight = `${Math.min(440, (isBelow ? below : link.top) - 16)}px`;
    const left = Math.min(link.left, document.documentElement.clientWidth - box.offsetWidth - 8);
    box.style.left = `${scrollX + Math.max(8, left)}px`;
    box.style.top = `${scrollY + (isBelow ? link.bottom + 6 : link.top - box.offsetHeight - 6)}px`;
  }

  function hide() {
    clearTimeout(timer);
    shownFor?.removeAttribute("aria-describedby");
    shownFor = null;
    box.hidden = true;
  }

  function attend(target) {
    clearTimeout(timer);
    const link = target.closest(LINKS);
    if (box.contains(target) || (link && link === shownFor)) return;
    timer = setTimeout(link ? () => show(link) : hide, DELAY);
  }

  document.addEventListener("pointerover", (event) => {
    isTouch = event.pointerType === "touch";
    if (!isTouch) attend(event.target);
  });
  document.addEventListener("focusin", (event) => isTouch || attend(event.target));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") hide();
    const step = { ArrowDown: 60, ArrowUp: -60 }[event.key];
    if (step && shownFor === event.target && box.scrollHeight > box.clientHeight) {
      event.preventDefault();
      box.scrollTop += step;
    }
  });
  // A finger cannot hover, so in a text the first tap previews and the second follows.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a.ref, a.term");
    if (isTouch && link && link !== shownFor) {
      event.preventDefault();
      show(link);
    } else if (!box.contains(event.target)) hide();
  });
})();
