// Keeps New event's word on when play will end in step with the answers. The server works it out.
"use strict";

(() => {
  const form = document.getElementById("questions");
  const ending = document.getElementById("ending");
  let latest = 0;

  form.addEventListener("input", async () => {
    const asked = ++latest;
    const answers = new URLSearchParams(new FormData(form));
    answers.delete("csrfmiddlewaretoken");
    answers.set("kind", new URLSearchParams(location.search).get("kind"));
    const html = await fetch(`?${answers}`).then((response) => response.text(), () => "");
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("ending");
    if (asked === latest) ending.textContent = fresh?.textContent ?? "The server cannot be reached.";
  });
})();
