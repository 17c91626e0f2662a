// Which match and game this phone is at. Only its user changes that.

import { button, heading, last, make } from "./drawing.js";

const STATES = { pending: "sent in, not counted yet", disputed: "disputed" };

export function gameButton(table, { match, game, best_of: bestOf, round, title, state, hands }, lead = "") {
  const where = STATES[state] ?? (hands ? `${hands} ${hands > 1 ? "hands" : "hand"} so far` : "not begun");
  const about = [round, bestOf > 1 && `game ${game}`, where].filter(Boolean).join(" · ");
  return button("", [lead + title, make("small", about)], () => table.moveTo(match, game));
}

export function chooseMatch(table) {
  const { games } = table.pad;
  const choices = make("div.choices.stacked", games.map((one) => gameButton(table, one)));
  if (table.bound) {
    return [heading("Your match has left this table"), make("p", "The desk has moved or redrawn it. Ask where you sit now."), choices];
  }
  if (games.length) return [heading("Which game is yours?"), choices];
  return [heading("No match here just now"), make("p", "This page will open the next one as soon as it is seated.")];
}

export function chooseGame(table, cancel) {
  const { id, game, hands, empty_games: empty } = table.pad.match;
  const choose = (to) => () => (hands.length ? table.moveHands({ to, last: last(hands).key }) : table.moveTo(id, to));
  return [
    heading("Which game is this?"),
    make("p", hands.length ? "The hands on this pad go with it." : "A game kept on paper goes to the desk as usual."),
    make("div.choices.stacked", empty.map((to) => button("", `Game ${to}`, choose(to))), button("", `It is game ${game}`, cancel)),
  ];
}

export function setAside(table) {
  const { game, version, score, to } = table.pad.match.set_aside;
  const words = to === game ? "Bring those hands back" : `Those hands are game ${to}`;
  return [
    make("p.notice.warning", `The hands tapped in here, at ${score.join("–")}, do not count. They are kept in this game’s History at the desk.`),
    to && make("div.choices.stacked", button("", words, () => table.moveHands({ to, version }))),
  ];
}
