// Draws the citation, the notices above it, the progress and the buttons.

import { all, describeVote, element, setText, wordFor } from "./page.js";
import { time } from "./stopwatch.js";

const PUT_BY = { skip: "You skipped this one.", duplicate: "You marked this one as a duplicate.", mark: "You marked this one." };

const figure = (number) => number.toLocaleString("en");

export class View {
  parts = []; // each is called with the card on screen, and whether it has just come there

  #card;
  #html;
  #hasShownAny = false;
  #shownAt = -Infinity;

  constructor(deck, sync) {
    Object.assign(this, { deck, sync });
    const bar = element("bar");
    new ResizeObserver(() => document.documentElement.style.setProperty("--bar", `${bar.offsetHeight}px`)).observe(bar);
  }

  millisecondsShown() {
    return performance.now() - this.#shownAt;
  }

  /** `read`: the reviewer asked for this very citation, so a decision on it cannot be a stray press. */
  draw({ read = false } = {}) {
    const card = this.deck.current;
    const isNew = card?.id !== this.#card?.id;
    if (card && !this.deck.viewing) card.pinned = true;
    if (isNew) this.#turnTo(card);
    if (read) this.#shownAt = -Infinity;
    if (card?.html !== this.#html) element("citation").innerHTML = card?.html ?? "";
    this.#html = card?.html;
    if (isNew) element("announcement").textContent = card?.title ?? "";
    this.#drawNotices(card);
    this.#drawButtons(card);
    this.#drawProgress();
    for (const part of this.parts) part(card, isNew);
  }

  acknowledge({ vote }) {
    Object.assign(element("last"), { className: `badge ${vote.label}`, textContent: `Last: ${wordFor(vote.label)}`, hidden: false });
    element("announcement").prepend(`Marked ${describeVote(vote)}. `);
    if (!matchMedia("(prefers-reduced-motion)").matches) {
      document.querySelector(`[data-label=${vote.label}]`).animate({ opacity: [0.4, 1] }, 250);
    }
  }

  #turnTo(card) {
    // The first citation follows no press that could bounce.
    this.#shownAt = this.#hasShownAny ? performance.now() : -Infinity;
    this.#hasShownAny = true;
    this.#card = card;
    element("last").hidden = true;
    time(card);
    // The header stays out of the way once it has been scrolled off.
    scrollTo(0, Math.min(scrollY, element("main").offsetTop));
    element("panel").scrollTop = 0;
  }

  #drawNotices(card) {
    const { deck, sync } = this;
    element("looking-back").hidden = !deck.viewing;
    if (deck.viewing) {
      const what = PUT_BY[card.putBy] ?? (card.vote ? `You marked this ${describeVote(card.vote)}.` : "You have not decided this one.");
      setText(element("own-vote"), `${deck.stepsBack} back. ${what}`);
      setText(element("own-note"), card.vote?.note ?? "");
      element("looking-back").dataset.vote = card.vote?.label ?? "";
      element("withdraw").hidden = !card.vote;
    }
    const why = deck.viewing ? null : card?.why;
    element("why").hidden = !why;
    setText(element("why-wording"), why?.wording ?? "");
    setText(element("why-note"), why?.note ?? "");

    const settled = sync.loaded && !sync.outbox.waiting.length && !sync.awaitsReserve;
    const state = sync.trouble ? "reserve-spent" : !settled ? "loading" : sync.importing ? "importing" : "finished";
    for (const empty of all("[data-empty]")) empty.hidden = Boolean(card) || empty.dataset.empty !== state;
  }

  #drawButtons(card) {
    const { deck } = this;
    for (const control of all("[data-needs-citation]")) control.disabled = !card;
    for (const button of all("[data-label]")) button.ariaCurrent = String(card?.vote?.label === button.dataset.label);
    element("undo").disabled = !deck.lastActedOn && !deck.earlier;
    element("back").disabled = deck.stepsBack === deck.past.length;
    element("forward").disabled = !deck.viewing;
  }

  #drawProgress() {
    if (!this.deck.progress) return;
    const { citations, screened, mine } = this.deck.progress;
    const done = Math.max(0, Math.min(screened, citations));
    Object.assign(element("progress"), { max: citations || 1, value: done });
    setText(element("counts"), `${figure(done)} of ${figure(citations)} screened, ${figure(mine)} by you`);
  }
}
