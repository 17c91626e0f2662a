// Counts down each .clock by the server's time, so that a screen whose own clock is wrong still agrees.
"use strict";

(() => {
  const LAST_MINUTES_S = 120;
  let ahead = null;

  function secondsLeft({ endsAt, pausedWith }) {
    if (pausedWith) return Number(pausedWith);
    return endsAt && ahead !== null ? Math.max(0, Math.ceil((endsAt - Date.now() - ahead) / 1000)) : null;
  }

  function tick() {
    for (const clock of document.querySelectorAll(".clock")) {
      const left = secondsLeft(clock.dataset);
      if (left === null) continue;
      const time = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time!";
      const text = clock.dataset.pausedWith ? `${time} paused` : time;
      if (clock.textContent !== text) clock.textContent = text;
      clock.classList.toggle("short", left <= LAST_MINUTES_S);
    }
  }

  document.addEventListener("server-time", ({ detail }) => {
    // An answer is always a little late, so a small step back is only the network being slow.
    const reading = detail - Date.now();
    if (ahead === null || reading > ahead || reading < ahead - 2000) ahead = reading;
    tick();
  });
  document.addEventListener("live-changed", tick);
  setInterval(tick, 200);
  tick();
})();
