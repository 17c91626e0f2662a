// The pieces that the pad's screens are made of. Text goes in as text, never as markup.

const DOUBLE_TAP_MS = 500;

export function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

// Array.prototype.at came only with iOS 15.4.
export const last = (list) => list[list.length - 1];

export function button(kind, text, act) {
  const element = make(`button.${kind}`, text);
  element.addEventListener("click", (tap) => {
    if (!element.isConnected) return;
    if (tap.detail) shield(tap);
    act();
  });
  return element;
}

// The second half of a double tap would answer the next question, and an iPhone reports it as a first tap.
// So the spot under the finger is covered for a moment.
function shield({ clientX, clientY }) {
  const cover = make("div.shield");
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  // Safari passes a tap on to the nearest element that listens for one.
  cover.addEventListener("click", (tap) => tap.preventDefault());
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
}

export function heading(text) {
  return Object.assign(make("h2", text), { tabIndex: -1 });
}

// The server draws the strokes of ALL and the pips of each suit, into templates on the page.
export function picture(id) {
  return document.getElementById(id)?.content.querySelector("svg").cloneNode(true);
}

const shownFor = new WeakMap();

// Redraws a part of the page only when what it shows has changed, so that a poll never moves the focus.
export function draw(id, shows, build) {
  const part = document.getElementById(id);
  const signature = JSON.stringify(shows);
  if (shownFor.get(part) === signature) return;
  shownFor.set(part, signature);
  const hadFocus = part.contains(document.activeElement);
  part.replaceChildren(...[build()].flat(2).filter(Boolean));
  if (hadFocus) (part.querySelector("h2") ?? document.querySelector("#ask h2"))?.focus({ preventScroll: true });
}

export const holds = (cells, some) => Object.entries(some).every(([name, value]) => cells[name] === value);

// A hand in words, put together from what the server says each answer means.
export function tell(cells, questions) {
  const parts = [];
  for (const { about, choices, count } of questions) {
    const chosen = choices.find((choice) => choice.says && holds(cells, choice.cells));
    if (chosen?.ends_hand) return chosen.says;
    if (chosen) parts.push(chosen.says);
    else if (count && count.cell in cells) parts.push(count.says.replace(/#$/, cells[count.cell]));
    else if (about in cells) parts.push(` ${cells[about]}`);
  }
  return parts.join("").trim();
}
