// The desk's score boxes. Where a score is one digit, a result is three keys: 7, 4 and Enter.
"use strict";

(() => {
  // Assigning a value marks it as the reader's own, so a refused score outlasts the next poll.
  for (const box of document.querySelectorAll(".boxes [aria-invalid]")) box.value = box.defaultValue;

  let arrivedIn = null;
  const boxesBeside = (box) => [...(box.closest(".boxes")?.querySelectorAll("input") ?? [])];

  document.addEventListener("input", ({ target, inputType }) => {
    const boxes = boxesBeside(target);
    const next = boxes[boxes.indexOf(target) + 1];
    const typedOne = inputType === "insertText" && /^\d$/.test(target.value);
    arrivedIn = typedOne && next?.value === "" && target.closest("[data-one-digit]") ? next : null;
    arrivedIn?.focus();
  });

  // Somebody who moves on by habit is already there, and Backspace goes back for a second digit.
  document.addEventListener("keydown", (press) => {
    const { target, key, shiftKey } = press;
    const boxes = boxesBeside(target);
    if (!boxes.includes(target)) return;
    const place = boxes.indexOf(target);
    if (target === arrivedIn && !shiftKey && ["Tab", "Enter", "-", " "].includes(key)) arrivedIn = null;
    else if (key === "Enter" && target.value && boxes[place + 1]?.value === "") boxes[place + 1].focus();
    else if (key === "Backspace" && !target.value && place) boxes[place - 1].focus();
    else return;
    press.preventDefault();
  });
})();
