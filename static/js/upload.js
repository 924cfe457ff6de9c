// Sends the import form as soon as files are chosen or dropped on it.

const form = document.querySelector(".drop-zone");
const input = form.querySelector("input[type=file]");

input.addEventListener("change", () => {
  if (!input.files.length) return;
  form.querySelector(".sending").hidden = false;
  form.requestSubmit();
});
form.addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("over");
});
form.addEventListener("dragleave", () => form.classList.remove("over"));
form.addEventListener("drop", (event) => {
  event.preventDefault();
  input.files = event.dataTransfer.files;
  input.dispatchEvent(new Event("change"));
});
