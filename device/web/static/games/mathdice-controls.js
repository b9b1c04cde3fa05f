// What a player can do in MathDice just now, on the table or on their own device.

import { h } from "../dom.js";
import { equationPad, numberPad } from "../entry.js";
import { action, buzzer, isScramble, prompt, seatButton, seatsOf } from "../parts.js";
import { drawName } from "../seats.js";
import { typeset } from "../typeset.js";
import { drawNotes, drawRevealButton } from "./mathdice-starter.js";

export function controls(view) {
  const { board, play, role } = view;
  if (play.phase === "shout") return shout(view);
  if (play.phase === "claim" && play.is_starter && !view.me && !play.entry) return drawRevealButton(view);
  if (play.phase === "claim") return play.mode === "match" && (view.me || !play.entry) ? match(view) : race(view);
  if (play.phase === "target") return numberPad(view, { seat: view.me ?? 1, purpose: "target", label: "Work out the target" });
  if (play.phase === "prove" || play.phase === "name") return proving(view, play.entry.seat);
  if (play.phase === "search") return searching(view, view.me ?? 1);
  const next = !board.roll && !board.over && action("Next deal", () => view.say("ok"));
  // In a game for one, the player need not reach for the table.
  if (role !== "table") return next && board.seats.length === 1 && !play.is_starter && action("Next deal", () => view.move(1, "next"));
  return [play.notes && drawNotes(view, play.notes), next];
}

/** The seats that play on this page: on the table, all but those that have a device of their own. */
const here = (view) => seatsOf(view).filter((seat) => view.mine(seat) && !view.onDevice(seat));
const wants = (view, seat) => view.play.wants[seat - 1];
const to = (view, seat, words) => (view.me ? words[0].toUpperCase() + words.slice(1) : `${view.name(seat)}, ${words}`);
const pass = (view, seat) => action("Pass", () => view.move(seat, "pass"), ".plain");

function number(view, seat, words, beside) {
  return numberPad(view, { seat, purpose: "number", label: to(view, seat, words), fractions: view.play.fractions, beside });
}

function equation(view, seat, options) {
  const { dice, signs, fractions } = view.play;
  const values = dice.filter((face) => face.kind === "d6").map((face) => face.value);
  return equationPad(view, { seat, purpose: "equation", dice: values, signs: signs[seat - 1], fractions, ...options });
}

function shout(view) {
  const { play, me } = view;
  const anybody = me ?? 1;
  const seats = me ? [me] : seatsOf(view);
  const won = (seat) => {
    const name = me ? "I won" : view.name(seat);
    const attributes = { "data-key": `won ${seat}`, "data-seat": view.colour(seat), "aria-label": name, onclick: () => view.move(seat, "won") };
    return h("button.buzzer.chunky.own", attributes, h("span", name), !me && h("b", view.board.seats[seat - 1].score));
  };
  const timer = action(`Timer: ${play.timer_seconds} seconds`, () => view.move(anybody, "timer"), ".plain");
  return [
    prompt(me ? "Shout it out! Tap if you won." : "Shout it out! The winner taps their name."),
    me ? won(me) : h(`.racers.winners${seats.length > 2 ? ".several" : ""}${seats.length > 4 ? ".many" : ""}`, seats.map(won)),
    h(".row", timer, action("Nobody", () => view.move(anybody, "pass"), ".plain")),
  ];
}

function race(view) {
  const { play, me } = view;
  const claim = (seat) => number(view, seat, `what number can you make?`, pass(view, seat));
  if (me && !wants(view, me)) return prompt(play.statuses[me - 1] === "leading" ? "You lead. Can anybody get closer?" : "Wait for the others.");
  if (me) return play.spoken_claims ? [buzzer(view, me, "Buzz, and call it out"), pass(view, me)] : claim(me);
  if (play.entry && view.mine(play.entry.seat) && !isScramble()) return claim(play.entry.seat);

  const led = play.statuses.includes("leading");
  const one = (seat) => {
    const disabled = !wants(view, seat);
    const giveUp = h("button.small", { disabled, "aria-label": `${view.name(seat)} passes`, onclick: () => view.move(seat, "pass") }, "Pass");
    return h(".racer", { "data-key": seat }, buzzer(view, seat, view.name(seat), { disabled }), giveUp);
  };
  const ask = play.spoken_claims ? "Tap your name and call out a" : "Tap your name when you have a";
  const seats = here(view);
  const waiting = seats.some((seat) => wants(view, seat)) ? `${ask} ${led ? "closer " : ""}number.` : "Waiting for the others…";
  const close = play.spoken_claims && led && action("Nobody is closer", () => view.say("ok"), ".plain");
  return [prompt(waiting), h(`.racers${seats.length > 2 ? ".several" : ""}`, seats.map(one)), close];
}

function answerPad(view, seat, beside) {
  if (view.play.spoken_proofs) return number(view, seat, "what number can you make?", beside);
  const label = view.me ? "Your equation, then = and what it makes" : `${view.name(seat)}’s secret equation, then = and what it makes`;
  return equation(view, seat, { label, withResult: true, send: "Send", beside });
}

function match(view) {
  const { play, me, local } = view;
  const done = (seat) => play.statuses[seat - 1] === "done";
  const take = (seat) => () => ((local.answering = seat), view.update());
  const sent = () => prompt(play.answer !== "pass" ? ["You sent ", typeset(play.answer)] : "You passed.");
  if (me && !wants(view, me)) return done(me) ? sent() : prompt("Your time is up.");
  if (me && done(me) && local.changing !== play.answer) {
    const change = () => ((local.changing = play.answer), view.update());
    return [sent(), action("Change it", change, ".plain")];
  }
  if (me) return answerPad(view, me, pass(view, me));

  const open = (seat) => !done(seat) && wants(view, seat);
  if (local.answering && !open(local.answering)) local.answering = null;
  if (local.answering) return answerPad(view, local.answering, [action("Back", take(null), ".plain"), pass(view, local.answering)]);
  const seats = here(view).filter(open);
  const close = () => view.confirm("Close the round?", "Close it", () => view.say("ok"), "Those who have not answered get no point.");
  return [
    prompt(seats.length ? "Tap your name to answer. The others, look away!" : "Waiting for the others…"),
    h(`.racers${seats.length > 8 ? ".crowd" : ""}`, seats.map((seat) => seatButton(view, seat, drawName(view.name(seat)), take(seat)))),
    action("Close the round", close, ".plain"),
  ];
}

function proving(view, seat) {
  const { play, role } = view;
  const claim = play.claims[seat - 1];
  const giveUp = action("Give up", () => view.confirm("Give up this proof?", "Give up", () => view.move(seat, "pass")), ".plain");
  if (wants(view, seat) === "verdict" && role === "table") {
    const verdicts = [action("✗ Wrong", () => view.say("pass", seat), ".bad"), action("✓ Right", () => view.say("ok", seat), ".good")];
    return [prompt(`${view.name(seat)}, tell everybody how to make ${claim ?? "your number"}. Is it right?`), h(".row", verdicts)];
  }
  if (!here(view).includes(seat)) return prompt(`${view.name(seat)} is showing how.`);
  if (wants(view, seat) === "verdict") return prompt(`Tell everybody how to make ${claim}.`);
  if (wants(view, seat) === "claim") return number(view, seat, "which number did you call?", giveUp);
  return equation(view, seat, { label: to(view, seat, `show how to make ${claim ?? "your number"}`), beside: giveUp });
}

function searching(view, seat) {
  const { play } = view;
  const hint = () => view.move(seat, "hint");
  const askHint = () => view.confirm("Take a hint?", "Hint", hint, play.next_hint);
  const showMe = () => view.confirm("Show the answer?", "Show me", () => view.move(seat, "pass"), "That ends this deal.");
  const beside = [play.next_hint !== null && action("Hint", askHint, ".plain"), action("Show me", showMe, ".plain")];
  if (wants(view, seat) === "claim") return numberPad(view, { seat, purpose: "number", label: "What number can you make?", fractions: play.fractions, beside });
  return equation(view, seat, { label: "Use each die once", beside });
}
