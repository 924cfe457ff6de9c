// The screening page: puts its parts together.

import { annotating } from "./screen/annotating.js";
import { deciding } from "./screen/deciding.js";
import { Deck } from "./screen/deck.js";
import { dialogs } from "./screen/dialogs.js";
import { shortcutsAreOn } from "./screen/display.js";
import "./screen/every-page.js";
import { bindCommands } from "./screen/keys.js";
import { keepShell } from "./screen/offline.js";
import { Outbox } from "./screen/outbox.js";
import { element } from "./screen/page.js";
import { saving } from "./screen/saving.js";
import { watch } from "./screen/storage.js";
import { Sync } from "./screen/sync.js";
import { termPicker } from "./screen/term-picker.js";
import { View } from "./screen/view.js";

const PATIENCE_MS = 2000;

const { owner, ...urls } = element("screen").dataset;
const deck = new Deck();
const outbox = new Outbox(owner, urls.save);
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
