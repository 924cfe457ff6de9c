// Behaviour that every page has.

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

// A form or its button with data-confirm asks that question first.
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// An element with an id and data-refresh is fetched again until the server stops asking for that.
const REFRESH_MS = 700;

async function refresh() {
  const waiting = document.querySelectorAll("[data-refresh]");
  if (!waiting.length) return;
  try {
    const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    for (const element of waiting) {
      const fresh = page.getElementById(element.id);
      if (fresh && !fresh.isEqualNode(element)) element.replaceWith(fresh);
    }
  } catch {
    // The server may be restarting; the next round tries again.
  }
  setTimeout(refresh, REFRESH_MS);
}

setTimeout(refresh, REFRESH_MS);
