// The screening page: puts its parts together.

import { annotating } from "./desk/annotating.js";
import { deciding } from "./desk/deciding.js";
import { Deck } from "./desk/deck.js";
import { dialogs } from "./desk/dialogs.js";
import { shortcutsAreOn } from "./desk/display.js";
import "./desk/every-page.js";
import { bindCommands } from "./desk/keys.js";
import { keepShell } from "./desk/offline.js";
import { Outbox } from "./desk/outbox.js";
import { element } from "./desk/page.js";
import { saving } from "./desk/saving.js";
import { watch } from "./desk/storage.js";
import { Sync } from "./desk/sync.js";
import { termPicker } from "./desk/term-picker.js";
import { View } from "./desk/view.js";

const PATIENCE_MS = 2000;

const { seat, ...urls } = element("desk").dataset;
const deck = new Deck();
const outbox = new Outbox(seat, urls.save);
const sync = new Sync(deck, outbox, urls, onChange);
const view = new View(deck, sync);
const acts = deciding(deck, sync, view);
const parts = [annotating(deck, sync), termPicker(sync), dialogs(deck, sync, acts), saving(outbox, sync)];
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
  view.parts = parts.map((part) => part.draw);
  view.draw();
  bindCommands(Object.assign(acts.commands, ...parts.map((part) => part.commands)), shortcutsAreOn);
}

watch("user", () => location.reload()); // signed out, or in as someone else, in another tab
sync.start();
setTimeout(begin, PATIENCE_MS);
