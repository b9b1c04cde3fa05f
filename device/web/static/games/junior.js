// MathDice Jr: sums are built from pictures of the dice, and the score is a track.

import { die, dieName } from "../dice.js";
import { h } from "../dom.js";
import { action, buzzer, drawEntry, helpOf, liveDie, liveRow, minus, prompt, row, seatsOf } from "../parts.js";
import { narrate, speakerButton } from "../speech.js";

export const rules = { track: { label: "Spaces on the track", first: true } };

export const help = () => [
  h(".scene", drawSum([6, -1], 5), drawSum([3, 2], 5)),
  helpOf(
    ["Make the big die’s number", "Add and take away with the small dice. One die alone counts too."],
    ["Keep the dice that you use", "Each one moves you a space. Then anybody may make the number again with the rest. A wrong try costs nothing."],
    ["The end", "A round ends when the dice that are left cannot make the number, or everybody passes. If somebody is then at the flag, the furthest wins."],
    ["Whose game is it?", "MathDice Jr is ThinkFun’s game. Dicewise is not connected with them."],
  ),
];

const signOf = (term) => (term < 0 ? "−" : "+");
const inWords = (terms) => terms.map((term, at) => `${at || term < 0 ? ` ${signOf(term)} ` : ""}${Math.abs(term)}`).join("");
const total = (terms) => terms.reduce((sum, term) => sum + term, 0);

const drawTerms = (terms) => terms.map((term, at) => [(at > 0 || term < 0) && h("b", signOf(term)), die({ kind: "d6", value: Math.abs(term) })]);

function drawSum(terms, makes, look = "", seat = null, badge = null) {
  const attributes = { "data-seat": seat, role: "img", "aria-label": `${inWords(terms)} = ${minus(makes)}` };
  return h(`.dice-sum${look}`, attributes, badge && h("b.badge", badge), drawTerms(terms), h("b", `= ${minus(makes)}`));
}

function drawTrack(view) {
  const { board, play } = view;
  const lane = ({ seat, name, score }) => {
    const spaces = Array.from({ length: play.track }, (_, at) => h(`i${at < score ? ".won" : ""}`));
    const attributes = { "data-seat": view.colour(seat), role: "img", "aria-label": `${name}: ${score} of ${play.track} spaces` };
    return h(`.lane${score >= play.track ? ".home" : ""}`, attributes, spaces, h("b.flag", "⚑"));
  };
  return h(".track", board.seats.map(lane));
}

function drawDice(view) {
  const { dice, owners, phase } = view.play;
  if (!owners.length) return dice.length ? h(".deal", liveRow(view, dice)) : h("h2", view.play.headline);
  const sum = sumOf(view);
  // A child who is building a sum taps the largest dice in sight, and does not mean to correct them.
  const building = (face, at) => (at ? dieButton(view, sum, at - 1, ".live") : die(face));
  const shown = sum ? building : (face, at) => (phase === "find" ? liveDie(view, face, at) : die(face));
  const small = (face, at) => h(`.held${owners[at] ? ".kept" : ""}`, { "data-seat": owners[at] && view.colour(owners[at]) }, shown(face, at + 1));
  return h(`.junior-deal${phase === "find" ? "" : ".past"}`, h(".dice.goal", shown(dice[0], 0)), h(".dice", dice.slice(1).map(small)));
}

export function stage(view) {
  const { board, play } = view;
  const { best, kept, miss } = play;
  const tried = ({ seat, terms }, look, badge) => drawSum(terms, total(terms), look, view.colour(seat), badge);
  return [
    board.over ? h("h2", play.headline) : drawDice(view),
    drawEntry(view),
    h(
      ".sums",
      kept.map((each) => tried(each, ".right", "✓")),
      miss && tried(miss, ".wrong", "?"),
      best?.length > 0 && drawSum(best, total(best), ".most", null, "★"),
    ),
    drawTrack(view),
  ];
}

/** The sum that this page is building, for its own seat or for the one that has called at the table. */
function sumOf(view) {
  const { board, local, play } = view;
  const seat = view.role === "table" ? play.entry?.seat : view.me;
  if (!seat || play.phase !== "find" || board.stopped) return null;
  if (local.sum?.seat !== seat || local.sum.picks.some(({ at }) => play.owners[at])) local.sum = { seat, picks: [], sign: 1 };
  return local.sum;
}

const isFree = (view, sum, at) => !view.play.owners[at] && !sum.picks.some((pick) => pick.at === at);

function dieButton(view, sum, at, look) {
  const face = view.play.dice[at + 1];
  const pick = () => {
    Object.assign(sum, { picks: [...sum.picks, { at, sign: sum.sign }], sign: null });
    view.update();
  };
  return h(`button${look}`, { "data-key": `pick ${at}`, "aria-label": dieName(face), disabled: !sum.sign || !isFree(view, sum, at), onclick: pick }, die(face));
}

/** Taps alternate between a die and a sign, and only what may come next can be pressed. */
function drawPad(view, sum) {
  const faces = view.play.dice.slice(1);
  const terms = sum.picks.map(({ at, sign }) => sign * faces[at].value);
  const change = (act) => () => (act(), view.update());
  const mayJoin = terms.length > 0 && faces.some((_, at) => isFree(view, sum, at));
  const signKey = (sign, label) => h("button.tap", { "aria-label": label, disabled: !mayJoin, onclick: change(() => (sum.sign = sign)) }, signOf(sign));
  const back = change(() => (sum.sign = sum.sign ? null : sum.picks.pop().sign));
  const send = change(() => {
    view.move(sum.seat, inWords(terms));
    view.local.sum = null;
  });
  return h(
    ".pad.junior-pad",
    { "data-seat": view.colour(sum.seat) },
    h(".dice-sum.building", { role: "status", "aria-label": inWords(terms) || "Tap a die" }, drawTerms(terms), terms.length > 0 && sum.sign && h("b", signOf(sum.sign))),
    h(".taps.five", faces.map((_, at) => dieButton(view, sum, at, ".tap.face"))),
    h(
      ".taps.four",
      signKey(1, "plus"),
      signKey(-1, "minus"),
      h("button.tap.back", { "aria-label": "Rub out", disabled: !terms.length, onclick: back }, "⌫"),
      h("button.tap.send", { "aria-label": "OK", disabled: !terms.length || Boolean(sum.sign), onclick: send }, "✓"),
    ),
  );
}

export function controls(view) {
  const { board, play, me } = view;
  const line = (...content) => h(".row.spoken", speakerButton(view), content);
  if (play.phase !== "find") return line(prompt(play.best?.length > 0 && "★ uses the most dice. ", !board.over && (me ? "Watch the dice." : "Roll!")));
  const passed = (seat) => play.statuses[seat - 1] === "passed";
  const sum = sumOf(view);
  if (me) return [drawPad(view, sum), line(passed(me) ? prompt("You passed.") : action("Pass", () => view.move(me, "pass"), ".plain"))];
  if (sum) {
    const { seat, text } = play.entry;
    const leave = () => view.press(...Array(text.length + 1).fill({ key: "back" }));
    return [drawPad(view, sum), line(action(`Not ${view.name(seat)}`, leave, ".plain"), action("Pass", () => view.move(seat, "pass"), ".plain"))];
  }
  const players = seatsOf(view).filter(view.mine);
  return [prompt("Got it? Tap your name."), h(".row.callers", players.map((seat) => buzzer(view, seat, view.name(seat)))), line(action("We all pass", () => view.say("pass"), ".plain"))];
}

function news(view, before) {
  const { play } = view;
  const target = play.dice[0]?.value;
  const rolled = play.owners.length > 0 && (before.phase !== "find" || before.dice[0].value !== target) && JSON.stringify(play) !== JSON.stringify(before);
  if (rolled && play.phase === "find") return [`Make ${target}.`];
  if (rolled && play.best?.length === 0) return [`These dice cannot make ${target}. Roll again.`];
  const makes = ({ terms }) => (terms.length > 1 ? `${inWords(terms)} makes ${minus(total(terms))}.` : `${terms[0]}.`);
  const keeps = ({ seat, terms }) => `${view.name(seat)} keeps ${terms.length} ${terms.length > 1 ? "dice" : "die"}.`;
  const missed = play.miss && JSON.stringify(play.miss) !== JSON.stringify(before.miss);
  const bettered = play.round > before.round && play.best && !play.kept.some(({ terms }) => terms.length === play.best.length);
  return [
    ...play.kept.slice(before.kept.length).flatMap((kept) => [makes(kept), keeps(kept)]),
    missed && `${makes(play.miss)} Try again.`,
    bettered && `With the most dice: ${makes({ terms: play.best })}`,
  ];
}

export const heard = (view, before) => narrate(view, before, news);
