// Entering a hand, a tap to each of the server's questions, and deciding about one that it refused.

import { button, heading, holds, make, picture, tell } from "./drawing.js";
import * as outbox from "./outbox.js";

// No hand is played this quickly, so the same one again is probably two people keeping score.
const TOO_SOON_MS = 45000;

export class Entering {
  answers = [];
  number = null; // Fixed at the first tap, so that the other phone's hand cannot push this one down the pad.
  shaker = null;
  choosingShaker = false;
  doubt = null;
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
    return this.number ?? (this.hands.at(-1)?.number ?? 0) + 1;
  }

  get redoing() {
    return this.#inPlaceOf !== null;
  }

  // Call with each new word from the server.
  follow(match) {
    const [game, last] = [`${match.id} ${match.game} ${match.entrants} ${match.state}`, match.hands.at(-1)];
    if (game !== this.#game) this.#clear();
    if (last?.key !== this.#theirs?.key) {
      const isNews = game === this.#game && last && match.hands.length > (this.#theirs?.number ?? 0);
      const at = isNews && !this.#ours.has(last.key) ? Date.now() : 0;
      this.#theirs = last ? { ...last, number: match.hands.length, at } : null;
    }
    this.#game = game;
    // A hand begun and left, which the other phone has long since entered, must not swallow a later one.
    const overtaken = this.number !== null && match.hands.length >= this.number && !this.redoing;
    if (overtaken && (match.hands.length > this.number || Date.now() - this.#theirs.at > TOO_SOON_MS)) this.#clear();
  }

  undo() {
    const { key } = this.hands.at(-1);
    this.#clear();
    // It may have arrived unacknowledged, so the server is told either way.
    outbox.remove({ verb: "hands", body: { key } });
    this.#table.queue("undo", { key });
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
    const again = theirs && this.number === theirs.number + 1 && Date.now() - theirs.at < TOO_SOON_MS;
    if (again && (holds(hand, theirs.cells) || holds(theirs.cells, hand))) this.#set({ doubt: hand });
    else this.#send(hand);
  }

  #send(cells) {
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
    const said = this.hands.findLast(({ cells, running }) => !running && cells.shaker);
    const [seat, number] = said ? [said.cells.shaker, said.number] : [shaker, known.length + 1];
    const from = shakers.findIndex((one) => one.seat === (this.shaker ?? seat));
    const due = from < 0 ? null : shakers.at((from + (this.shaker ? 0 : this.nextNumber - number)) % shakers.length);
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
      return button(Number(text) ? "" : "word", face, () => this.#answer(cells, ends_hand));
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
      make("p", "Another phone has just entered: ", make("b", tell(this.#theirs?.cells ?? this.doubt, questions))),
      make(
        "div.choices.stacked",
        button("primary", "Yes, count it once", drop),
        button("", "No, it happened again", () => this.#send(this.doubt)),
      ),
    ];
  }

  refusal({ write, code, message }) {
    const table = this.#table;
    const { match } = table.pad;
    const { number, cells } = write.body;
    const act = (kind, text, edit) =>
      button(kind, text, () => {
        edit();
        table.carryOn();
      });
    const told = (hand) => (match ? tell(hand, match.questions) : Object.values(hand).join(" "));
    const line = (whose, hand) => make("p", `${whose}: `, make("b", told(hand)));
    const drop = () => {
      outbox.renumber(write, -1);
      outbox.remove(write);
    };

    if (code === "permission_denied" || !match) {
      const stranded = table.waiting.filter(({ body }) => outbox.sameGame(body, write.body));
      const listed = stranded.filter(({ body }) => body.cells).map(({ body }) => line(`Hand ${body.number}`, body.cells));
      const forget = act("", "Forget these hands", () => stranded.forEach(outbox.remove));
      return [heading("These hands did not count"), make("p.notice.error", message), listed, make("div.choices.stacked", forget)];
    }
    if (code !== "stale") {
      const redo = button("primary", `Enter hand ${number} again`, () => {
        this.#inPlaceOf = write;
        this.#set({ answers: [], number });
      });
      const choices = make("div.choices.stacked", redo, act("", "Leave it out", drop));
      return [heading(`Hand ${number} cannot be right`), make("p.notice.error", message), line("You entered", cells), choices];
    }
    const theirs = match.hands[number - 1];
    const next = match.hands.length + 1;
    const asNext = act("", `Add mine as hand ${next}`, () => outbox.renumber(write, next - number));
    if (!theirs) {
      const choices = make("div.choices.stacked", asNext, act("", "Leave mine out", drop));
      return [heading("The pad has changed"), make("p.notice.warning", message), line("This phone", cells), choices];
    }
    const override = () =>
      outbox.change((writes) =>
        writes.map((one) => (outbox.same(one, write) ? { ...one, body: { ...one.body, replaces: theirs.key } } : one)),
      );
    return [
      heading(`Two phones differ on hand ${number}`),
      line("The other phone", theirs.cells),
      line("This phone", cells),
      make("div.choices.stacked", act("", "Theirs is right", () => outbox.remove(write)), act("", "Mine is right", override), asNext),
    ];
  }
}
