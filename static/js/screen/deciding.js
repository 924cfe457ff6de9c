// Deciding, skipping, undoing, and moving through one's own history.

import { sameVote } from "./deck.js";
import { describeVote, toast } from "./page.js";
import { secondsOn } from "./stopwatch.js";

const UNREAD_MS = 400; // a second press this soon is a bounce or a double tap
const LOAD_EARLIER_WITHIN = 3;

export function deciding(deck, sync, view) {
  let loading = null;

  function unread() {
    const tooSoon = view.millisecondsShown() < UNREAD_MS;
    if (tooSoon) toast("Too quick: this is a new citation, so that press was ignored.");
    return tooSoon;
  }

  const actOn = (card, change) => sync.make({ ...change, citation: card.id, seen: card.vote?.label ?? null });

  /** A note stays while the label does, unless another is given. */
  function decide(label, { reason = null, note } = {}) {
    const card = deck.current;
    if (!card || unread()) return;
    const vote = { label, reason, note: note ?? (card.vote?.label === label ? card.vote.note : "") };
    deck.goBack(deck.stepsBack - 1);
    if (sameVote(vote, card.vote)) return view.draw();
    toast("");
    actOn(card, { action: "decide", ...vote, seconds: secondsOn(card) });
    view.acknowledge(card);
  }

  function skip() {
    const card = deck.current;
    if (deck.viewing) return step(-1);
    if (!card || unread()) return;
    sync.make({ action: "skip", citation: card.id });
    toast("Skipped. It will come back later.");
  }

  function markDuplicate(of) {
    sync.make({ action: "duplicate", citation: deck.current.id, of });
    toast("Marked as a duplicate.");
  }

  function withdraw() {
    const card = deck.current;
    actOn(card, { action: "undo", withdraw: true });
    view.draw({ read: true });
    toast("Withdrawn. Undo brings your vote back.");
  }

  async function undo() {
    while (deck.needsEarlier) if (!(await loadEarlier())) return;
    const card = deck.lastActedOn;
    if (!card) return toast("There is nothing to undo.");
    const { putBy, vote } = card;
    if (putBy === "duplicate") sync.make({ action: "unmerge", citation: card.id });
    else if (putBy) deck.bringToFront(card.id);
    else actOn(card, { action: "undo", withdraw: false });
    deck.viewing = card.vote ? card.id : null;
    view.draw({ read: true });
    const was = { duplicate: "marked as a duplicate", skip: "skipped" }[putBy] ?? (vote ? describeVote(vote) : "withdrawn");
    toast(`Undone. It was ${was}${card.vote && !putBy ? `, and is ${describeVote(card.vote)} again` : ""}.`);
    loadAhead();
  }

  /** Resolves to whether it could. */
  function loadEarlier() {
    loading ??= sync
      .loadEarlier()
      .then(() => view.draw())
      .then(() => true, (error) => toast(`Earlier decisions could not be loaded. ${error.message}`))
      .finally(() => (loading = null));
    return loading;
  }

  function loadAhead() {
    if (deck.earlier && deck.past.length - deck.stepsBack < LOAD_EARLIER_WITHIN) loadEarlier();
  }

  function step(back) {
    if (back > 0 && deck.stepsBack === deck.past.length && !deck.earlier) toast("There is nothing earlier.");
    deck.goBack(deck.stepsBack + back);
    view.draw({ read: true });
    if (deck.viewing && deck.current.version !== deck.version) sync.refresh();
    loadAhead();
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
      withdraw,
      back: () => step(1),
      forward: () => step(-1),
      resume: () => deck.viewing && step(-Infinity),
    },
  };
}
