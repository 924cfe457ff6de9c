// The citations that the page holds, and the reviewer's place among them. Nothing here touches the page.

const PAST_IN_SNAPSHOT = 20;

const without = (ids, id) => ids.filter((other) => other !== id);

export class Deck {
  cards = new Map();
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

  get upToDate() {
    return [...this.ahead, this.viewing].filter((id) => this.cards.get(id)?.version === this.version);
  }

  /** How many steps back from the next citation the reviewer is. */
  get stepsBack() {
    return this.viewing === null ? 0 : this.past.length - this.past.indexOf(this.viewing);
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

  /** Makes a change as the server will. Safe to repeat. */
  apply(change) {
    const card = this.cards.get(change.citation);
    if (!card) return;
    const { action, label, reason = null, note = "", name } = change;
    if (action === "decide" || action === "undo") {
      this.#setVote(card, action === "decide" ? { label, reason, note } : null);
    } else if (action === "skip" || action === "duplicate") {
      card.putBy = action;
      this.#moveToPast(card.id);
    } else if (action === "unmerge") {
      card.putBy = null;
      if (!card.vote) this.bringToFront(card.id);
    } else if (action === "note") {
      card.notes[change.kind] = change.text;
    } else if (action === "tag") {
      const others = card.tags.filter((tag) => tag.name !== name || tag.private !== change.private);
      card.tags = change.on ? [...others, { name, private: change.private }] : others;
    }
  }

  /** Takes the server's word. The citation on screen stays there, unless it is decided or `mayReplace`. */
  merge({ cards, order, history, version, tags, progress }, mayReplace) {
    for (const { id, vote } of cards) if (this.cards.has(id)) this.#count(this.cards.get(id), vote);
    this.#take(cards);
    Object.assign(this, { version, tags, progress: progress ?? this.progress });
    if (history) {
      this.past = [];
      this.#takeHistory(history);
      if (!this.past.includes(this.viewing)) this.viewing = null;
    }
    const staying = this.pinned.filter((id) => order.includes(id) || (id === this.ahead[0] && !mayReplace));
    this.ahead = [...new Set([...staying, ...order])].filter((id) => id !== this.viewing);
    this.past = this.past.filter((id) => !order.includes(id) || id === this.viewing);
    for (const id of this.ahead) {
      this.cards.get(id).putBy = null;
      if (this.cards.get(id).vote) this.#moveToPast(id);
    }
    const held = new Set([...this.past, ...this.ahead]);
    for (const id of this.cards.keys()) if (!held.has(id)) this.cards.delete(id);
  }

  addEarlier({ cards, earlier }) {
    this.#takeHistory({ cards: cards.filter(({ id }) => !this.cards.has(id)), earlier });
  }

  snapshot() {
    const { ahead, version, tags, progress } = this;
    const past = this.past.slice(-PAST_IN_SNAPSHOT);
    return { past, ahead, version, tags, progress, cards: [...past, ...ahead].map((id) => this.cards.get(id)) };
  }

  restore({ cards, ...rest }) {
    Object.assign(this, rest);
    this.#take(cards);
  }

  #take(cards) {
    for (const card of cards) this.cards.set(card.id, Object.assign(this.cards.get(card.id) ?? {}, card));
  }

  #takeHistory({ cards, earlier }) {
    this.#take(cards);
    this.past.unshift(...cards.map(({ id }) => id).reverse());
    this.earlier = earlier;
  }

  /** Keeps the progress right between the server's recounts. */
  #count(card, vote) {
    if (!this.progress) return;
    const more = Number(Boolean(vote)) - Number(Boolean(card.vote));
    this.progress.mine += more;
    if (this.progress.one_vote_settles) this.progress.screened += more;
  }

  #setVote(card, vote) {
    this.#count(card, vote);
    Object.assign(card, { vote, putBy: null });
    if (vote) this.#moveToPast(card.id);
    else this.bringToFront(card.id);
  }

  #moveToPast(id) {
    this.ahead = without(this.ahead, id);
    this.cards.get(id).pinned = false;
    if (!this.past.includes(id)) this.past.push(id);
  }
}
