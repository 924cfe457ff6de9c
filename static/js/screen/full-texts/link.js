// ?citation=ID&page=N opens that report at that page.

import { element, toast } from "../page.js";

const query = new URLSearchParams(location.search);
const number = (name) => (/^[1-9]\d{0,14}$/.test(query.get(name)) ? Number(query.get(name)) : null);

export const link = { citation: number("citation"), page: number("page") };

export function linked(sync, reader) {
  let state = link.citation ? "awaited" : "left";

  function draw(card) {
    const isLinked = card?.id === link.citation;
    if (state === "awaited" && isLinked) {
      state = "shown";
      if (link.page) reader.openArticleAt(link.page);
    } else if (!isLinked && (state === "shown" || (state === "awaited" && sync.loaded))) {
      if (state === "awaited") toast("That citation has no full text to screen.");
      state = "left";
      history.replaceState(null, "", location.pathname); // so that a reload goes on from here
    }
    element("linked").hidden = state !== "shown" || Boolean(card.vote);
  }

  return { draw };
}
