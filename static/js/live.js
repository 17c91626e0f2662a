// Keeps the page's #live region current by polling its own address with the page's ETag.
"use strict";

(() => {
  const EVERY_MS = 1500;
  const PATIENCE_MS = 5000;
  const lost = document.getElementById("lost");
  let etag = "";
  let shown = document.getElementById("live")?.innerHTML;

  function show(html) {
    const region = document.getElementById("live");
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("live");
    if (!fresh) return location.reload();
    if (fresh.innerHTML === shown) return;
    shown = fresh.innerHTML;
    region.innerHTML = shown;
  }

  async function poll() {
    try {
      const response = await fetch(location.href, {
        cache: "no-store",
        headers: etag ? { "If-None-Match": etag } : {},
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      if (response.status === 200) {
        etag = response.headers.get("ETag");
        show(await response.text());
      }
      lost.hidden = response.status < 500;
    } catch {
      lost.hidden = false;
    }
    setTimeout(poll, EVERY_MS);
  }

  if (shown !== undefined && location.protocol !== "file:") setTimeout(poll, EVERY_MS);
})();
