// The pieces that the pad's screens are made of. Text goes in as text, never as markup.

export function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export function button(kind, text, act) {
  const element = make(`button.${kind}`, text);
  // The second half of a double tap would answer the next question.
  element.addEventListener("click", ({ detail }) => detail < 2 && act());
  return element;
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
