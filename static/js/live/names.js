// Narrows a long list of names to those that hold what has been typed.
"use strict";

(() => {
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  function narrow() {
    const wanted = plain(document.getElementById("find")?.value ?? "").trim();
    const names = [...document.querySelectorAll(".names li")];
    for (const name of names) name.hidden = !plain(name.textContent).includes(wanted);
    document.getElementById("nobody")?.toggleAttribute("hidden", names.some((name) => !name.hidden));
  }

  document.addEventListener("input", narrow);
  document.addEventListener("live-changed", narrow);
})();
