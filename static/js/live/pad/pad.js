// The score pad at a table. It holds no rules: the server says what to ask, and what each hand scored.

import { button, draw, heading, make, picture, tell } from "./drawing.js";
import { awaitAgreement, final, sendIn } from "./ending.js";
import { Entering } from "./entering.js";
import { Table } from "./table.js";

const byId = (id) => document.getElementById(id);
const table = new Table(byId("main").dataset.address, show);
const entering = new Entering(table, show);
let callingTime = false;

function show() {
  const { pad, revoked, lost, notice, waiting } = table;
  const unsent = waiting.filter(({ verb }) => verb === "hands").length;
  byId("lost").hidden = !lost;
  draw("lost", unsent, () => {
    const kept = unsent ? `${unsent} ${unsent > 1 ? "hands are" : "hand is"} kept on this phone.` : "Keep scoring.";
    return `The server cannot be reached. ${kept}`;
  });
  draw("notice", notice, () => notice && make("p.notice.error", notice));
  if (!pad) return;
  if (pad.match) entering.follow(pad.match);
  showFrame(pad);
  if (revoked) return showOnly("This code no longer works", "Ask the desk for a new one. The hands are kept.");
  if (!pad.match && !table.trouble) {
    return showOnly("No match here just now", "This page will open the next one as soon as it is seated.");
  }
  showMatch(pad, waiting);
}

function showFrame({ match, table: number, clock, announcement, event }) {
  const game = match?.best_of > 1 ? ` · game ${match.game} of ${match.best_of}` : "";
  const title = [match?.table ?? number, match ? match.round + game : event];
  draw("title", title, () => [title[0] ? `Table ${title[0]} ` : "", make("small", title[1])]);
  draw("announcement", announcement, () => announcement && make("p.announcement", announcement));
  byId("clock").hidden = !clock;
  Object.assign(byId("clock").dataset, { endsAt: clock?.ends_at ?? "", pausedWith: clock?.paused_with ?? "" });
}

function showOnly(title, words) {
  for (const id of ["scores", "shake", "hands", "onward"]) draw(id, null, () => []);
  draw("ask", title, () => [heading(title), make("p", words)]);
}

function showMatch(pad, waiting) {
  const { match, next, agreement } = pad;
  const trouble = entering.redoing ? null : table.trouble;
  if (!match) return draw("ask", trouble, () => entering.refusal(trouble));
  const open = match.state === "open";
  const settled = !waiting.length;
  callingTime &&= open && settled && !match.over;
  const ending = open && settled && (match.over || callingTime);
  const playing = open && !ending && !trouble;
  const { answers, shaker, choosingShaker, doubt, nextNumber, hands } = entering;

  draw("scores", [match.sides, match.score, match.earlier_games, settled], () => scores(match, pad.kept_as_all));
  draw("shake", playing && [nextNumber, shaker, match.shaker, hands], () => playing && entering.shakeLine(match));
  if (trouble) draw("ask", [trouble, match.hands], () => entering.refusal(trouble));
  else if (playing) draw("ask", [match.questions, answers, choosingShaker, doubt], () => entering.question(match));
  else if (ending) draw("ask", [match, agreement, callingTime], () => sendIn(table, { timeCalled: callingTime, cancel: callTime }));
  else draw("ask", [match, agreement], () => (match.state === "final" ? final(match) : awaitAgreement(table)));

  const mayUndo = open && !table.trouble;
  draw("hands", [hands, mayUndo], () => handList(hands, match, mayUndo));
  const mayCallTime = playing && settled && match.timed && hands.length > 0;
  draw("onward", [next, mayCallTime], () => [
    mayCallTime && button("", "Time was called", callTime),
    next && button("", [`Next at this table: ${next.title}`, make("small", next.round)], () => table.moveTo(next.id)),
  ]);
  byId("my-seat")?.classList.toggle("primary", match.state === "final");
  byId("wrong-match").hidden = !(pad.table && playing && match.game === 1 && !hands.length);
}

function callTime() {
  callingTime = !callingTime;
  show();
  document.querySelector("#ask h2").focus();
}

function scores({ sides, score, earlier_games: earlier }, keptAsAll) {
  return sides.map(({ name, players }, side) =>
    make(
      "li",
      make("b", name),
      players && make("small", players),
      score.length > 0 && make("span.score", keptAsAll && picture(`marks-${Math.min(score[side], 7)}`), score[side]),
      earlier.length > 0 && make("small", earlier.map((game, index) => `Game ${index + 1}: ${game[side] ?? "–"}`).join(" · ")),
    ),
  );
}

function handList(hands, { questions }, mayUndo) {
  if (!hands.length) return [];
  const row = ({ number, cells, running }) =>
    make("li", make("b", number), make("span", tell(cells, questions)), running ? make("b", running.join("–")) : make("span.badge.warning", "Not sent"));
  const undo = mayUndo && button("", `Undo hand ${hands.at(-1).number}`, () => entering.undo());
  return [make("div.row", make("h3", "Hands"), undo), make("ol", hands.map(row).reverse())];
}

table.sync();
