// A button that copies the text of the field that it names.
"use strict";

for (const button of document.querySelectorAll("[data-copies]")) {
  const field = document.getElementById(button.dataset.copies);
  button.hidden = false;
  button.addEventListener("click", () => {
    field.select();
    // The clipboard API is missing over plain HTTP, which is all that a hall's network has.
    const copied = document.execCommand("copy");
    document.getElementById(`${field.id}-copied`).textContent = copied ? "Copied." : "It is selected. Copy it from the menu.";
  });
}
