// Select text, or type it, and give it one of four levels.

import { isPlain, keyOf } from "./keys.js";
import { element, toast } from "./page.js";

const MAX_WORDS = 8; // a longer selection is someone copying, or keeping their place
const GAP = 8;

/** The selection in that part of the page, widened to whole words, since only those can match. */
function selected(area) {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
  const range = selection.getRangeAt(0).cloneRange();
  const { startContainer, startOffset, endContainer, endOffset } = range;
  if (!area?.contains(range.commonAncestorContainer)) return null;
  const letter = "[\\p{sc=Latin}\\p{sc=Greek}\\p{sc=Cyrillic}\\p{M}\\d]";
  const lettersAt = (pattern, text = "") => text.match(new RegExp(pattern, "u"))?.[0] ?? "";
  let text = range.toString();
  if (lettersAt(`^${letter}`, text)) text = lettersAt(`${letter}+$`, startContainer.data?.slice(0, startOffset)) + text;
  if (lettersAt(`${letter}$`, text)) text += lettersAt(`^${letter}+`, endContainer.data?.slice(endOffset));
  text = text.replace(/\s+/g, " ").replace(/^[\s.,;:]+|[\s.,;:]+$/g, "");
  const fits = text && text.length <= element("term").maxLength && text.split(" ").length <= MAX_WORDS;
  return fits ? { text, box: range.getBoundingClientRect() } : null;
}

export function termPicker(sync) {
  const [picker, input] = ["term-picker", "term"].map(element);
  const levels = [...picker.querySelectorAll("[name=level]")];
  let dragging = false;

  function open({ text, box } = { text: "" }) {
    input.value = text;
    picker.hidden = false;
    picker.toggleAttribute("data-by-selection", Boolean(box));
    if (!box) return;
    const fitsBelow = box.bottom + picker.offsetHeight + GAP < element("bar").getBoundingClientRect().top;
    const top = fitsBelow ? box.bottom + GAP : box.top - GAP - picker.offsetHeight;
    const left = Math.min(box.left, innerWidth - picker.offsetWidth - 3 * GAP);
    picker.style.setProperty("--top", `${scrollY + top}px`);
    picker.style.setProperty("--left", `${Math.max(GAP, left)}px`);
  }

  function close() {
    if (picker.contains(document.activeElement)) document.activeElement.blur();
    picker.hidden = true;
  }

  function followSelection() {
    if (dragging || picker.contains(document.activeElement)) return;
    const selection = selected(element("citation"));
    if (selection) open(selection);
    else close();
  }

  document.addEventListener("selectionchange", followSelection);
  document.addEventListener("mousedown", (event) => {
    dragging = !picker.contains(event.target);
    if (dragging) close();
    else if (event.target !== input) event.preventDefault(); // keeps the selection
  });
  document.addEventListener("mouseup", () => {
    if (!dragging) return;
    dragging = false;
    followSelection();
  });

  function dismiss() {
    close();
    getSelection().removeAllRanges();
  }

  document.addEventListener("keydown", (event) => {
    if (picker.hidden || event.defaultPrevented) return;
    // While the picker shows, a digit is never an exclusion reason. A selection leaves the focus outside it.
    const isDigit = isPlain(event) && /^\d$/.test(keyOf(event)) && !event.target.closest("input, textarea, dialog");
    if (event.key !== "Escape" && !isDigit) return;
    event.preventDefault();
    if (!isDigit) dismiss();
    else if (!event.repeat) levels[keyOf(event) - 1]?.click();
  });
  element("term-cancel").addEventListener("click", dismiss);

  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !isPlain(event)) return;
    event.preventDefault();
    levels[0].focus();
  });

  picker.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim();
    dismiss();
    sync.make({ action: "term", text, level: Number(event.submitter.value) });
  });

  sync.onSaved = ({ action, text, level }) => {
    if (action !== "term") return;
    toast(`“${text}” is labelled ${picker.querySelector(`[data-level="${level}"]`).textContent.toLowerCase()}.`);
  };

  function term() {
    // A selection in a PDF is a passage, unless this is asked for.
    const selection = selected(element("citation")) ?? selected(element("pdfs"));
    open(selection ?? undefined);
    (selection ? levels[0] : input).focus();
  }

  return { draw: (card, isNew) => isNew && !picker.contains(document.activeElement) && close(), commands: { term } };
}
