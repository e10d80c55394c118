// Keeps a crawl's progress current without reloading, which would lose what is being typed or copied.
const timer = setInterval(async () => {
  const response = await fetch(location.href).catch(() => null);
  document.getElementById("server-gone").hidden = Boolean(response);
  document.getElementById("crawl").hidden = !response;
  if (!response) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const heading = (each) => each.querySelector("h1")?.textContent;
  if (page.querySelector("[data-crawling]") && heading(page) === heading(document)) {
    for (const id of ["crawl", "held"]) {
      const [shown, fresh] = [document.getElementById(id), page.getElementById(id)];
      if (shown && !shown.isEqualNode(fresh)) shown.replaceWith(fresh);
    }
  } else {
    clearInterval(timer);
    location.replace(location.pathname + location.search); // with a #fragment it would only scroll
  }
}, 3000);
