// Hands and undos that the server has not yet acknowledged. They outlast a reload, and a closed browser.

const NAME = "sevenmarks.outbox";
const KEPT_MS = 24 * 60 * 60 * 1000;
// Stands in where the browser refuses storage, and then lasts as long as the page.
let unstored = null;

export function newKey() {
  return [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Read afresh each time, since scanning the code again opens a second tab on the same storage.
export function stored() {
  try {
    return unstored ?? (JSON.parse(localStorage.getItem(NAME)) ?? []).filter(({ at }) => Date.now() - at < KEPT_MS);
  } catch {
    return [];
  }
}

export function change(edit) {
  const writes = edit(stored());
  try {
    localStorage.setItem(NAME, JSON.stringify(writes));
    unstored = null;
  } catch {
    unstored = writes;
  }
}

export const same = (one, other) => one.verb === other.verb && one.body.key === other.body.key;
export const sameGame = (one, other) => one.match === other.match && one.game === other.game;

export function remove(write) {
  change((writes) => writes.filter((one) => !same(one, write)));
}

// Moves this hand, and those waiting behind it in its game, up or down the pad.
export function renumber(write, by) {
  change((writes) => {
    for (const { verb, body } of writes) {
      if (verb === "hands" && sameGame(body, write.body) && body.number >= write.body.number) body.number += by;
    }
    return writes;
  });
}

// Sends these writes to another game of their match, moving the hands up or down its pad.
export function redirect(some, game, by) {
  change((writes) => {
    for (const { verb, body } of writes.filter((one) => some.some((other) => same(one, other)))) {
      body.game = game;
      if (verb === "hands") body.number += by;
    }
    return writes;
  });
}
