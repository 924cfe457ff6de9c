// Tags and notes. Each saves by itself, apart from the decision.

import { all, element, make, toast, whenChanged } from "./page.js";

const folded = (name) => name.normalize("NFKC").toLowerCase();

export function annotating(deck, sync) {
  const [panel, tagName, tagIsPrivate] = ["panel", "tag-name", "tag-private"].map(element);
  const notes = all("[data-note]");
  const shown = new Map(); // each note's text before the latest key press
  const halfTyped = new Map(); // by citation, a tag that was typed and not added
  let citation;

  const setTag = (tag, on) => sync.make({ action: "tag", citation, name: tag.name, private: tag.private, on });

  function addTypedTag() {
    const typed = { name: tagName.value.trim().replace(/\s+/g, " "), private: tagIsPrivate.checked };
    element("tag-form").reset();
    if (!typed.name || !citation) return;
    const known = deck.tags.filter(({ name }) => folded(name) === folded(typed.name));
    // The name of one's private tag never becomes a shared tag by a forgotten tick.
    setTag(known.find((tag) => tag.private === typed.private) ?? known.find((tag) => tag.private) ?? typed, true);
  }

  function chip(tag) {
    const remove = make("button", { type: "button", ariaLabel: `Remove the tag ${tag.name}`, onclick: () => setTag(tag, false) }, "×");
    return make("li", { className: "badge" }, make("bdi", {}, tag.name), tag.private ? " (private)" : "", remove);
  }

  const drawTags = whenChanged((tags) => element("tags").replaceChildren(...tags.map(chip)));
  const drawChoices = whenChanged((tags) => element("known-tags").replaceChildren(...tags.map(({ name }) => new Option(name))));

  function showPanel(open) {
    panel.toggleAttribute("data-open", open);
    element("panel-button").ariaExpanded = String(open);
  }

  function focusOn(field) {
    showPanel(true);
    field.focus();
  }

  element("tag-form").addEventListener("submit", (event) => {
    event.preventDefault();
    addTypedTag();
    document.activeElement.blur(); // back to screening
  });
  tagName.addEventListener("keydown", (event) => event.key === "Escape" && element("tag-form").reset());
  for (const note of notes) {
    note.addEventListener("input", () => {
      const seen = shown.get(note);
      shown.set(note, note.value);
      sync.make({ action: "note", citation, kind: note.dataset.note, text: note.value, seen });
    });
  }

  function turnTo(card) {
    const name = citation && tagName.value.trim();
    if (name) toast(`The tag “${name}” was not added. Go back to that citation to finish it.`);
    halfTyped.set(citation, name ? [name, tagIsPrivate.checked] : undefined);
    [tagName.value, tagIsPrivate.checked] = halfTyped.get(card?.id) ?? ["", false];
  }

  function draw(card, isNew) {
    if (isNew) {
      if (document.activeElement.matches("#panel :is(input, textarea)")) document.activeElement.blur();
      turnTo(card);
      showPanel(false);
    }
    citation = card?.id;
    drawTags(card?.tags ?? []);
    drawChoices(deck.tags);
    for (const note of notes) {
      const text = card?.notes[note.dataset.note] ?? "";
      const isBeingWritten = note === document.activeElement && document.hasFocus();
      if (!isBeingWritten && note.value !== text) note.value = text;
      shown.set(note, note.value);
      if (isNew && text) note.closest("details")?.setAttribute("open", "");
    }
  }

  return {
    draw,
    commands: {
      tag: () => focusOn(tagName),
      note: () => focusOn(notes[0]),
      panel: () => showPanel(!panel.hasAttribute("data-open")),
    },
  };
}
