// The reader's own settings, kept in this browser.

import { element } from "./page.js";
import * as storage from "./storage.js";

const form = element("display-form");
const switches = [...form.querySelectorAll("[type=checkbox]")];

export const shortcutsAreOn = () => form.elements.shortcuts.checked;

function apply() {
  const { dataset } = document.body;
  dataset.size = form.elements.size.value;
  for (const { name, checked } of switches) dataset[name] = checked;
}

function load() {
  const chosen = storage.read("display") ?? {};
  if (chosen.size) form.elements.size.value = chosen.size;
  for (const box of switches) box.checked = chosen[box.name] ?? box.defaultChecked;
  form.elements.theme.value = document.documentElement.dataset.theme ?? "";
  apply();
}

function setTheme(theme) {
  try {
    if (theme) localStorage.setItem("theme", theme);
    else localStorage.removeItem("theme");
  } catch {
    // Storage is blocked, so the theme follows the system.
  }
  document.dispatchEvent(new Event("themechange"));
}

form.addEventListener("change", () => {
  const on = Object.fromEntries(switches.map(({ name, checked }) => [name, checked]));
  storage.write("display", { size: form.elements.size.value, ...on });
  setTheme(form.elements.theme.value);
  apply();
});

storage.watch("display", load);
load();
