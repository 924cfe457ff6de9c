// The keys of the conflicts page. A control names its own in aria-keyshortcuts.

// A double tap must not rule on the citation that has only just appeared.
const SETTLING_MS = 300;

const reason = document.querySelector("select[name=reason]");
const note = document.querySelector("textarea[name=note]");
const controls = new Map(
  [...document.querySelectorAll("main [aria-keyshortcuts]")].flatMap((control) =>
    control.getAttribute("aria-keyshortcuts").toLowerCase().split(" ").map((key) => [key, control]),
  ),
);

function press(event) {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (event.target.closest("input, textarea, select")) {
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
