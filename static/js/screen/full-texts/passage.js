// Text that is selected in the PDF, offered as the passage behind an exclusion.

import { element, setText } from "../page.js";

const LIGATURES = /[\ufb00-\ufb06]/g;

const tidy = (text) => text.toWellFormed().replace(LIGATURES, (joined) => joined.normalize("NFKC")).replace(/[\s\0]+/g, " ").trim();

export class Passage {
  #held = null;
  #dragging = false;
  #pressedOutside = false;

  commands = { dropPassage: () => this.#drop() };

  constructor(reader) {
    this.reader = reader;
    reader.onTurn.push(() => this.#drop());
    document.addEventListener("selectionchange", () => this.#follow());
    document.addEventListener("pointerdown", ({ target, pointerType }) => {
      this.#pressedOutside = !element("pdfs").contains(target);
      this.#dragging = !this.#pressedOutside && pointerType === "mouse";
    });
    for (const name of ["pointerup", "pointercancel"]) {
      document.addEventListener(name, () => {
        this.#dragging = false;
        this.#show();
      });
    }
    // Early, so that Escape lets go of the passage before it leaves the report.
    document.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.#held || event.defaultPrevented || event.target.closest("dialog, input, textarea")) return;
      event.preventDefault();
      this.#drop();
    });
  }

  /** For a vote. A vote's page is always the article's, so a supplement's is named in the note. */
  get grounds() {
    if (!this.#held) return null;
    const { text, page, supplement } = this.#held;
    return supplement ? { passage: text, page: null, note: `The passage is on page ${page} of the supplement ${supplement}.` } : { passage: text, page };
  }

  #follow() {
    const selection = getSelection();
    const start = selection.isCollapsed ? null : selection.getRangeAt(0).startContainer;
    const page = (start?.closest ? start : start?.parentElement)?.closest("#pdfs .page");
    const text = page ? [...tidy(selection.toString())] : [];
    const longest = Number(element("passage").dataset.longest);
    if (text.length) {
      this.#held = {
        text: (text.length > longest ? [...text.slice(0, longest - 1), "…"] : text).join(""),
        page: Number(page.dataset.pageNumber),
        supplement: this.reader.showsArticle ? null : this.reader.pdf?.file.name,
      };
    } else if (!this.#pressedOutside) {
      this.#held = null; // a tap on a button also ends a selection, and must not lose it
    }
    this.#show();
  }

  #drop() {
    this.#held = null;
    if (element("pdfs").contains(getSelection().anchorNode)) getSelection().removeAllRanges();
    this.#show();
  }

  #show() {
    for (const notice of ["passage", "reasons-passage"].map(element)) {
      notice.hidden = !this.#held || this.#dragging;
      setText(notice.querySelector("q"), this.#held?.text ?? "");
      setText(notice.querySelector("[data-where]"), this.#held ? `, page ${this.#held.page}` : "");
    }
  }
}
