// Keeps a crawl's progress current without reloading, which would lose what is being typed in the search box.
const timer = setInterval(async () => {
  const response = await fetch(location.href).catch(() => null);
  if (!response) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (page.querySelector("[data-crawling]")) {
    document.querySelector("main").replaceWith(page.querySelector("main"));
  } else {
    clearInterval(timer);
    location.replace(location.href);
  }
}, 3000);
