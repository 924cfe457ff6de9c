// Runs commands from the keyboard, and from buttons that name one in data-command.

import { all } from "./page.js";

// Those of every stage.
const COMMANDS = {
  r: "relevant",
  u: "undo",
  s: "skip",
  t: "tag",
  n: "note",
  h: "term",
  v: "display",
  f: "search",
  "/": "search",
  "?": "help",
  ArrowLeft: "back",
  ArrowRight: "forward",
  Escape: "resume",
};

/** The key's own character if it is a Latin one, and otherwise the one that a US keyboard has there. */
export function keyOf({ key = "", code = "", shiftKey }) {
  if (/^[a-z]$/i.test(key)) return shiftKey ? key.toUpperCase() : key.toLowerCase(); // despite Caps Lock
  if (key in COMMANDS || /^\d$/.test(key)) return key;
  if (code.startsWith("Digit") && !shiftKey) return code.at(-1);
  if (code === "Slash") return shiftKey ? "?" : "/";
  if (code.startsWith("Key") && !/^[ -~]$/.test(key)) return shiftKey ? code[3] : code[3].toLowerCase();
  return key;
}

export const isPlain = (event) => !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing);

export function bindCommands(commands, ownKeys, shortcutsAreOn) {
  const keys = { ...COMMANDS, ...ownKeys };

  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
    if (event.defaultPrevented || !isPlain(event) || document.querySelector("dialog[open]")) return;
    // The focus lingers for a moment in a dialog that has just closed.
    if (event.target.closest("input, textarea, select, #term-picker") && !event.target.closest("dialog")) {
      if (event.key === "Escape") event.target.blur();
      return;
    }
    const key = keyOf(event);
    if (key.length === 1 ? !shortcutsAreOn() : event.shiftKey) return;
    const name = keys[key] ?? keys[key.toLowerCase()];
    const reason = /^[1-9]$/.test(key) && all("aside [data-reason]")[key - 1];
    if (!name && !reason) return;
    event.preventDefault();
    if (event.repeat && !key.startsWith("Arrow")) return;
    if (reason) commands.reason(reason.dataset);
    else commands[name]();
  });

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-command]");
    if (!button) return;
    button.closest("dialog")?.close();
    // Or the space bar, meant to scroll, would press it again.
    if (event.detail) document.activeElement.blur();
    commands[button.dataset.command](button.dataset);
  });
}
