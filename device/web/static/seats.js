// A card for each player: name, score and what they are doing.

import { h } from "./dom.js";
import { colourOf, minus, playerColour } from "./parts.js";

const STATUS = {
  leading: "Leading",
  typing: "Typing…",
  proving: "Proving…",
  passed: "Passed",
  out: "Out",
  barred: "Must wait",
  active: "In turn",
  done: "Done ✓",
  away: "Away",
};
const RESTING = ["passed", "out", "barred", "away"];
const BUSY = ["leading", "typing", "proving", "active"];
const MANY = 8;

/** A long name is cut short, but never what tells namesakes apart. */
export function drawName(name) {
  const [, own, mark] = name.match(/^(.*?)( \((?:no\. |P)\d+\))?$/s);
  return [h("span.called", own), mark && h("span.apart", mark)];
}

function drawCard(view, { seat, name, score, winner, away }) {
  const status = away && !view.board.over ? "away" : view.play.statuses[seat - 1];
  const back = status === "away" && view.role === "table" && (() => view.ask("welcome_back", { player: view.board.seats[seat - 1].buzzer }));
  const { stars = 0, claim, note, onclick, chosen, hideWinner } = { ...(!view.board.paused && view.game?.card?.(view, seat)), ...(back && { onclick: back }) };
  const words = (winner && !hideWinner && "Winner!") || (back && "Away. Back?") || (status === "active" && seat === view.me && "Your turn") || STATUS[status] || note;
  const look = `${winner || BUSY.includes(status) ? ".lit" : ""}${RESTING.includes(status) ? ".resting" : ""}${claim == null ? "" : ".claims"}`;
  const attributes = { "data-key": seat, "data-seat": colourOf(view.board, seat), onclick, "aria-pressed": onclick && Boolean(chosen) };
  return h(
    `${onclick ? "button" : ""}.seat${look}`,
    attributes,
    h("span.name", drawName(name)),
    h("span.status", stars > 0 && h("span", { role: "img", "aria-label": `${stars} stars` }, stars > 2 ? `★${stars} ` : `${"★".repeat(stars)} `), words),
    claim != null && h("span.claim", h("span.unseen", "claims "), claim),
    h("span.score", h("span.unseen", "score "), minus(score)),
  );
}

export function drawSeats(view) {
  const { seats } = view.board;
  // In a crowd, a phone has room only for its own.
  const shown = view.game?.shownSeats?.(view)?.map((seat) => seats[seat - 1]) ?? (view.me && seats.length > MANY ? [seats[view.me - 1]] : seats);
  const crowd = shown.length > MANY ? ".crowd" : shown.length > 4 ? ".several.many" : shown.length > 2 ? ".several" : "";
  return h(`section.seats${crowd}`, { "aria-label": "Players", tabindex: shown.length > MANY && 0 }, shown.map((card) => drawCard(view, card)));
}

export const playerName = ({ player, name }) => name || `Player ${player}`;

/** Those who will play the next game. */
export const drawLineup = ({ lineup }) =>
  h("ul.chips", lineup.map((one) => h("li", { "data-seat": playerColour(one.player) }, playerName(one))));
