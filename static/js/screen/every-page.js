// What every page does for the screening page: forget a signed-out user's reading, and send what they left unsent.

import { Outbox, needsSignIn } from "./outbox.js";
import { count, make } from "./page.js";
import * as storage from "./storage.js";

const user = document.querySelector("meta[name=winnow-user]").content || null;

function signOut() {
  storage.remove("user");
  storage.forgetReading();
}

if (!user || storage.read("user") !== user) {
  signOut();
  if (user) storage.write("user", user);
}

// On the window, so that it comes after any other listener that may cancel.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || !event.target.matches(".account form")) return;
  const unsent = Outbox.allOf(user).flatMap((outbox) => outbox.entries).length;
  const question = `${count(unsent, "change")} not saved yet, and will wait in this browser until you sign in again. Sign out?`;
  if (unsent && !confirm(question)) event.preventDefault();
  else signOut();
});

async function sendLeftovers(outbox) {
  const error = await outbox.flush().catch((error) => error);
  const left = error ? outbox.entries : outbox.refused;
  if (!left.length) return;
  const notice = make("p", { className: "notice warning", role: "status" }, `${count(left.length, "change")} not saved from your screening. `);
  if (needsSignIn(error) && error.status !== 401) {
    const discard = () => {
      left.forEach((entry) => outbox.discard(entry));
      notice.remove();
    };
    notice.append("You are no longer in that project. ", make("button", { className: "small", onclick: discard }, "Discard"));
  } else {
    notice.append(make("a", { href: new URL("..", new URL(left[0].url, location)) }, "Open the screening page"));
  }
  document.querySelector("main").prepend(notice);
}

const ownKey = document.querySelector("[data-owner]")?.dataset.owner;
if (user) Outbox.allOf(user).filter(({ owner }) => owner !== ownKey).forEach(sendLeftovers);
