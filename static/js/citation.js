// Notes that save by themselves, one at a time and in order.

import "./tag-field.js";
import { send } from "./http.js";

const PAUSE_MS = 500;
const RETRY_MS = 3000;

const state = document.getElementById("notes-state");
const unsaved = new Set();
let timer;
let saving = Promise.resolve();

async function saveAll() {
  try {
    while (unsaved.size) {
      const [note] = unsaved;
      const text = note.value;
      await send("PUT", note.dataset.savesTo, { text });
      if (note.value === text) unsaved.delete(note);
    }
    state.textContent = "Saved.";
  } catch (error) {
    state.textContent = `Not saved yet. ${error.message}`;
    timer = setTimeout(save, RETRY_MS);
  }
}

function save() {
  clearTimeout(timer);
  saving = saving.then(saveAll);
  return saving;
}

for (const note of document.querySelectorAll("[data-saves-to]")) {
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
  if (!unsaved.size) setTimeout(() => event.target.requestSubmit(event.submitter));
});

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
