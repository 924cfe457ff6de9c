// A citation's page: a reason that is chosen for an exclusion, and notes that save by themselves.

import "./tag-field.js";
import { showClash } from "./forms/clash.js";
import { isEdited, namesOf } from "./forms/fields.js";
import { send } from "./http.js";

const PAUSE_MS = 500;
const RETRY_MS = 3000;

for (const offer of document.querySelectorAll("[data-unsaved-grounds]")) {
  const button = offer.querySelector("button");
  const { form } = button;
  // Arrow keys choose every reason on their way, so only a pointer's choice is saved at once.
  let byPointer = false;
  form.addEventListener("pointerdown", () => (byPointer = true));
  form.addEventListener("keydown", () => (byPointer = false));
  form.addEventListener("input", () => (offer.hidden = !namesOf(form).some((name) => isEdited(form, name))));
  form.elements.reason?.addEventListener("change", ({ isTrusted }) => {
    if (isTrusted && byPointer && button.value === "irrelevant") form.requestSubmit(button);
  });
}

const state = document.getElementById("notes-state");
const { savesTo, seat, citation } = document.getElementById("notes")?.dataset ?? {};
const stored = new Map(); // each note's text on the server, as far as this page knows
const unsaved = new Set();
const clashing = new Set();
let unanswered = null; // it may have been saved, so it goes again before any later text
let timer;
let saving = Promise.resolve();

function offerChoice(note, theirs) {
  const notice = showClash(note, theirs);
  const takeTheirs = notice.querySelector("button");
  const keepMine = Object.assign(takeTheirs.cloneNode(), { textContent: "Keep mine" });
  takeTheirs.parentNode.replaceChildren(keepMine, takeTheirs);
  clashing.add(note);
  notice.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    if (target === takeTheirs) note.value = theirs;
    stored.set(note, theirs);
    clashing.delete(note);
    notice.remove();
    save();
  });
}

async function saveAll() {
  for (let note; (note = unanswered?.note ?? [...unsaved].find((each) => !clashing.has(each))); ) {
    const { text } = (unanswered ??= { note, text: note.value });
    try {
      await send("POST", savesTo, { action: "note", seat, citation, kind: note.dataset.note, text, seen: stored.get(note) });
      stored.set(note, text);
      if (note.value === text) unsaved.delete(note);
    } catch (error) {
      if (error.status !== 409) {
        if (error.status === 400) unanswered = null;
        state.textContent = `Not saved yet. ${error.message}`;
        timer = setTimeout(save, RETRY_MS);
        return;
      }
      offerChoice(note, error.answer.theirs);
    }
    unanswered = null;
  }
  state.textContent = clashing.size ? "Not saved: choose a version." : "Saved.";
}

function save() {
  clearTimeout(timer);
  saving = saving.then(saveAll);
  return saving;
}

for (const note of document.querySelectorAll("[data-note]")) {
  stored.set(note, note.defaultValue);
  note.addEventListener("input", () => {
    unsaved.add(note);
    state.textContent = "Saving…";
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MS);
  });
  note.addEventListener("change", save);
}

// Deciding or tagging loads the page again, so it waits for a note that has just been typed.
document.addEventListener("submit", async (event) => {
  if (!unsaved.size) return;
  event.preventDefault();
  await save();
  if (unsaved.size) [...unsaved][0].focus();
  else setTimeout(() => event.target.requestSubmit(event.submitter));
});

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
