// Says why no PDF is shown, and takes one that is chosen or dropped on the page.

import { send } from "../../http.js";
import { TO_ASSESS } from "../deck.js";
import { element, setText, toast } from "../page.js";
import { routeFor } from "./reader.js";

export function missingPdf(deck, sync, reader) {
  const input = element("pdf-file");
  const news = new Map(); // by citation, how its upload is going
  let choosingFor;

  async function upload(card, file) {
    const body = new FormData();
    body.set("file", file);
    news.set(card.id, `Adding ${file.name}…`);
    sync.onChange();
    try {
      await send("POST", routeFor(sync.urls.upload, card), body);
      news.delete(card.id);
      sync.refresh();
    } catch (error) {
      news.set(card.id, `The PDF was not added. ${error.message}`);
      if (deck.current?.id !== card.id) toast(`${file.name} was not added. ${error.message}`);
    }
    sync.onChange();
  }

  function addPdf() {
    choosingFor = deck.current;
    input.click();
  }

  input.addEventListener("change", () => {
    if (input.files.length) upload(choosingFor, input.files[0]);
    input.value = "";
  });
  // Anywhere, or the browser would leave the page to show the file.
  const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => holdsFiles(event) && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    const [card, { files }] = [deck.current, event.dataTransfer];
    if (card?.article) toast("This report has a PDF. To replace it, follow the link in its title.");
    else if (files.length !== 1) toast("Drop only this report's PDF here.");
    else if (card) upload(card, files[0]);
  });

  function draw(card) {
    const problem = reader.pdf?.problem;
    element("no-pdf").hidden = !card || (!problem && Boolean(card.article));
    setText(element("no-pdf-wording"), problem || news.get(card?.id) || card?.unreadable.at(-1) || "This report has no PDF yet. When you have found it, add it or drop it here.");
    element("retry-pdf").hidden = element("file-link").hidden = !problem;
    if (problem) element("file-link").href = reader.pdf.file.url;
    element("library-link").hidden = !card?.library_url || Boolean(card.article);
    if (card?.library_url) element("library-link").href = card.library_url;
    element("add-pdf").hidden = Boolean(card?.article);
    element("not-retrieved").hidden = Boolean(card?.article) || card?.state !== TO_ASSESS;
  }

  return { draw, commands: { addPdf } };
}
