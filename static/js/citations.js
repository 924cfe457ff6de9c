// Ticking rows of the citations list, and the bar that acts on them.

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
  const citations = `${count.toLocaleString("en")} citation${count === 1 ? "" : "s"}`;
  document.getElementById("selected").textContent = citations;
  document.getElementById("bulk").hidden = !count;
  for (const part of form.querySelectorAll("[data-for]")) {
    part.hidden = part.disabled = !part.dataset.for.split(" ").includes(action.value);
  }
  if (action.value === "decide") form.dataset.confirm = `Mark ${citations} ${label.value} as your own decision?`;
  else delete form.dataset.confirm;
}

if (form) {
  form.addEventListener("change", show);
  const bar = document.getElementById("bulk");
  new ResizeObserver(() => document.documentElement.style.setProperty("--bulk", `${bar.offsetHeight}px`)).observe(bar);
  addEventListener("pageshow", show); // going back restores the ticks
}
