// What all dialogs do, and those that every stage has.

import { all, element } from "./page.js";

export const open = (name) => element(`${name}-dialog`).showModal();

export function dialogs() {
  for (const dialog of all("dialog")) {
    dialog.addEventListener("click", (event) => event.target.closest("[data-close]") && dialog.close());
    dialog.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("textarea")) return;
      event.preventDefault();
      event.target.form.requestSubmit();
    });
  }

  function draw(card, isNew) {
    for (const dialog of isNew ? all("dialog[data-about-citation]") : []) {
      dialog.close();
      dialog.querySelector("form")?.reset();
    }
  }

  return { draw, commands: Object.fromEntries(["reasons", "more", "display", "help"].map((name) => [name, () => open(name)])) };
}
