// Shows a dropped PDF while someone looks for its citation.

import { Pdf } from "./screen/full-texts/pdf.js";

const preview = document.getElementById("preview");
const status = preview.querySelector("p");

function onChange() {
  status.hidden = pdf.painted;
  if (pdf.problem) status.textContent = pdf.problem;
  pdf.setInSight(!pdf.problem);
}

const pdf = new Pdf({ url: preview.dataset.url }, preview, "auto", { onChange, onText() {} });
