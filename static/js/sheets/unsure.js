// Checking a photo's reading: Enter goes from one unsure cell to the next, and from the last to Accept.

import { goTo } from "./grid.js";

/** Marks the cells, and returns where the cursor starts. */
export function walkUnsureCells({ form, grid, cells }) {
  const accept = document.getElementById("save");
  const inputOf = ([hand, name]) => {
    while (grid.rows.length < hand) grid.addRow();
    return hand ? grid.input(grid.rows[hand - 1], name) : form.elements[name];
  };
  const unseen = new Set(cells.map(inputOf).filter(Boolean));
  for (const input of unseen) {
    input.classList.add("unsure");
    input.setAttribute("aria-description", "Unsure. Compare it with the photo.");
    // Its column may be one that this typist keeps out of sight.
    const column = input.closest("[data-column]")?.dataset.column;
    for (const part of form.querySelectorAll(`[data-column="${column}"]`)) part.hidden = false;
  }
  const next = () => [...unseen][0] ?? accept;
  const settle = (input) => {
    unseen.delete(input);
    input.classList.remove("unsure");
    input.removeAttribute("aria-description");
  };

  form.addEventListener("input", ({ target }) => settle(target));
  form.addEventListener(
    "keydown",
    (event) => {
      const { key, target, repeat } = event;
      if (key !== "Enter" || !(target === accept || target.matches("#grid input, [data-final], #id_outcome"))) return;
      if (target === accept && !repeat) return;
      // A hand that is added below the paper's own is typed in the usual way.
      const row = target.closest("tr");
      if (row && !row.querySelector("svg") && !grid.isEmpty(row)) return;
      event.preventDefault();
      event.stopPropagation();
      // A key that is held down has looked at nothing.
      if (repeat) return;
      settle(target);
      goTo(next());
    },
    { capture: true },
  );
  return next();
}
