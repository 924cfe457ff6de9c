// The page on which titles and abstracts are screened.

import { abstractDialogs } from "./screen/abstract-dialogs.js";
import { start } from "./screen/start.js";

start({
  keys: { m: "maybe", M: "ask", i: "irrelevant", a: "abstract", d: "duplicate" },
  ownParts: ({ deck, sync, acts }) => [abstractDialogs(deck, sync, acts)],
});
