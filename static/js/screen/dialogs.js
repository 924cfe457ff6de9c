// The dialogs: a maybe with a note, an abstract to paste, a duplicate, search, help and the menus.

import { all, element, make, toast } from "./page.js";

const DUPLICATE_CHOICES = 5;

const wordsOf = (title) => new Set(title.toLowerCase().match(/[\p{L}\p{N}]+/gu));

function likeness(one, other) {
  const [these, those] = [wordsOf(one), wordsOf(other)];
  return [...these].filter((word) => those.has(word)).length / (new Set([...these, ...those]).size || 1);
}

export function dialogs(deck, sync, { decide, markDuplicate }) {
  const open = (name) => element(`${name}-dialog`).showModal();

  /** What is typed stays if the dialog is closed by mistake, until the citation changes. */
  function aboutCitation(name, submit, prepare = () => true) {
    element(`${name}-dialog`).addEventListener("submit", ({ target }) => submit(Object.fromEntries(new FormData(target))));
    return () => deck.current && prepare(deck.current) && open(name);
  }

  function pasteAbstract({ text }) {
    sync.make({ action: "abstract", citation: deck.current.id, text, seen: "" });
    toast("The abstract will show as soon as it is saved.");
  }

  function lacksAbstract(card) {
    if (card.has_abstract) toast("This citation has an abstract already.");
    return !card.has_abstract;
  }

  function offerOriginals(card) {
    const likeliest = [...deck.cards.values()]
      .filter((other) => other !== card && other.putBy !== "duplicate")
      .map((other) => [likeness(card.title, other.title), other])
      .sort(([one], [other]) => other - one)
      .slice(0, DUPLICATE_CHOICES);
    const choices = likeliest.map(([, { id, title }], place) => {
      const radio = make("input", { type: "radio", name: "of", value: id, required: true, autofocus: !place });
      return make("div", {}, make("label", {}, radio, title));
    });
    element("originals").replaceChildren(...choices);
    element("citation-link").href = element("citation-link").dataset.pattern.replace(/0\/$/, `${card.id}/`);
    return true;
  }

  for (const dialog of all("dialog")) {
    dialog.addEventListener("click", (event) => event.target.closest("[data-close]") && dialog.close());
    dialog.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("textarea")) return;
      event.preventDefault();
      event.target.form.requestSubmit();
    });
  }

  function draw(card, isNew) {
    for (const dialog of isNew ? all("dialog[data-about-citation]") : []) {
      dialog.close();
      dialog.querySelector("form")?.reset();
    }
    element("ask-note").defaultValue = card?.vote?.label === "maybe" ? card.vote.note : "";
  }

  return {
    draw,
    commands: {
      ask: aboutCitation("ask", ({ note }) => decide("maybe", { note: note.trim() })),
      abstract: aboutCitation("abstract", pasteAbstract, lacksAbstract),
      duplicate: aboutCitation("duplicate", ({ of }) => of && markDuplicate(Number(of)), offerOriginals),
      ...Object.fromEntries(["reasons", "more", "search", "display", "help"].map((name) => [name, () => open(name)])),
    },
  };
}
