// Finds words in the PDF. The browser's own search would miss the pages that are not drawn yet.

import { element, setText, toast } from "../page.js";

const PENDING = 3; // pdf.js's FindState

export function finding(reader) {
  const [form, input, found] = ["find", "find-text", "found"].map(element);
  const heard = new WeakSet();
  let searched = null; // the viewer that shows matches

  function report(viewer, { matchesCount: { current, total }, state }) {
    if (viewer !== searched) return;
    const hasText = viewer.container.querySelector(".textLayer span");
    const none = hasText ? "Not found" : "Not found: this is a scan, with no text";
    setText(found, total ? `${current} of ${total}` : state === PENDING || !input.value.trim() ? "" : none);
  }

  function find(options) {
    const { viewer } = reader;
    if (!viewer) return;
    if (!heard.has(viewer)) {
      heard.add(viewer);
      for (const name of ["updatefindcontrolstate", "updatefindmatchescount"]) viewer.eventBus.on(name, (news) => report(viewer, news));
    }
    searched = viewer;
    viewer.eventBus.dispatch("find", { query: input.value.trim(), highlightAll: true, ...options });
  }

  function close() {
    const hadFocus = form.contains(document.activeElement);
    form.hidden = true;
    searched?.eventBus.dispatch("findbarclose", {});
    searched = null;
    setText(found, "");
    if (hadFocus) reader.focus();
  }

  function search() {
    if (!reader.viewer) return toast("There is no PDF in view to search.");
    form.hidden = false;
    input.focus();
    input.select();
  }

  input.addEventListener("input", () => find({ type: "" }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    find({ type: "again" });
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
    else if (event.key === "Enter" && event.shiftKey) find({ type: "again", findPrevious: true });
    else return;
    event.preventDefault();
  });
  element("find-previous").addEventListener("click", () => find({ type: "again", findPrevious: true }));
  element("find-close").addEventListener("click", close);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "f" || !(event.ctrlKey || event.metaKey) || !reader.viewer || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    search();
  });
  reader.onTurn.push(close);

  return { commands: { search } };
}
