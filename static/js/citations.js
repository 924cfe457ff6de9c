// Ticking rows of the list of citations or of full texts, and the bar that acts on them.

import "./tag-field.js";

const form = document.getElementById("results");

function show(event) {
  const boxes = [...form.querySelectorAll("[name=id]")];
  const { everything, expected, action, label } = form.elements;
  const page = document.getElementById("tick-page");
  if (event.target === page || event.target === everything) {
    for (const box of boxes) box.checked = event.target.checked;
  }
  const ticked = boxes.filter((box) => box.checked).length;
  page.checked = ticked === boxes.length;
  page.indeterminate = ticked > 0 && !page.checked;
  if (everything && !page.checked) everything.checked = false;

  const count = everything?.checked ? Number(expected.value) : ticked;
  const selected = document.getElementById("selected");
  const citations = `${count.toLocaleString("en")} ${selected.dataset.noun}${count === 1 ? "" : "s"}`;
  selected.textContent = citations;
  document.getElementById("bulk").hidden = !count;
  for (const part of form.querySelectorAll("[data-for]")) {
    part.hidden = part.disabled = !part.dataset.for.split(" ").includes(action.value);
  }
  const workedOn = everything?.checked ? Number(everything.dataset.workedOn) : form.querySelectorAll("[name=id][data-worked-on]:checked").length;
  const warning =
    workedOn && label.value !== "relevant"
      ? ` Work has been done on the full texts of ${workedOn} of them. If a citation stops being relevant, that work is kept but does not count until the citation is relevant again.`
      : "";
  if (action.value === "decide") form.dataset.confirm = `Mark ${citations} ${label.value} as your own vote?${warning}`;
  else delete form.dataset.confirm;
}

// Arrow keys choose every order on their way, so only a pointer's choice is applied at once.
const sort = document.getElementById("sort");
let byPointer = false;
sort?.addEventListener("pointerdown", () => (byPointer = true));
sort?.addEventListener("keydown", () => (byPointer = false));
sort?.addEventListener("change", () => byPointer && sort.form.requestSubmit());

if (form) {
  form.addEventListener("change", show);
  const bar = document.getElementById("bulk");
  new ResizeObserver(() => document.documentElement.style.setProperty("--bulk", `${bar.offsetHeight}px`)).observe(bar);
  addEventListener("pageshow", show); // going back restores the ticks
}
