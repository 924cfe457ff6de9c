// What happens as any form is sent.

import { randomId } from "../http.js";

// A form or its button with data-confirm asks that question first.
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// The second click of a double click can land on the next page, where the server would take it for a new act.
// Buttons that a script handles ask for the same guard with data-once.
function ignoreSecondClick(event) {
  const button = event.detail > 1 && event.target.closest("button");
  if (!button || !(button.form?.method === "post" || button.closest("[data-once]"))) return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("click", ignoreSecondClick, { capture: true });

// The server acts once on equal requests. A form that is sent again after going back to it is a new act.
let visit = randomId();
addEventListener("pageshow", (event) => event.persisted && (visit = randomId()));
document.addEventListener("formdata", ({ target, formData }) => target.method === "post" && formData.set("visit", visit));
