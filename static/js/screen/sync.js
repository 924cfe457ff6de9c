// Keeps the deck and the server in step, one request at a time: first the outbox, then a fresh reserve.

import { needsSignIn, post } from "./outbox.js";
import * as storage from "./storage.js";

const AFTER_RETRAINING_MS = 2500; // by then the ranking has usually learnt from the decision
const AFTER_TYPING_MS = 700;
const PEEK_MS = 2000; // how soon a citation that a lead assigns becomes the next
const RECOUNT_MS = 30_000;
const WHILE_EMPTY_MS = 10_000;
const WHILE_IMPORTING_MS = 700;
const WHILE_ANOTHER_TAB_SENDS_MS = 300;
const MAX_BACK_OFF_MS = 8000;
const LONG_ABSENCE_MS = 10 * 60_000;

export class Sync {
  trouble = null; // the error that stopped the last round
  loaded = false;
  importing = false;
  awaitsReserve = true; // whether an empty deck may only be waiting for more
  onSaved = () => {}; // called with each change that the server takes
  onProtocol = () => {}; // called with the protocol's version whenever the server names it

  #running = false;
  #timer;
  #roundAt = Infinity;
  #refreshAt = 0;
  #refreshedAt = 0;
  #countedAt = 0;
  #backOff = 0;
  #mayReplace = true;
  #historyIsStale = true; // undo must know of acts that were made elsewhere
  #fullReserve = 0;
  #opening = null;
  #queued = null; // the size of the reviewer's own queue when the reserve was chosen

  constructor(deck, outbox, urls, onChange) {
    Object.assign(this, { deck, outbox, urls, onChange, key: `deck:${outbox.owner}` });
  }

  /** `opening`: a citation to show as soon as it comes, unless the reviewer has begun on another. */
  start(opening = null) {
    this.#opening = opening;
    const snapshot = storage.read(this.key);
    if (snapshot) this.deck.restore(snapshot);
    this.#replay();
    this.outbox.watch((entry) => {
      if (entry) this.deck.apply(entry.change);
      // Its own tab sends it, unless that one is closed first.
      if (entry && entry.change.action !== "note") {
        this.#historyIsStale = true;
        this.refresh(this.deck.cards.has(entry.change.citation) ? 2 * AFTER_RETRAINING_MS : WHILE_ANOTHER_TAB_SENDS_MS);
      }
      this.onChange();
    });
    addEventListener("online", () => this.refresh());
    addEventListener("pagehide", () => this.#freeReserve());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return this.#round();
      this.#mayReplace ||= Date.now() - this.#refreshedAt > LONG_ABSENCE_MS;
      this.#historyIsStale = true;
      this.refresh();
    });
    this.#round();
    this.#peekSoon();
  }

  /** Makes the change on the page at once, and on the server as soon as it can be. */
  make(change, title = this.deck.cards.get(change.citation)?.title) {
    change = { ...change, depth: this.deck.cards.get(change.citation)?.acts.length };
    this.outbox.add(change, title);
    this.deck.apply(change);
    this.#mayReplace = false;
    this.#opening = null;
    if (change.action === "mark") this.#countedAt = 0;
    if (change.action !== "note") {
      const runningLow = this.deck.ahead.length <= this.#fullReserve / 2;
      const shows = ["term", "abstract"].includes(change.action);
      this.refresh(runningLow || shows ? 0 : AFTER_RETRAINING_MS);
    }
    this.#roundIn(change.action === "note" ? AFTER_TYPING_MS : 0);
    this.onChange();
  }

  /** A skip that still waited would be made again by the next reserve or reload. */
  undoSkip(citation) {
    const isThatSkip = ({ change }) => change.action === "skip" && change.citation === citation;
    for (const entry of this.outbox.waiting.filter(isThatSkip)) this.outbox.discard(entry);
    this.deck.bringToFront(citation);
    this.#keepSnapshot();
  }

  refresh(delay = 0) {
    this.#refreshAt = Math.min(this.#refreshAt, Date.now() + delay);
    this.#roundIn(delay);
  }

  /** From now on the reviewer may be reading the citation on screen. */
  holdStill() {
    this.#mayReplace = false;
  }

  async loadEarlier() {
    this.deck.addEarlier(await post(this.urls.history, { seat: this.outbox.owner, before: this.deck.earlier }));
  }

  #roundIn(delay) {
    if (Date.now() + delay >= this.#roundAt) return;
    clearTimeout(this.#timer);
    this.#roundAt = Date.now() + delay;
    this.#timer = setTimeout(() => this.#round(), delay);
  }

  async #round() {
    clearTimeout(this.#timer);
    this.#roundAt = Infinity;
    this.#keepSnapshot();
    if (this.#running) return;
    this.#running = true;
    try {
      await this.outbox.flush((saved) => {
        if (saved) this.onSaved(saved);
        this.#succeeded();
      });
      if (Date.now() >= this.#refreshAt && !this.outbox.waiting.length) await this.#fetchReserve();
      this.#roundIn(this.outbox.waiting.length ? WHILE_ANOTHER_TAB_SENDS_MS : this.#refreshAt - Date.now());
    } catch (error) {
      if (error.status === undefined) throw error;
      if (needsSignIn(error) && !needsSignIn(this.trouble)) storage.forgetReading();
      this.trouble = error;
      this.#backOff = Math.min(2 * this.#backOff || 1000, MAX_BACK_OFF_MS);
      this.refresh(this.#backOff);
    } finally {
      this.#running = false;
      this.onChange();
    }
  }

  #succeeded() {
    this.trouble = null;
    this.#backOff = 0;
    this.onChange();
  }

  async #fetchReserve() {
    const { deck } = this;
    const recount = Date.now() - this.#countedAt > RECOUNT_MS;
    const doubted = this.outbox.refused.map((entry) => entry.change.citation);
    const history = !this.loaded || (this.#historyIsStale && !deck.viewing);
    const also = [deck.viewing, ...doubted, ...(history ? deck.withdrawn : [])].filter((id) => deck.cards.has(id)).slice(0, 50);
    this.#refreshAt = Infinity;
    const answer = await post(this.urls.queue, {
      seat: this.outbox.owner,
      keep: deck.pinned.slice(0, 50),
      also: this.#opening ? [this.#opening, ...also] : also,
      have: deck.upToDate.filter((id) => id !== this.#opening).slice(0, 100),
      version: deck.version,
      recount: recount || history || doubted.length > 0,
      history,
    });
    if (history && this.#refreshAt === Infinity) this.#historyIsStale = false; // or more has happened since
    deck.merge(answer, this.#mayReplace);
    const opened = answer.cards.find(({ id }) => id === this.#opening);
    if (opened) deck.open(opened);
    this.#opening = null;
    this.#replay();
    Object.assign(this, { loaded: true, importing: answer.importing, awaitsReserve: answer.order.length > 0 });
    this.#mayReplace = false;
    this.#fullReserve = answer.order.length;
    this.#queued = answer.queued;
    this.onProtocol(answer.protocol);
    this.#refreshedAt = Date.now();
    if (answer.progress) this.#countedAt = Date.now();
    if (this.importing) this.refresh(WHILE_IMPORTING_MS);
    else if (!deck.ahead.length && !document.hidden) this.refresh(WHILE_EMPTY_MS);
    this.#succeeded();
    this.#keepSnapshot();
  }

  /** Unlike a refresh this renews no reservation, so an unattended page still gives its citations up. */
  #peekSoon() {
    setTimeout(async () => {
      if (!document.hidden && this.loaded && !this.trouble && this.#refreshAt === Infinity) {
        const answer = await post(this.urls.queue, { seat: this.outbox.owner, peek: true }).catch(() => null);
        if (answer) this.onProtocol(answer.protocol);
        if (answer && answer.queued !== this.#queued) this.refresh();
      }
      this.#peekSoon();
    }, PEEK_MS);
  }

  #freeReserve() {
    if (this.outbox.waiting.length || !this.loaded) return;
    const request = { seat: this.outbox.owner, keep: this.deck.pinned.slice(0, 1), leaving: true };
    post(this.urls.queue, request, { keepalive: true }).catch(() => {}); // the reservations run out anyway
  }

  /** The server has not heard of these yet. */
  #replay() {
    for (const { change } of this.outbox.waiting) this.deck.apply(change);
  }

  #keepSnapshot() {
    const signedIn = storage.read("user") !== null && !needsSignIn(this.trouble);
    if (signedIn) storage.write(this.key, this.deck.snapshot());
  }
}
