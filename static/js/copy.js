// A button with data-copy copies the field or the text that has that id.

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const source = document.getElementById(button.dataset.copy);
    try {
      await navigator.clipboard.writeText(source.value ?? source.innerText);
      button.textContent = "Copied";
    } catch {
      // A site without HTTPS has no clipboard.
      if (source.select) source.select();
      else getSelection().selectAllChildren(source);
      button.textContent = "Selected. Now copy it";
    }
  });
}
