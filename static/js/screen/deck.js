// The citations that the page holds, and the reviewer's place among them. Nothing here touches the page.

const PAST_IN_SNAPSHOT = 20;

const NEXT_IN_ORDER = 0.001; // less than the gap between two of the server's ids

export const TO_ASSESS = "to_assess"; // the state of a full text that has no mark

export const sameVote = (one, other) =>
  ["label", "reason", "note", "passage", "page"].every((key) => (one?.[key] || null) === (other?.[key] || null));

const isWithdrawn = (card) => card.acts.length > 0 && !card.vote;
const byOrder = (one, other) => one.order - other.order;
const lastOrder = (card) => (card.putBy ? card.putAt : card.acts.at(-1)?.order) ?? 0;
const without = (ids, id) => ids.filter((other) => other !== id);

export class Deck {
  cards = new Map(); // each has `acts`: the member's votes and withdrawals that undo can take back, oldest first
  past = []; // decided or put by, oldest first
  ahead = []; // the next to decide, then the reserve
  viewing = null; // one of `past`, while the reviewer looks back
  earlier = null; // where the server's history goes on, if it does
  version = ""; // of the terms and texts; a card rendered under another is out of date
  tags = [];
  progress = null;

  get current() {
    return this.cards.get(this.viewing ?? this.ahead[0]);
  }

  /** Those that have been on screen keep their place when the ranking changes. */
  get pinned() {
    return this.ahead.filter((id) => this.cards.get(id).pinned);
  }

  /** The server's history lacks these, and it may not serve them again. They are held so that undo finds them. */
  get withdrawn() {
    return [...this.cards.values()].filter(isWithdrawn).map(({ id }) => id);
  }

  get upToDate() {
    return [...this.ahead, this.viewing].filter((id) => this.cards.get(id)?.version === this.version);
  }

  /** How many steps back from the next citation the reviewer is. */
  get stepsBack() {
    return this.viewing === null ? 0 : this.past.length - this.past.indexOf(this.viewing);
  }

  /** The card whose act, skip or mark is the latest of those held. */
  get lastActedOn() {
    const actedOn = [...this.cards.values()].filter((card) => card.putBy || card.acts.length);
    return actedOn.reduce((last, card) => (lastOrder(card) >= lastOrder(last) ? card : last), actedOn[0]);
  }

  /** Whether the server's history may hold an act that is later than any here. */
  get needsEarlier() {
    const last = this.lastActedOn;
    return Boolean(this.earlier) && (!last || lastOrder(last) < this.earlier);
  }

  goBack(steps) {
    this.viewing = steps > 0 ? (this.past.at(-Math.min(steps, this.past.length)) ?? null) : null;
  }

  bringToFront(id) {
    this.past = without(this.past, id);
    this.ahead = [id, ...without(this.ahead, id)];
    Object.assign(this.cards.get(id), { pinned: true, putBy: null });
    if (this.viewing === id) this.viewing = null;
  }

  /** Shows a card that a link asked for, whether or not it was served. */
  open(card) {
    this.#take([card]);
    if (card.vote) this.#moveToPast(card.id);
    else this.bringToFront(card.id);
    this.viewing = card.vote ? card.id : null;
  }

  /** Makes a change as the server will. Safe to repeat, as a vote or undo names the `depth` of acts that it found. */
  apply(change) {
    const card = this.cards.get(change.citation);
    if (!card) return;
    const { action, label = null, reason = null, note = "", passage, page, name, withdraw = true, depth = card.acts.length } = change;
    if (action === "mark") {
      this.#count(card, { ...card, state: change.state });
      card.state = change.state;
    }
    if (action === "undo" && !withdraw) {
      this.#setActs(card, card.acts.slice(0, Math.max(0, depth - 1)));
    } else if (action === "decide" || action === "undo") {
      this.#setActs(card, [...card.acts.slice(0, depth), { label, reason, note, passage, page, order: this.#nextOrder() }]);
    } else if (action === "unmerge" || change.state === TO_ASSESS) {
      card.putBy = null;
      if (!card.vote) this.bringToFront(card.id);
    } else if (action === "skip" || action === "duplicate" || action === "mark") {
      Object.assign(card, { putAt: this.#nextOrder(), putBy: action });
      this.#moveToPast(card.id);
    } else if (action === "note") {
      card.notes[change.kind] = change.text;
    } else if (action === "tag") {
      const others = card.tags.filter((tag) => tag.name !== name || tag.private !== change.private);
      card.tags = change.on ? [...others, { name, private: change.private }] : others;
    }
  }

  /** Takes the server's word. The citation on screen stays there, unless it is decided or `mayReplace`. */
  merge({ cards, order, history, version, tags, progress }, mayReplace) {
    for (const card of cards) if (this.cards.has(card.id)) this.#count(this.cards.get(card.id), card);
    if (history) this.#replaceHistory(cards, history);
    else this.#take(cards.map((card) => this.#inOwnOrder(card)));
    Object.assign(this, { version, tags, progress: progress ?? this.progress });
    const staying = this.pinned.filter((id) => order.includes(id) || (id === this.ahead[0] && !mayReplace));
    this.ahead = [...new Set([...staying, ...order])].filter((id) => id !== this.viewing);
    this.past = this.past.filter((id) => !order.includes(id) || id === this.viewing);
    for (const id of this.ahead) {
      const card = this.cards.get(id);
      // A short reserve ends with the skipped ones. Undo must still find the skip, and not an earlier vote.
      if (card.putBy !== "skip" || id === this.ahead[0]) card.putBy = null;
      if (card.vote) this.#moveToPast(id);
    }
    for (const id of this.withdrawn) if (!this.ahead.includes(id)) this.#moveToPast(id);
    const held = new Set([...this.past, ...this.ahead]);
    for (const id of this.cards.keys()) if (!held.has(id)) this.cards.delete(id);
  }

  addEarlier({ cards, earlier }) {
    const unheld = cards.filter(({ id }) => !this.cards.has(id));
    this.#take(unheld);
    this.past.unshift(...unheld.map(({ id }) => id).reverse());
    this.earlier = earlier;
  }

  snapshot() {
    const { ahead, version, tags, progress } = this;
    const orders = this.past.map((id) => lastOrder(this.cards.get(id))).sort((one, other) => other - one);
    const past = this.past.filter((id) => lastOrder(this.cards.get(id)) > (orders[PAST_IN_SNAPSHOT] ?? -1));
    const earlier = past.length < orders.length ? Math.max(this.earlier, Math.floor(orders[PAST_IN_SNAPSHOT - 1])) : this.earlier;
    return { past, earlier, ahead, version, tags, progress, cards: [...past, ...ahead].map((id) => this.cards.get(id)) };
  }

  restore({ cards, ...rest }) {
    Object.assign(this, rest);
    // Release 1.0.0 kept a card's vote alone.
    this.#take(cards.map((card) => ({ acts: card.vote ? [{ ...card.vote, order: rest.past.indexOf(card.id) }] : [], ...card })));
  }

  #take(cards) {
    for (const card of cards) this.cards.set(card.id, Object.assign(this.cards.get(card.id) ?? {}, card));
  }

  #nextOrder() {
    const last = this.lastActedOn;
    return Math.max(last ? lastOrder(last) : 0, this.earlier) + NEXT_IN_ORDER;
  }

  /** Acts that were made here keep their order, since the server's cannot be compared with their neighbours'. */
  #inOwnOrder(card) {
    const held = this.cards.get(card.id)?.acts ?? [];
    return { ...card, acts: card.acts.map((act, depth) => (held[depth] && sameVote(act, held[depth]) ? held[depth] : act)) };
  }

  /** The server orders votes. A skip, mark or withdrawal stays behind the act that it followed here. */
  #replaceHistory(cards, history) {
    const held = [...this.cards.values()].flatMap((card) => [
      ...card.acts.map(({ order }, depth) => ({ card, order, depth })),
      ...(card.putBy ? [{ card, order: card.putAt ?? 0 }] : []),
    ]);
    const fresh = [...cards, ...history.cards];
    this.#take(fresh);
    let order = 0;
    for (const { card, depth } of held.sort(byOrder)) {
      const act = fresh.some(({ id }) => id === card.id) && card.acts[depth];
      if (act) order = Math.max(order, act.order);
      if (depth === undefined) card.putAt = order += NEXT_IN_ORDER;
      else if (act && !act.label) act.order = order += NEXT_IN_ORDER;
    }
    const past = new Set([...history.cards.map(({ id }) => id), ...this.past.filter((id) => this.cards.get(id).putBy)]);
    this.past = [...past].sort((one, other) => lastOrder(this.cards.get(one)) - lastOrder(this.cards.get(other)));
    this.earlier = history.earlier;
    if (!past.has(this.viewing) && !this.withdrawn.includes(this.viewing)) this.viewing = null;
  }

  /** Keeps the progress right between the server's recounts. A full text that is set aside counts nowhere. */
  #count(before, after) {
    if (!this.progress) return;
    const counts = ({ state = TO_ASSESS }) => state === TO_ASSESS;
    const isVoted = (card) => counts(card) && Boolean(card.vote);
    const more = isVoted(after) - isVoted(before);
    this.progress.citations += counts(after) - counts(before);
    this.progress.mine += more;
    if (this.progress.one_vote_settles) this.progress.screened += more;
  }

  #setActs(card, acts) {
    const vote = acts.at(-1)?.label ? acts.at(-1) : null;
    this.#count(card, { ...card, vote });
    Object.assign(card, { acts, vote, putBy: null });
    if (vote) this.#moveToPast(card.id);
    else this.bringToFront(card.id);
  }

  #moveToPast(id) {
    this.ahead = without(this.ahead, id);
    this.cards.get(id).pinned = false;
    if (!this.past.includes(id)) this.past.push(id);
  }
}
