// Deciding, skipping, undoing, and moving through one's own history.

import { describeVote, toast } from "./page.js";
import { secondsOn } from "./stopwatch.js";

const UNREAD_MS = 400; // a second press this soon is a bounce or a double tap
const LOAD_EARLIER_WITHIN = 3;

const sameVote = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function deciding(deck, sync, view) {
  const done = []; // for undo: each card acted on, with its vote before and after
  let loading = null;

  function unread() {
    const tooSoon = view.millisecondsShown() < UNREAD_MS;
    if (tooSoon) toast("Too quick: this is a new citation, so that press was ignored.");
    return tooSoon;
  }

  function setVote(card, vote) {
    const change = vote ? { action: "decide", ...vote, seconds: secondsOn(card) } : { action: "undo" };
    sync.make({ ...change, citation: card.id, seen: card.vote?.label ?? null });
  }

  function decide(label, { reason = null, note = "" } = {}) {
    const card = deck.current;
    if (!card || unread()) return;
    const before = card.vote;
    const confirms = before?.label === label && !reason && !note;
    deck.goBack(deck.stepsBack - 1);
    if (confirms) return view.draw();
    setVote(card, { label, reason, note });
    done.push({ id: card.id, before, after: card.vote });
    view.acknowledge(card);
  }

  function skip() {
    const card = deck.current;
    if (deck.viewing) return step(-1);
    if (!card || unread()) return;
    done.push({ id: card.id, before: null, after: null });
    sync.make({ action: "skip", citation: card.id });
    toast("Skipped. It will come back later.");
  }

  function markDuplicate(of) {
    const { id, vote } = deck.current;
    done.push({ id, before: vote, after: vote });
    sync.make({ action: "duplicate", citation: id, of });
    toast("Marked as a duplicate.");
  }

  /** What undo takes back: the last act here that still stands, or else the last in the history. */
  function lastAct() {
    for (let act; (act = done.pop()); ) {
      const card = deck.cards.get(act.id);
      if (card && (card.putBy === "duplicate" || sameVote(card.vote, act.after))) return act;
    }
    return deck.past.length ? { id: deck.past.at(-1), before: null } : null;
  }

  function revert({ id, before }) {
    const card = deck.cards.get(id);
    const isCopy = card.putBy === "duplicate";
    const undone = isCopy ? "marked as a duplicate" : card.vote ? describeVote(card.vote) : "skipped";
    deck.viewing = before ? id : null;
    if (isCopy) sync.make({ action: "unmerge", citation: id });
    else if (card.vote) setVote(card, before);
    else deck.bringToFront(id);
    view.draw({ read: true });
    toast(`Undone. It was ${undone}.`);
    loadEarlier();
  }

  function undo() {
    const act = lastAct();
    if (act) revert(act);
    else toast("There is nothing to undo.");
  }

  function loadEarlier() {
    if (deck.earlier && deck.past.length - deck.stepsBack < LOAD_EARLIER_WITHIN) {
      loading ??= sync
        .loadEarlier()
        .then(() => view.draw(), (error) => toast(`Earlier decisions could not be loaded. ${error.message}`))
        .finally(() => (loading = null));
    }
  }

  function step(back) {
    if (back > 0 && deck.stepsBack === deck.past.length && !deck.earlier) toast("There is nothing earlier.");
    deck.goBack(deck.stepsBack + back);
    view.draw({ read: true });
    if (deck.viewing && deck.current.version !== deck.version) sync.refresh();
    loadEarlier();
  }

  return {
    decide,
    markDuplicate,
    commands: {
      relevant: () => decide("relevant"),
      maybe: () => decide("maybe"),
      irrelevant: () => decide("irrelevant"),
      reason: ({ reason }) => decide("irrelevant", { reason: Number(reason) }),
      skip,
      undo,
      withdraw: () => revert({ id: deck.viewing, before: null }),
      back: () => step(1),
      forward: () => step(-1),
      resume: () => deck.viewing && step(-Infinity),
    },
  };
}
