// The page on which full texts are screened.

import { assessing } from "./screen/full-texts/assessing.js";
import { finding } from "./screen/full-texts/finding.js";
import { link, linked } from "./screen/full-texts/link.js";
import { missingPdf } from "./screen/full-texts/missing-pdf.js";
import { modelPassages } from "./screen/full-texts/model-passages.js";
import { Passage } from "./screen/full-texts/passage.js";
import { Reader } from "./screen/full-texts/reader.js";
import { start } from "./screen/start.js";

function ownParts({ deck, sync, view, acts }) {
  const reader = new Reader(deck, sync);
  const passage = new Passage(reader);
  return [reader, passage, finding(reader), missingPdf(deck, sync, reader), assessing(deck, sync, view, acts, passage), linked(sync, reader), modelPassages(reader)];
}

start({
  keys: {
    e: "irrelevant",
    i: "explainKeys", // Irrelevant on the other page, and easily taken for Include here
    m: "explainKeys",
    x: "notRetrieved",
    w: "awaitingClassification",
    o: "ongoing",
    a: "abstract",
    "+": "zoomIn",
    "=": "zoomIn",
    "-": "zoomOut",
    0: "fit",
  },
  opening: link.citation,
  ownParts,
});
