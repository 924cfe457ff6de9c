// Copies the methods paragraph. Without HTTPS there is no clipboard, so the text is selected instead.

document.getElementById("copy")?.addEventListener("click", async () => {
  const paragraph = document.getElementById("methods");
  const status = document.getElementById("copied");
  try {
    await navigator.clipboard.writeText(paragraph.textContent);
    status.textContent = "Copied.";
  } catch {
    getSelection().selectAllChildren(paragraph);
    status.textContent = "Selected: copy it with your keyboard.";
  }
});
