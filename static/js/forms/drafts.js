// Keeps what is typed into any form that posts, for as long as the tab is open, until the server has taken it.
// So it outlasts a refusal, the sending of another form, a reload and a new sign-in.

import { showClash } from "./clash.js";
import { controlsOf, defaultOf, isEdited, namesOf, same, setValue, valueOf, wordingOf } from "./fields.js";

const KEY = "winnow:drafts";
const REFUSAL = "[data-refusal], .errorlist";

const user = document.querySelector("meta[name=winnow-user]")?.content;
const typed = new Map(); // for each form, the names that were filled in, each with the value that it had before
let sent = null;

const allForms = () => [...document.querySelectorAll("form[method=post]")];

function keyOf(form) {
  return [form.getAttribute("action") ?? location.pathname, ...namesOf(form)].join(" ");
}

/** `drafts` holds, under each form's key, `[name, value, before]` for each field. `sent` is one of its keys. */
function read() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY));
    if (kept && (!user || kept.user === user)) return kept;
  } catch {
    // Storage is blocked, so there are none.
  }
  return { user, drafts: {} };
}

function write(kept) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    // Storage is blocked or full.
  }
}

function draftOf(form) {
  const fields = [...(typed.get(form) ?? [])].map(([name, before]) => [name, valueOf(form, name), before]);
  return fields.filter(([, value, before]) => !same(value, before));
}

/** Ticking rows of a list, and choosing what to do with them, is no edit. */
function holdsEdits(form, draft) {
  const counts = form.querySelector("[type=checkbox][value]") ? ":is(input, textarea):not([type=checkbox])" : "*";
  return draft.some(([name]) => controlsOf(form, name)[0]?.matches(counts));
}

function keep() {
  if (!user) return;
  const { drafts } = read();
  for (const form of typed.keys()) {
    const draft = draftOf(form);
    if (form === sent || holdsEdits(form, draft)) drafts[keyOf(form)] = draft;
    else delete drafts[keyOf(form)];
  }
  write({ user, drafts: sent?.matches(".account form") ? {} : drafts, sent: sent && keyOf(sent) });
  typed.delete(sent);
  sent = null;
}

function discard(form) {
  for (const name of namesOf(form)) if (isEdited(form, name)) setValue(form, name, defaultOf(form, name));
  typed.set(form, new Map());
  for (const notice of form.querySelectorAll(".unsaved, .clash")) notice.remove();
}

function restore(form, draft) {
  const missing = draft.filter(([name, value]) => !same(valueOf(form, name), value));
  for (const [name, value, before] of missing) {
    const [theirs, [control]] = [defaultOf(form, name), controlsOf(form, name)];
    setValue(form, name, value);
    control.closest("details")?.setAttribute("open", "");
    if (same(theirs, before)) continue;
    typed.get(form).set(name, before); // so that theirs stays in view until one is chosen
    const notice = showClash(control, wordingOf(form, name, theirs));
    notice.querySelector("button").onclick = () => {
      setValue(form, name, theirs);
      typed.get(form).set(name, theirs);
      notice.remove();
    };
  }
  // A form that the server sent back holds what was typed as if it were stored.
  if (form.querySelector(REFUSAL)) typed.set(form, new Map(draft.map(([name, , before]) => [name, before])));
  else if (!missing.length) typed.set(form, new Map());
  else if (holdsEdits(form, missing)) markUnsaved(form);
}

function markUnsaved(form) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "quiet small", textContent: "Discard" });
  button.onclick = () => discard(form);
  const notice = Object.assign(document.createElement("p"), { className: "unsaved", role: "status" });
  notice.append("What you entered here is not saved yet. ", button);
  form.append(notice);
}

/** For a form that has gone, with the thing that it was about. */
function quote(draft, notice) {
  for (const [, [text]] of draft.filter(([, value]) => /\p{L}/u.test(value[0] ?? "") && !same(value, ["on"]))) {
    const quoted = Object.assign(document.createElement("blockquote"), { className: "prose", dir: "auto", textContent: text });
    notice.append(Object.assign(document.createElement("p"), { className: "entered", textContent: "You had entered:" }), quoted);
  }
}

function begin() {
  const kept = read();
  const refusal = document.querySelector(REFUSAL);
  const wentBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward"; // from a failed request
  if (user && !refusal && !wentBack) delete kept.drafts[kept.sent];
  write({ ...kept, sent: null });
  if (!user) return;
  for (const form of allForms()) if (kept.drafts[keyOf(form)]) restore(form, kept.drafts[keyOf(form)]);
  if (refusal && !allForms().some((form) => keyOf(form) === kept.sent)) quote(kept.drafts[kept.sent] ?? [], refusal);
}

function noteChanges({ target: { form } }) {
  if (form?.method !== "post") return;
  const names = typed.get(form) ?? new Map();
  for (const name of namesOf(form)) if (!names.has(name)) names.set(name, defaultOf(form, name));
  typed.set(form, names);
}

document.addEventListener("input", noteChanges);
// On the window, so that it comes after any other listener that may cancel.
addEventListener("submit", (event) => event.defaultPrevented || (sent = event.target));
// A link that looks like one of a form's buttons cancels it.
document.addEventListener("click", ({ target }) => target.matches("form a.button.quiet") && discard(target.closest("form")));
addEventListener("pagehide", keep);
// After the page's own scripts, which react to the fields.
addEventListener("DOMContentLoaded", begin);
