// Sends photos as they are taken, chosen or dropped: one at a time, so that a pile is under no request's limit.

const form = document.getElementById("send");
const status = document.getElementById("sending");
const notes = document.getElementById("notes");
const queue = [];
let sent = 0;

function note(level, text) {
  const line = Object.assign(document.createElement("p"), { className: `notice ${level}`, textContent: text });
  return notes.appendChild(line);
}

function offerAgain(file, why) {
  const line = note("error", `${file.name} was not sent. ${why} `);
  const again = Object.assign(document.createElement("button"), { type: "button", textContent: "Try again" });
  again.addEventListener("click", () => {
    line.remove();
    add([file]);
  });
  line.append(again);
}

async function send(file) {
  const most = Number(form.dataset.maxBytes);
  if (file.size > most) return note("error", `${file.name}: A file may be at most ${most / 2 ** 20} MB.`);
  const body = new FormData(form);
  body.set("file", file);
  try {
    const response = await fetch(location.pathname, { method: "POST", body, headers: { Accept: "application/json" } });
    if (response.status === 429) return offerAgain(file, "That is too many in one minute.");
    if (response.redirected || response.status === 403) return offerAgain(file, "You are signed out.");
    if (!response.ok) return offerAgain(file, "The site could not take it.");
    const answer = await response.json();
    for (const [level, text] of answer.notes) note(level, text);
    if (!answer.notes.length) sent += 1;
  } catch {
    offerAgain(file, "The site cannot be reached.");
  }
}

async function add(files) {
  const idle = !queue.length;
  queue.push(...files);
  if (!idle) return;
  while (queue.length) {
    status.textContent = `Sending: ${queue.length} to go. Keep this page open.`;
    await send(queue[0]);
    queue.shift();
  }
  status.textContent = sent ? `${sent} sent.` : "";
}

form.querySelector("[data-plain]").hidden = true;
form.addEventListener("change", ({ target }) => {
  add([...target.files]);
  target.value = "";
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  add([...event.dataTransfer.files]);
});
addEventListener("beforeunload", (event) => queue.length && event.preventDefault());
