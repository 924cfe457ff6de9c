// Someone else's newer version of a field, shown beside one's own. The server draws the same notice.

import { setValue } from "./fields.js";

/** Returns the notice, whose button takes their version. */
export function showClash(control, wording) {
  const notice = document.getElementById("clash").content.firstElementChild.cloneNode(true);
  if (wording) notice.querySelector("blockquote").textContent = wording;
  (control.closest(".field") ?? control.form).append(notice);
  return notice;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".clash button");
  if (!button?.dataset.useFor) return;
  setValue(button.form, button.dataset.useFor, [button.value, ...(button.value === "True" ? ["on"] : [])]); // a ticked box
  button.closest(".clash").remove();
});
