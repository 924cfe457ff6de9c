// Shows whether everything is saved, why not, and each change that the server would not take.

import { needsSignIn } from "./outbox.js";
import { count, describeVote, element, make, setText, whenChanged } from "./page.js";

function describe({ change, title }) {
  const what = {
    decide: `Your decision, ${describeVote(change)},`,
    undo: change.withdraw ? "Your withdrawal" : "Your undo",
    skip: "Your skip",
    tag: `The tag “${change.name}”`,
    note: "Your note",
    term: `The term “${change.text}”`,
    abstract: "The abstract",
    duplicate: "The duplicate mark",
    unmerge: "Your undo",
    mark: "Your mark",
  }[change.action];
  return title ? `${what} on “${title}”` : what;
}

function advice(trouble, outbox) {
  const waiting = outbox.waiting.length;
  const kept = outbox.survivesReload ? "kept in this browser" : "kept only while this page is open";
  const work = waiting ? `${count(waiting, "change")} ${kept}` : "Your work will be kept in this browser";
  if (!needsSignIn(trouble)) return `${trouble.message} ${work} until it is back.`;
  const cause = trouble.status === 401 ? trouble.message : "Someone else is signed in, or you have left this project.";
  return `${cause} ${work} until you sign in.`;
}

export function saving(outbox, sync) {
  function retry(entry) {
    outbox.discard(entry);
    const { clash, theirs = entry.change.seen } = entry.refusal;
    sync.make({ ...entry.change, overrule: clash, seen: theirs }, entry.title);
  }

  function discard(entry) {
    const { change, refusal } = entry;
    outbox.discard(entry);
    if (refusal.theirs !== undefined) sync.deck.apply({ ...change, text: refusal.theirs });
    sync.refresh();
    sync.onChange();
  }

  function row(entry) {
    const { clash, message, theirs } = entry.refusal;
    const isText = theirs !== undefined;
    const typed = entry.change.action === "term" ? "" : entry.change.text || entry.change.note;
    return make(
      "div",
      { className: "notice error row" },
      make("span", {}, `${describe(entry)} was not saved. ${message}`),
      isText ? make("span", {}, "Now: ", make("q", {}, theirs)) : "",
      typed || isText ? make("span", {}, isText ? "Yours: " : "", make("q", {}, typed ?? "")) : "",
      make("button", { className: "small", onclick: () => retry(entry) }, isText ? "Keep mine" : clash ? "Change it" : "Try again"),
      make("button", { className: "small", onclick: () => discard(entry) }, isText ? "Use that version" : clash ? "Leave it" : "Discard"),
    );
  }

  const drawRefused = whenChanged((entries) => element("refused").replaceChildren(...entries.map(row)));

  addEventListener("beforeunload", (event) => outbox.survivesReload || event.preventDefault());

  function draw() {
    const { waiting, refused } = outbox;
    const { trouble } = sync;
    let [state, words] = ["saved", "Saved"];
    if (refused.length) [state, words] = ["refused", `${refused.length} not saved`];
    else if (waiting.length) [state, words] = trouble ? ["waiting", `${waiting.length} waiting`] : ["saving", "Saving"];
    element("saved").dataset.state = state;
    setText(element("saved"), words);
    element("trouble").hidden = !trouble;
    if (trouble) setText(element("trouble-wording"), advice(trouble, outbox));
    element("sign-in").hidden = !needsSignIn(trouble);
    drawRefused(refused);
  }

  return { draw };
}
