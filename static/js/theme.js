// Applies the chosen theme. Not a module, so that it runs before the first paint.

function applyTheme() {
  let theme = null;
  try {
    theme = localStorage.getItem("theme");
  } catch {
    // Storage is blocked: follow the system.
  }
  if (theme) document.documentElement.dataset.theme = theme;
  else delete document.documentElement.dataset.theme;
}

applyTheme();
document.addEventListener("themechange", applyTheme);
addEventListener("storage", applyTheme);
