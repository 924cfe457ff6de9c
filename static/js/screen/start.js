// Puts a screening page together, from the parts that every stage has and those of its own.

import { annotating } from "./annotating.js";
import { deciding } from "./deciding.js";
import { Deck } from "./deck.js";
import { dialogs } from "./dialogs.js";
import { shortcutsAreOn } from "./display.js";
import "./every-page.js";
import { bindCommands } from "./keys.js";
import { keepShell } from "./offline.js";
import { Outbox } from "./outbox.js";
import { element } from "./page.js";
import { protocol } from "./protocol.js";
import { saving } from "./saving.js";
import { watch } from "./storage.js";
import { Sync } from "./sync.js";
import { termPicker } from "./term-picker.js";
import { View } from "./view.js";

const PATIENCE_MS = 2000;

/**
 * `ownParts` is given what they may work with. Each part may `draw` the card on screen, and have `commands`.
 * `keys` names the stage's commands. `opening` is a citation to show first.
 */
export function start({ ownParts, keys, opening }) {
  const { owner, ...urls } = element("screen").dataset;
  const deck = new Deck();
  const outbox = new Outbox(owner, urls.save);
  const sync = new Sync(deck, outbox, urls, onChange);
  const view = new View(deck, sync);
  const acts = deciding(deck, sync, view);
  const parts = [annotating(deck, sync), termPicker(sync), dialogs(), saving(outbox, sync), protocol(sync, view), ...ownParts({ deck, sync, view, acts })];
  let begun = false;
  let shellKept;

  /** The reserve from the last visit may be out of date, so it shows only if the server does not answer. */
  function onChange() {
    if (begun) view.draw();
    else if (sync.loaded || sync.trouble) begin();
    if (sync.loaded) shellKept ??= keepShell(urls.worker);
  }

  function begin() {
    if (begun) return;
    begun = true;
    if (deck.current) sync.holdStill();
    view.parts = parts.flatMap((part) => part.draw ?? []);
    view.draw();
    bindCommands(Object.assign(acts.commands, ...parts.map((part) => part.commands)), keys, shortcutsAreOn);
  }

  watch("user", () => location.reload()); // signed out, or in as someone else, in another tab
  sync.start(opening);
  setTimeout(begin, PATIENCE_MS);
}
