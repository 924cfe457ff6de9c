// The keys of Conflicts and Duplicates. A control names its own in aria-keyshortcuts.

import { isPlain, keyOf } from "./screen/keys.js";
import * as storage from "./screen/storage.js";

// A double tap must not decide the citation that has only just appeared.
const SETTLING_MS = 300;

const reason = document.querySelector("select[name=reason]");
const note = document.querySelector("textarea[name=note]");
const controls = new Map(
  [...document.querySelectorAll("main [aria-keyshortcuts]")].flatMap((control) =>
    control.getAttribute("aria-keyshortcuts").toLowerCase().split(" ").map((key) => [key, control]),
  ),
);

// One setting, which the screening page shares.
const areOn = () => storage.read("display")?.shortcuts ?? true;
const box = document.getElementById("shortcuts");
if (box) box.checked = areOn();
box?.addEventListener("change", () => {
  storage.write("display", { ...storage.read("display"), shortcuts: box.checked });
});

function press(event) {
  if (event.repeat || !isPlain(event)) return;
  const key = keyOf(event).toLowerCase();
  if (key.length === 1 && !areOn()) return;
  if (event.target.closest("input:not(#shortcuts), textarea, select")) {
    if (key === "escape") event.target.blur();
  } else if (key === "n" && note) {
    event.preventDefault();
    note.focus();
  } else if (/^\d$/.test(key) && reason?.options[key]) {
    reason.selectedIndex = Number(key);
  } else {
    controls.get(key)?.click();
  }
}

setTimeout(() => {
  document.addEventListener("keydown", press);
  document.body.dataset.keys = "ready";
}, SETTLING_MS);
