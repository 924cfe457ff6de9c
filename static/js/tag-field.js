// Picking one of your private tags ticks "Private", so that its name is not shared by a slip.

document.getElementById("tag-name")?.addEventListener("input", ({ target }) => {
  const key = target.value.trim().toLowerCase();
  const same = [...target.list.options].filter((option) => option.value.toLowerCase() === key);
  if (same.length === 1 && "private" in same[0].dataset) target.form.elements.private.checked = true;
});
