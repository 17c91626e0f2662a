// Entering a hand, a tap to each of the server's questions, and taking it back.

import { button, heading, holds, last, make, picture, tell } from "./drawing.js";
import * as outbox from "./outbox.js";

// No hand is played this quickly, so the same one again is probably two people keeping score.
const TOO_SOON_MS = 45000;
// Undo and Redo stay under the finger, where even a slow second tap would repeat them.
const UNDO_REST_MS = 1200;

// The shaker and trump may be left out of either.
const alike = (one, other) =>
  Object.keys({ ...one, ...other }).every(
    (cell) => one[cell] === other[cell] || (["shaker", "trump"].includes(cell) && !(cell in one && cell in other)),
  );

export class Entering {
  answers = [];
  number = null; // Fixed at the first tap, so that the other phone's hand cannot push this one down the pad.
  shaker = null;
  choosingShaker = false;
  doubt = null;
  resting = false;
  #undone = [];
  #joining = true; // This phone has entered no hand in this game, so its user may not know of the last.
  #inPlaceOf = null;
  #table;
  #changed;
  #ours = new Set();
  #theirs = null;
  #game = "";

  constructor(table, changed) {
    this.#table = table;
    this.#changed = changed;
  }

  // The server's hands as they will be once the outbox has gone.
  get hands() {
    const { pad, waiting, aim } = this.#table;
    const writes = waiting.filter(({ body }) => outbox.sameGame(body, aim));
    const undone = new Set(writes.filter(({ verb }) => verb === "undo").map(({ body }) => body.key));
    const kept = pad.match.hands.map((hand, index) => ({ ...hand, number: index + 1 }));
    const unsent = writes.filter(({ body }) => body.cells && !kept.some(({ key }) => key === body.key));
    return [...kept, ...unsent.map(({ body }) => body)].filter(({ key }) => !undone.has(key));
  }

  get nextNumber() {
    return this.number ?? (last(this.hands)?.number ?? 0) + 1;
  }

  get redoing() {
    return this.#inPlaceOf !== null;
  }

  // The hand that Undo last took back, for as long as its place is free.
  get redoable() {
    const hand = last(this.#undone);
    return hand?.number === (last(this.hands)?.number ?? 0) + 1 ? hand : null;
  }

  // Call with each new word from the server.
  follow(match) {
    const [game, latest] = [`${match.id} ${match.game} ${match.entrants} ${match.state}`, last(match.hands)];
    if (game !== this.#game) {
      this.#clear();
      [this.#undone, this.#theirs, this.#joining] = [[], null, true];
    }
    if (latest?.key !== this.#theirs?.key) {
      const isNews = latest && match.hands.length > (this.#theirs?.number ?? 0) && !this.#ours.has(latest.key);
      if (isNews) this.#undone = [];
      this.#theirs = latest ? { ...latest, number: match.hands.length, at: isNews ? Date.now() : 0 } : null;
    }
    this.#game = game;
    // A hand begun and left, which the other phone has long since entered, must not swallow a later one.
    const overtaken = this.number !== null && match.hands.length >= this.number && !this.redoing;
    if (overtaken && (match.hands.length > this.number || Date.now() - this.#theirs.at > TOO_SOON_MS)) this.#clear();
  }

  undo() {
    const { key, number, cells } = last(this.hands);
    this.#undone.push({ number, cells });
    this.#clear();
    this.#rest();
    // It may have arrived unacknowledged, so the server is told either way.
    outbox.remove({ verb: "hands", body: { key } });
    this.#table.queue("undo", { key });
  }

  redo() {
    const { number, cells } = this.#undone.pop();
    this.#rest();
    this.number = number;
    this.#send(cells, this.#undone);
  }

  // Asks for a hand again, in the place of one that the server refused.
  replace(write) {
    this.#inPlaceOf = write;
    this.#set({ answers: [], number: write.body.number });
  }

  #rest() {
    this.resting = true;
    setTimeout(() => this.#set({ resting: false }), UNDO_REST_MS);
  }

  #clear() {
    Object.assign(this, { answers: [], number: null, shaker: null, choosingShaker: false, doubt: null });
    this.#inPlaceOf = null;
  }

  #set(fields) {
    Object.assign(this, fields);
    this.#changed();
  }

  #answer(cells, endsHand) {
    this.number = this.nextNumber;
    this.answers = [...this.answers, cells];
    const { questions } = this.#table.pad.match;
    if (!endsHand && this.answers.length < questions.length) return this.#changed();
    const hand = Object.assign(this.shaker ? { shaker: this.shaker } : {}, ...this.answers);
    const theirs = this.#theirs;
    const follows = theirs?.at && this.number === theirs.number + 1;
    if (follows && (this.#joining || Date.now() - theirs.at < TOO_SOON_MS) && alike(hand, theirs.cells)) this.#set({ doubt: hand });
    else this.#send(hand);
  }

  #send(cells, stillUndone = []) {
    [this.#undone, this.#joining] = [stillUndone, false];
    const [key, number, refused] = [outbox.newKey(), this.number, this.#inPlaceOf];
    this.#ours.add(key);
    this.#clear();
    if (refused) outbox.remove(refused);
    this.#table.queue("hands", { key, number, cells }, { first: Boolean(refused) });
  }

  // Hands that have not reached the server each pass the shake on by one place in its list.
  shakeLine({ shakers, shaker, hands: known }) {
    const title = make("b", `Hand ${this.nextNumber}`);
    if (!shakers.length) return [title];
    const said = last(this.hands.filter(({ cells, running }) => !running && cells.shaker));
    const [seat, number] = said ? [said.cells.shaker, said.number] : [shaker, known.length + 1];
    const from = shakers.findIndex((one) => one.seat === (this.shaker ?? seat));
    const place = from + (this.shaker ? 0 : this.nextNumber - number);
    const due = from < 0 ? null : shakers[((place % shakers.length) + shakers.length) % shakers.length];
    const choose = () => this.#set({ choosingShaker: !this.choosingShaker });
    return [
      make("span", title, due && ` ${due.name} shakes`),
      button("small", due ? ["Change", make("span.unseen", " the shaker")] : "Who shakes?", choose),
    ];
  }

  question({ questions, shakers }) {
    if (this.doubt) return this.#doubtful(questions);
    if (this.choosingShaker) {
      const pick = ({ seat, name }) => button("", name, () => this.#set({ shaker: seat, choosingShaker: false }));
      return [heading("Who shakes this hand?"), make("div.choices.bidder", shakers.map(pick))];
    }
    const { about, ask, choices, count } = questions[this.answers.length];
    const soFar = Object.assign({}, ...this.answers);
    const offered = choices.filter(({ not_after }) => !not_after.some((cells) => holds(soFar, cells)));
    const tap = ({ text, note, cells, ends_hand }) => {
      const face = [picture(`suit-${cells.trump}`), text, note && make("small", note)];
      return button(`${Number(text) ? "" : "word"}.${note ? "noted" : ""}`, face, () => this.#answer(cells, ends_hand));
    };
    const number = (_, value) => button("", String(value), () => this.#answer({ [count.cell]: String(value) }));
    const back = () => {
      const answers = this.answers.slice(0, -1);
      this.#set({ answers, number: answers.length || this.redoing ? this.number : null });
    };
    const [major, minor] = [false, true].map((wanted) => offered.filter((one) => one.minor === wanted).map(tap));
    return [
      this.answers.length > 0 && make("p.so-far", make("span", `${tell(soFar, questions)}…`), button("small", "Back", back)),
      heading(ask),
      major.length > 0 && make(`div.choices.${about}`, major),
      count && make("div.choices.count", Array.from({ length: count.most + 1 }, number)),
      minor.length > 0 && make("div.choices.minor", minor),
    ];
  }

  #doubtful(questions) {
    const drop = () => {
      this.#clear();
      this.#changed();
    };
    return [
      heading("Is this the same hand?"),
      make("p", "The last hand entered at this table: ", make("b", tell(this.#theirs?.cells ?? this.doubt, questions))),
      make(
        "div.choices.stacked",
        button("primary", "Yes, count it once", drop),
        button("", "No, it happened again", () => this.#send(this.doubt)),
      ),
    ];
  }
}
