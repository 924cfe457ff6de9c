// The first stage's own dialogs: a maybe with a note, an abstract to paste, a duplicate and search.

import { open } from "./dialogs.js";
import { element, make, toast } from "./page.js";

const DUPLICATE_CHOICES = 5;

const wordsOf = (title) => new Set(title.toLowerCase().match(/[\p{L}\p{N}]+/gu));

function likeness(one, other) {
  const [these, those] = [wordsOf(one), wordsOf(other)];
  return [...these].filter((word) => those.has(word)).length / (new Set([...these, ...those]).size || 1);
}

export function abstractDialogs(deck, sync, { decide, markDuplicate }) {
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

  function draw(card) {
    element("add-abstract").hidden = !card || card.has_abstract;
    element("ask-note").defaultValue = card?.vote?.label === "maybe" ? card.vote.note : "";
  }

  return {
    draw,
    commands: {
      ask: aboutCitation("ask", ({ note }) => decide("maybe", { note: note.trim() })),
      abstract: aboutCitation("abstract", pasteAbstract, lacksAbstract),
      duplicate: aboutCitation("duplicate", ({ of }) => of && markDuplicate(Number(of)), offerOriginals),
      search: () => open("search"),
    },
  };
}
