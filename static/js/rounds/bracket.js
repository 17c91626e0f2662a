// A bracket is wider than a phone. It opens on the round in play, or on the final once that is over.
const frame = document.querySelector(".bracket-frame");
const wanted = frame.querySelector(".box.due") ?? frame.querySelector(".tree .stack:last-child .box");
if (wanted && !location.hash) {
  const overhang = wanted.getBoundingClientRect().right - frame.getBoundingClientRect().right;
  frame.scrollLeft = Math.max(0, overhang + 8);
}
