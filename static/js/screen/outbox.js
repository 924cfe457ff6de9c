// Changes on their way to the server: kept for each owner (a user in a stage of a project), and sent in order.
// Each has a storage key of its own, so that two tabs never write over each other's.

import { randomId, send } from "../http.js";
import * as storage from "./storage.js";

const TIMEOUT_MS = 25_000;
const TURN_MS = 10_000;
const TRIES_BEFORE_SETTING_ASIDE = 4;
const MAX_KEEPALIVE_LENGTH = 15_000; // characters; browsers allow 64 KB

export const needsSignIn = (error) => [401, 403, 404].includes(error?.status);

/** Whether the fault is the connection's or the whole server's, rather than this change's. */
async function mayPass({ status }) {
  if (status !== 500) return [0, 408, 429].includes(status) || status > 500;
  const health = await fetch("/healthz", { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
  return !health?.ok;
}

export const post = (url, body, options) =>
  send("POST", url, body, { signal: AbortSignal.timeout(TIMEOUT_MS), ...options });

/** Changes with one subject set the same thing, so the later one makes the earlier pointless. */
function subject({ action, citation, kind, name, private: own, text }) {
  const detail = { note: kind, tag: [name, own], term: text }[action];
  return JSON.stringify([{ undo: "decide", unmerge: "duplicate" }[action] ?? action, citation, detail]);
}

/** A note replaces only the text that it was written over. Any other may be work that would be lost. */
const replaces = (change, earlier) =>
  subject(change) === subject(earlier) && (change.action !== "note" || change.seen === earlier.text);

const TAB = randomId();
const isOurTurn = (key) => storage.read(key)?.tab === TAB;

// A page that is closing must not keep the next one waiting for its turn.
let closing = false;
addEventListener("pageshow", () => (closing = false));
addEventListener("pagehide", () => {
  closing = true;
  storage.keys("turn:").filter(isOurTurn).forEach(storage.remove);
});

export class Outbox {
  constructor(owner, url) {
    Object.assign(this, { owner, url, prefix: `outbox:${owner}:`, turn: `turn:${owner}` });
  }

  /** Those of this user that hold anything. */
  static allOf(user) {
    const owners = new Set(storage.keys(`outbox:${user}-`).map((key) => key.split(":")[1]));
    return [...owners].map((owner) => new Outbox(owner));
  }

  /** Oldest first. Each holds a `change`, the `title` of its citation and, once set aside, a `refusal`. */
  get entries() {
    return storage.keys(this.prefix).map(storage.read).filter(Boolean);
  }

  get waiting() {
    return this.entries.filter((entry) => !entry.refusal);
  }

  get refused() {
    return this.entries.filter((entry) => entry.refusal);
  }

  get survivesReload() {
    return storage.keys(this.prefix).every(storage.survivesReload);
  }

  add(change, title) {
    const earlier = this.entries;
    const order = Math.max(Date.now(), (earlier.at(-1)?.order ?? 0) + 1); // the clock may be set back
    const key = `${this.prefix}${String(order).padStart(15, "0")}:${TAB}`;
    // A note arrives with every key press, and takes the last one's place unless the server may have that.
    const last = change.action === "note" && earlier.findLast((entry) => subject(entry.change) === subject(change));
    const continues = last && replaces(change, last.change) && (last.refusal || !last.tried);
    const seen = continues ? last.change.seen : change.seen;
    storage.write(key, { key, order, title, url: this.url, change: { request_id: randomId(), ...change, seen } });
    if (continues) this.discard(last);
  }

  discard(entry) {
    storage.remove(entry.key);
  }

  /** Calls back with each entry that another tab adds, and with null for anything else that it does here. */
  watch(callback) {
    storage.watch(this.prefix, (entry) => callback(entry?.failures || entry?.tried ? null : entry));
  }

  /** Sends what is waiting, unless another tab is doing so. Throws when the rest has to wait. */
  async flush(onProgress = () => {}) {
    try {
      let entry;
      while ((entry = this.waiting[0]) && this.#takeTurn()) {
        onProgress(await this.#send(entry));
      }
    } finally {
      if (isOurTurn(this.turn)) storage.remove(this.turn);
    }
  }

  /** Web Locks are absent on plain http. Should two tabs both get a turn, every change is safe to repeat. */
  #takeTurn() {
    const held = storage.read(this.turn);
    if (held && held.tab !== TAB && Math.abs(Date.now() - held.since) < TURN_MS) return false;
    if (!closing) storage.write(this.turn, { tab: TAB, since: Date.now() });
    return true;
  }

  /** Resolves to the change if it is saved, and to nothing if it is set aside. */
  async #send(entry) {
    if (entry.change.action === "note") storage.write(entry.key, Object.assign(entry, { tried: true }));
    const body = { ...entry.change, seat: this.owner };
    try {
      await post(entry.url, body, { keepalive: JSON.stringify(body).length < MAX_KEEPALIVE_LENGTH });
    } catch (error) {
      if (needsSignIn(error) || (await mayPass(error))) throw error;
      const failures = (entry.failures ?? 0) + 1;
      const setAside = error.status !== 500 || failures >= TRIES_BEFORE_SETTING_ASIDE;
      const refusal = setAside ? { message: error.message, clash: error.status === 409, theirs: error.answer.theirs } : undefined;
      if (setAside && entry.change.action === "note") this.#supersede(entry.change);
      if (storage.read(entry.key)) storage.write(entry.key, { ...entry, failures, refusal });
      if (setAside) return;
      throw error;
    }
    this.discard(entry);
    this.#supersede(entry.change);
    return entry.change;
  }

  #supersede(change) {
    for (const entry of this.refused) if (replaces(change, entry.change)) this.discard(entry);
  }
}
