// The passages to which a language model points, each a way to its page.

import { element, make, whenChanged } from "../page.js";

export function modelPassages(reader) {
  const passage = ({ page, quote }) =>
    make(
      "p",
      {},
      make("button", { className: "quiet small", onclick: () => reader.openArticleAt(page) }, `Page ${page}`),
      make("q", { dir: "auto" }, quote),
    );
  const show = whenChanged((found) => {
    element("model-passages").hidden = !found.length;
    element("model-passage-list").replaceChildren(
      ...found.map(({ criterion, passages }) => make("div", {}, make("strong", { dir: "auto" }, criterion), ...passages.map(passage))),
    );
  });
  return { draw: (card) => show(card?.passages ?? []) };
}
