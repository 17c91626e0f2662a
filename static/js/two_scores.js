// Where a game is won with one digit, two digits in a score's box are often both scores: 47 is 4–7.
"use strict";

// It runs before the page's own listeners, so that they never see the two digits together.
document.addEventListener(
  "input",
  ({ target, inputType }) => {
    const group = target.closest("[data-winning-digit]");
    const boxes = [...(group?.querySelectorAll("input") ?? [])];
    const next = boxes[boxes.indexOf(target) + 1];
    if (!next || inputType !== "insertText" || !/^\d\d$/.test(target.value)) return;
    // A score can pass ten, so a 1 before a digit that does not win is left alone.
    if (target.value[0] === "1" && target.value[1] < group.dataset.winningDigit) return;
    [target.value, next.value] = target.value;
    next.focus();
  },
  true,
);
