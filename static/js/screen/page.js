// Small helpers for the page.

const TOAST_MS = 3500;
let toastTimer;

export const element = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];

/** Strings among the children become text, never markup. */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves equal text alone, which a screen reader would otherwise read out again. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** "1 change is", "2 changes are". */
export const count = (number, noun) => (number === 1 ? `1 ${noun} is` : `${number.toLocaleString("en")} ${noun}s are`);

export function toast(text) {
  element("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element("toast").textContent = ""), TOAST_MS);
}

/** Calls `draw` only when the value has changed, so that nothing is rebuilt under the pointer or the focus. */
export function whenChanged(draw) {
  let drawn;
  return (value) => {
    const now = JSON.stringify(value);
    if (now !== drawn) draw(value);
    drawn = now;
  };
}

/** A stage whose users know a label by another word has that word on the label's button. */
export const wordFor = (label) => document.querySelector(`[data-label="${label}"]`)?.dataset.word ?? label;

export const describeMark = (state) => document.querySelector(`[data-mark="${state}"]`)?.dataset.word;

export function describeVote({ label, reason }) {
  const why = document.querySelector(`[data-reason="${reason}"] span`)?.textContent;
  return why ? `${wordFor(label)} (${why})` : wordFor(label);
}
