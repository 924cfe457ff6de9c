// Shows the report on screen as one of its PDFs or as its record, and keeps the next articles open behind it.

import { element, make, setText, toast, whenChanged } from "../page.js";
import { Pdf } from "./pdf.js";
import { TermHighlights } from "./term-highlights.js";

const FIT = "auto"; // to the width, but no larger than is comfortable
const OPEN_AHEAD = 2;
const RECORD = "record";
const SCROLLING_KEYS = [" ", "ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End"];

/** A route that the page holds with 0 in place of a citation's id. */
export const routeFor = (pattern, card) => pattern.replace(/\/0\/(?=\D*$)/, `/${card.id}/`);

const filesOf = (card) => (card ? [card.article ?? [], card.supplements].flat() : []);

export class Reader {
  pdf = null; // the one that is chosen, even while it opens or if it cannot be shown
  onTurn = []; // each is called when that changes

  #open = new Map(); // by the file's id
  #card;
  #article; // the card's, when it was last drawn
  #chosen = null; // a file's id or RECORD; otherwise the article is shown
  #previous; // the last report's article, which stays open for an undo
  #scale = FIT;
  #highlights;

  commands = {
    file: ({ file }) => this.#choose(Number(file) || RECORD),
    abstract: () => this.#choose(this.#chosen === RECORD ? null : RECORD),
    zoomIn: () => this.#zoom((viewer) => viewer.increaseScale()),
    zoomOut: () => this.#zoom((viewer) => viewer.decreaseScale()),
    fit: () => this.#zoom(() => this.pdf.setScale(FIT)),
    ownPage: () => this.openArticleAt(this.#card.vote.page),
    retryPdf: () => this.#retry([this.pdf]),
  };

  constructor(deck, sync) {
    Object.assign(this, { deck, sync });
    this.#highlights = new TermHighlights(deck, sync);
    const number = element("page-number");
    number.addEventListener("focus", () => number.select());
    number.addEventListener("change", () => {
      if (/^\d+$/.test(number.value.trim())) this.pdf?.goTo(Number(number.value));
      number.blur();
    });
    number.addEventListener("blur", () => this.#drawPage());
    // The page itself does not scroll, so these go to what is being read.
    document.addEventListener("keydown", ({ key, target }) => target === document.body && SCROLLING_KEYS.includes(key) && this.focus());
    addEventListener("online", () => this.#retry([...this.#open.values()].filter((pdf) => pdf.problem)));
  }

  /** The viewer that is in sight, if one is. */
  get viewer() {
    return this.pdf?.problem ? null : (this.pdf?.viewer ?? null);
  }

  get showsArticle() {
    return Boolean(this.pdf) && this.pdf.file.id === this.#card.article?.id;
  }

  focus() {
    (this.viewer ? this.pdf.container : element("record-pane")).focus({ preventScroll: true });
  }

  openArticleAt(page) {
    this.#choose(null);
    this.pdf?.goTo(page);
  }

  draw = (card, isNew) => {
    if (isNew) {
      this.#previous = this.#article;
      this.#chosen = null;
      element("record-pane").scrollTop = 0;
      // It may have failed some time ago, for a cause that has passed.
      if (this.#open.get(card?.article?.id)?.problem) this.#close(card.article.id);
    } else if (this.#article && this.#article.id !== card.article?.id) {
      toast("This report's PDF has just been replaced or removed.");
    }
    this.#card = card;
    this.#article = card?.article;
    const files = filesOf(card);
    const file = this.#chosen === RECORD ? null : (files.find(({ id }) => id === this.#chosen) ?? card?.article);
    element("reader").hidden = !card;
    const pdf = file ? this.#opened(file) : null;
    const hasTurned = pdf !== this.pdf;
    this.pdf = pdf;
    this.#keepOpen(files);
    for (const each of this.#open.values()) each.setInSight(each === pdf && !each.problem);
    element("record-pane").hidden = Boolean(pdf) && !pdf.problem;
    element("opening").hidden = !pdf || pdf.isSettled;
    element("pdf-tools").hidden = !this.viewer;
    if (card) {
      element("retracted").hidden = !card.retracted;
      setText(element("report-link"), card.title);
      element("report-link").href = routeFor(this.sync.urls.report, card);
      this.#drawFiles(card);
      for (const button of element("files").children) button.ariaPressed = String(button.dataset.file === String(file?.id ?? RECORD));
    }
    this.#drawPage();
    this.#highlights.draw(pdf);
    if (hasTurned) for (const listener of this.onTurn) listener();
  };

  #drawButtons = whenChanged((choices) => {
    const buttons = choices.map(([file, wording, title]) => {
      const button = make("button", { className: "quiet small", title }, wording);
      Object.assign(button.dataset, { command: "file", file });
      return button;
    });
    element("files").replaceChildren(...buttons);
  });

  #drawFiles({ article, supplements }) {
    this.#drawButtons([
      ...(article ? [[article.id, article.version ? `PDF: ${article.version}` : "PDF", article.name]] : []),
      [RECORD, "Abstract", ""],
      ...supplements.map(({ id, name }, place) => [id, supplements.length > 1 ? `Supplement ${place + 1}` : "Supplement", name]),
    ]);
  }

  #drawPage() {
    if (!this.viewer) return;
    if (document.activeElement !== element("page-number")) element("page-number").value = this.viewer.currentPageNumber;
    setText(element("page-count"), String(this.viewer.pagesCount));
  }

  #choose(chosen) {
    this.#chosen = chosen;
    this.sync.onChange();
  }

  #opened(file) {
    if (!this.#open.has(file.id)) {
      const listeners = { onChange: () => this.sync.onChange(), onText: () => this.#highlights.drawSoon() };
      this.#open.set(file.id, new Pdf(file, element("pdfs"), this.#scale, listeners));
    }
    return this.#open.get(file.id);
  }

  #keepOpen(files) {
    const { cards, ahead } = this.deck;
    const coming = ahead.filter((id) => id !== this.#card?.id).slice(0, OPEN_AHEAD).flatMap((id) => cards.get(id).article ?? []);
    const kept = [...files, ...coming, this.#previous].map((file) => file?.id);
    for (const id of this.#open.keys()) if (!kept.includes(id)) this.#close(id);
    // One at a time, so that none slows a report which comes before it.
    if (this.#card && (this.pdf?.isSettled ?? true)) coming.every((file) => this.#opened(file).isSettled);
  }

  #close(id) {
    this.#open.get(id).close();
    this.#open.delete(id);
  }

  #retry(pdfs) {
    for (const { file } of pdfs) this.#close(file.id);
    this.sync.onChange();
  }

  /** The next reports keep the zoom. */
  #zoom(change) {
    if (!this.viewer) return;
    change(this.viewer);
    this.#scale = this.viewer.currentScaleValue;
    for (const pdf of this.#open.values()) if (pdf !== this.pdf) pdf.setScale(this.#scale);
  }
}
