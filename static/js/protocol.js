// Adds the PICO headings that the inclusion criteria lack, below what is there.

const button = document.getElementById("add-headings");
const box = button.form.elements.inclusion_criteria;

button.addEventListener("click", () => {
  const typed = box.value.trimEnd();
  const lacking = button.dataset.headings.split(",").filter((heading) => !new RegExp(`^\\W*${heading}s?:`, "im").test(typed));
  box.focus();
  if (!lacking.length) return;
  const before = typed && `${typed}\n`;
  box.value = before + lacking.map((heading) => `${heading}:\n`).join("\n");
  box.selectionStart = box.selectionEnd = `${before}${lacking[0]}:\n`.length;
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
