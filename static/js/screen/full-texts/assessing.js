// Including, excluding for a reason, and marking a report that cannot be assessed.

import { TO_ASSESS } from "../deck.js";
import { open } from "../dialogs.js";
import { shortcutsAreOn } from "../display.js";
import { isPlain, keyOf } from "../keys.js";
import { describeMark, element, setText, toast } from "../page.js";

export function assessing(deck, sync, view, acts, passage) {
  const reasons = element("reasons-dialog");

  /** A vote on a marked report would count nowhere, and the mark may be a colleague's. */
  function unlessMarked(command) {
    return (...given) => {
      const card = deck.current;
      if (card?.state === TO_ASSESS) command(...given);
      else if (card) toast(`This report is marked as ${describeMark(card.state)}. Remove the mark first.`);
    };
  }

  /** A passage stays while the reason does, unless another is selected. */
  function exclude(reason) {
    const { vote } = deck.current;
    const kept = vote?.reason === reason ? { passage: vote.passage, page: vote.page } : { note: "" };
    acts.decide("irrelevant", { reason, ...(passage.grounds ? { note: "", ...passage.grounds } : kept) });
  }

  function unmark() {
    sync.make({ action: "mark", citation: deck.current.id, state: TO_ASSESS });
    view.draw({ read: true });
  }

  const mark = unlessMarked(acts.mark);

  reasons.addEventListener("keydown", (event) => {
    const chosen = isPlain(event) && shortcutsAreOn() && reasons.querySelectorAll("[data-reason]")[keyOf(event) - 1];
    if (!chosen) return;
    event.preventDefault();
    chosen.click();
  });

  function draw(card) {
    element("marked").hidden = !card || card.state === TO_ASSESS;
    setText(element("marked-wording"), `This report is marked as ${describeMark(card?.state)}.`);
    const { passage: text, page } = card?.vote ?? {};
    element("own-passage").hidden = !text;
    setText(element("own-passage").querySelector("q"), text ?? "");
    element("own-page").hidden = !page;
    setText(element("own-page"), `Page ${page}`);
  }

  return {
    draw,
    commands: {
      relevant: unlessMarked(() => acts.decide("relevant")),
      irrelevant: unlessMarked(() => open("reasons")),
      reason: unlessMarked(({ reason }) => exclude(Number(reason))),
      mark: (button) => mark(button.mark),
      notRetrieved: () => mark("not_retrieved"),
      awaitingClassification: () => mark("awaiting_classification"),
      ongoing: () => mark("ongoing"),
      unmark,
      explainKeys: () => toast("For a full text, press R to include it or E to exclude it."),
    },
  };
}
