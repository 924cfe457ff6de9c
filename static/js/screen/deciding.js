// Deciding, skipping, undoing, and moving through one's own history.

import { TO_ASSESS, sameVote } from "./deck.js";
import { describeMark, describeVote, toast } from "./page.js";
import { secondsOn } from "./stopwatch.js";

const UNREAD_MS = 400; // a second press this soon is a bounce or a double tap
const LOAD_EARLIER_WITHIN = 3;
const FULL_TEXT_WARNING =
  "Work on this citation's full text has begun. That work is kept, but counts only while the citation is relevant. Change your decision?";

/** Whether leaving this label on an abstract, or none, could stop its full text from counting. */
const reversesWork = (card, label) => Boolean(card.has_full_text_work && card.vote) && ![card.vote.label, "relevant"].includes(label);

const isCalledOff = (card, label) => reversesWork(card, label) && !confirm(`${card.title}\n\n${FULL_TEXT_WARNING}`);

export function deciding(deck, sync, view) {
  let loading = null;

  function unread() {
    const tooSoon = view.millisecondsShown() < UNREAD_MS;
    if (tooSoon) toast("Too quick: this is a new citation, so it was not decided. Read it, then press again.");
    return tooSoon;
  }

  function actOn(card, change, label) {
    sync.make({ ...change, citation: card.id, seen: card.vote?.label ?? null, warned: reversesWork(card, label) });
  }

  /** A note stays while the label does, unless another is given. `grounds` are a full text's passage and page. */
  function decide(label, { reason = null, note, ...grounds } = {}) {
    const card = deck.current;
    if (!card || unread() || isCalledOff(card, label)) return;
    const vote = { label, reason, ...grounds, note: note ?? (card.vote?.label === label ? card.vote.note : "") };
    deck.goBack(deck.stepsBack - 1);
    if (sameVote(vote, card.vote)) return view.draw();
    toast("");
    actOn(card, { action: "decide", ...vote, seconds: secondsOn(card) }, label);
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

  /** Puts a full text by as not retrieved, awaiting classification or ongoing. */
  function mark(state) {
    const card = deck.current;
    if (!card || unread()) return;
    deck.goBack(deck.stepsBack - 1);
    sync.make({ action: "mark", citation: card.id, state });
    toast(`Marked as ${describeMark(state)}.`);
  }

  function withdraw() {
    const card = deck.current;
    if (isCalledOff(card)) return;
    actOn(card, { action: "undo", withdraw: true });
    view.draw({ read: true });
    toast("Withdrawn. Undo brings your vote back.");
  }

  async function undo() {
    while (deck.needsEarlier) if (!(await loadEarlier())) return;
    const card = deck.lastActedOn;
    if (!card) return toast("There is nothing to undo.");
    const { putBy, vote, state } = card;
    const restored = card.acts.at(-2)?.label;
    if (!putBy && isCalledOff(card, restored)) return;
    if (putBy === "duplicate") sync.make({ action: "unmerge", citation: card.id });
    else if (putBy === "mark") sync.make({ action: "mark", citation: card.id, state: TO_ASSESS });
    else if (putBy) sync.undoSkip(card.id);
    else actOn(card, { action: "undo", withdraw: false }, restored);
    deck.viewing = card.vote ? card.id : null;
    view.draw({ read: true });
    const putAs = { duplicate: "marked as a duplicate", skip: "skipped", mark: `marked as ${describeMark(state) ?? "one to assess"}` };
    const was = putAs[putBy] ?? (vote ? describeVote(vote) : "withdrawn");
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
    if (back > 0 && deck.stepsBack === deck.past.length && !deck.earlier) toast("You have no earlier decision.");
    deck.goBack(deck.stepsBack + back);
    view.draw({ read: true });
    if (deck.viewing && deck.current.version !== deck.version) sync.refresh();
    loadAhead();
  }

  return {
    decide,
    mark,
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
