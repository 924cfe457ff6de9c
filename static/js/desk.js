// The screening page.

import { send } from "./http.js";

const KEYS = { r: "relevant", m: "maybe", i: "irrelevant" };
const desk = document.querySelector(".desk");
const element = (id) => document.getElementById(id);
const decisionUrl = (citation) => `${desk.dataset.api}citations/${citation.id}/decision/`;

let queue = []; // the citation on screen, then those already loaded
let shownAt = 0;
let requests = Promise.resolve();
const history = [];

/** Requests go one at a time, so that the server sees them in the order they were made. */
function inTurn(work) {
  requests = requests.then(work).then(
    () => (element("problem").hidden = true),
    (error) => Object.assign(element("problem"), { hidden: false, textContent: `Not saved. ${error.message}` }),
  );
}

function show() {
  const [citation] = queue;
  if (element("citation").dataset.id !== String(citation?.id)) {
    shownAt = performance.now();
    scrollTo(0, 0);
  }
  element("citation").dataset.id = citation?.id;
  element("citation").innerHTML = citation?.html ?? "";
  for (const button of document.querySelectorAll("[data-label]")) button.disabled = !citation;
  element("undo").disabled = !history.length;
}

async function load() {
  const { citations, progress, importing } = await send("POST", desk.dataset.queue);
  const open = citations.filter((citation) => !history.some((decided) => decided.id === citation.id));
  const onScreen = queue.slice(0, 1).map((shown) => open.find(({ id }) => id === shown.id) ?? shown);
  queue = [...onScreen, ...open.filter(({ id }) => id !== onScreen[0]?.id)];
  Object.assign(element("progress"), { max: progress.citations || 1, value: progress.screened });
  element("counts").textContent = `${progress.screened} of ${progress.citations} screened, ${progress.mine} by you`;
  element("importing").hidden = !importing;
  element("finished").hidden = citations.length > 0 || queue.length > 0 || importing;
  if (importing) setTimeout(() => inTurn(load), 500);
  show();
}

function decide(label) {
  const citation = queue.shift();
  if (!citation) return;
  const seconds = (performance.now() - shownAt) / 1000;
  history.push(citation);
  show();
  inTurn(async () => {
    try {
      await send("PUT", decisionUrl(citation), { label, seconds });
    } catch (error) {
      if (history.includes(citation)) queue.unshift(...history.splice(history.indexOf(citation), 1));
      show();
      throw error;
    }
    await load();
  });
}

function undo() {
  const citation = history.pop();
  if (!citation) return;
  queue.unshift(citation);
  show();
  inTurn(() => send("DELETE", decisionUrl(citation)).then(load));
}

for (const button of document.querySelectorAll("[data-label]")) {
  button.addEventListener("click", () => decide(button.dataset.label));
}
element("undo").addEventListener("click", undo);

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
  const key = event.key.toLowerCase();
  if (key in KEYS) decide(KEYS[key]);
  if (key === "u") undo();
});

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  if (!selection.isCollapsed && element("citation").contains(selection.anchorNode)) {
    element("term").value = selection.toString().trim();
  }
});

element("term-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const term = { text: element("term").value, level: Number(event.submitter.value) };
  event.target.reset();
  document.activeElement.blur();
  inTurn(() => send("POST", `${desk.dataset.api}terms/`, term).then(load));
});

inTurn(load);
