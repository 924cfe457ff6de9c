// Highlights the labelled terms in a PDF. The server finds them, so that the rules are those of abstracts.
// They are ranges, not elements, because pdf.js rewrites a page's text as it shows what a search has found.

import { post } from "../outbox.js";

const NAMES = { 2: "strongly-relevant", 1: "weakly-relevant", "-1": "weakly-irrelevant", "-2": "strongly-irrelevant" };
const MAX_PAGE_LENGTH = 50_000;

/** A page's characters, each with its text node and offset. The end of a line has neither. */
function charactersOf(layer) {
  const characters = [];
  const walker = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  for (let node; (node = walker.nextNode()); ) {
    if (node.nodeName === "BR") characters.push({ text: "\n" });
    let offset = 0;
    for (const text of node.data ?? "") {
      characters.push({ text, node, offset });
      offset += text.length;
    }
  }
  return characters.slice(0, MAX_PAGE_LENGTH);
}

function rangeOver(characters) {
  const placed = characters.filter(({ node }) => node);
  const [first, last] = [placed[0], placed.at(-1)];
  return new StaticRange({ startContainer: first.node, startOffset: first.offset, endContainer: last.node, endOffset: last.offset + last.text.length });
}

export class TermHighlights {
  #pdf = null;
  #version;
  #found = new Map(); // by a page's text: [start, end, level] for each term
  #timer;

  constructor(deck, sync) {
    Object.assign(this, { deck, sync });
  }

  draw(pdf) {
    if (pdf === this.#pdf && this.deck.version === this.#version) return;
    this.#pdf = pdf;
    this.#version = this.deck.version;
    this.#found = new Map();
    this.drawSoon();
  }

  drawSoon() {
    clearTimeout(this.#timer);
    if (CSS.highlights) this.#timer = setTimeout(() => this.#paint(), 50);
  }

  #paint() {
    const ranges = Object.fromEntries(Object.keys(NAMES).map((level) => [level, new Highlight()]));
    for (const layer of this.#pdf?.container.querySelectorAll(".textLayer:has(.endOfContent)") ?? []) {
      const characters = charactersOf(layer);
      const text = characters.map((each) => each.text.toWellFormed()).join("").replaceAll("\0", " ");
      for (const [start, end, level] of this.#termsIn(text)) ranges[level].add(rangeOver(characters.slice(start, end)));
    }
    for (const [level, name] of Object.entries(NAMES)) CSS.highlights.set(name, ranges[level]);
  }

  /** None until the server has answered. */
  #termsIn(text) {
    const found = this.#found;
    if (text.trim() && !found.has(text)) {
      found.set(text, []);
      post(this.sync.urls.terms, { seat: this.sync.outbox.owner, text }).then(
        ({ terms }) => {
          found.set(text, terms);
          this.drawSoon();
        },
        () => found.delete(text), // so that it is asked again with the next page
      );
    }
    return found.get(text) ?? [];
  }
}
