// @ts-check
// The first screen: the few choices that a child can make. All the others are in grown-ups.js.

import { h, recall, remember } from "./dom.js";
import { GAMES } from "./games.js";
import { GROWN_UPS } from "./grown-ups.js";
import { action } from "./parts.js";
import { openPhoneCamera, phoneCameraLabel, phoneState, readsRealDice, wayToStop } from "./phone-camera.js";
import { drawPlayers } from "./players.js";
import { capital, drawRule, part, wordsFor } from "./rules-form.js";
import { drawFaults, drawRefusal } from "./stage.js";
import { saidRealDice, sayRealDice } from "./which-dice.js";

const MOST_BUTTONS = 5;
// With real dice on the table, this way to play asks least of the players. It stands in for the usual one.
const WITH_REAL_DICE = { name: "mode", value: "shout", usual: "race" };

/**
 * A row of buttons, and one line about the one that is chosen.
 * @param {string} name
 * @param {{value: string, title: string, about?: string}[]} options
 * @param {string | null} chosen
 * @param {(value: string) => unknown} choose
 */
function drawChoice(name, options, chosen, choose) {
  const about = options.find(({ value }) => value === chosen)?.about;
  const buttons = options.map(({ value, title }) => h("button.option", { "aria-pressed": value === chosen, "data-key": `${name} ${value}`, onclick: () => choose(value) }, h("b", title)));
  return [h(".options", buttons), about && h("p.about", about.replace(/\.?$/, "."))];
}

/** @type {(view: View, name: string) => (value: string) => Promise<unknown>} */
const choosing = (view, name) => (value) => view.ask("choose", { name, value });

/** @param {View} view Unless somebody has picked a way to play on this device. */
function suitRealDice(view) {
  const way = view.board.lobby?.rules.find(({ name, choices }) => name === WITH_REAL_DICE.name && choices.some(({ value }) => value === WITH_REAL_DICE.value));
  if (way?.values[0] === WITH_REAL_DICE.usual && !recall("picked a way", "localStorage")) choosing(view, way.name)(WITH_REAL_DICE.value);
}

/** @type {(view: View, lobby: Box.Lobby) => Element} */
function drawGames(view, lobby) {
  const choose = (/** @type {string} */ value) => choosing(view, "game")(value).then(() => saidRealDice() && suitRealDice(view));
  const games = lobby.games.filter(({ name }) => name in GAMES).sort((a, b) => Number(b.for_youngest) - Number(a.for_youngest));
  const options = games.map(({ name, title, summary, for_youngest }) => ({ value: name, title, about: for_youngest ? `${summary}. For the youngest` : summary }));
  return part("Which game?", drawChoice("game", options, lobby.game, choose));
}

/** @type {(view: View, lobby: Box.Lobby, real: boolean) => Element} */
function drawDice(view, lobby, real) {
  const [reading, way] = [readsRealDice(view), wayToStop(view)];
  const say = (/** @type {boolean} */ isReal) => {
    sayRealDice(isReal);
    if (isReal) suitRealDice(view);
    view.update();
  };
  const choose = (/** @type {string} */ value) => {
    if (value === "screen" && reading && way) view.confirm(way.question, "Stop", () => (way.stop(), say(false)));
    else say(value === "real");
  };
  const options = [
    { value: "real", title: "Real dice" },
    { value: "screen", title: "On the screen" },
  ];
  const ownCamera = view.sent.tray.camera && phoneState(view) === "off";
  return part(
    "Which dice?",
    drawChoice("dice", reading && !way ? options.slice(0, 1) : options, real ? "real" : "screen", choose),
    lobby.dice_needed && h("p.about", `${lobby.dice_needed}.`),
    real && !ownCamera && action(phoneCameraLabel(view), () => openPhoneCamera(view), ".plain"),
  );
}

/** @type {(view: View, lobby: Box.Lobby) => unknown} */
function drawLevel(view, lobby) {
  const options = lobby.presets.map(({ name, summary }) => ({ value: name, title: capital(name), about: String(wordsFor(lobby, "preset").values?.[name] ?? summary) }));
  const own = !lobby.preset && h("p.about", "A grown-up has chosen the rules.");
  return options.length > 0 && part("How hard?", drawChoice("preset", options, lobby.preset, choosing(view, "preset")), own);
}

/** @type {(view: View, rule: Box.Rule, real: boolean) => unknown} */
function drawFirstRule(view, rule, real) {
  if (rule.choices.length > MOST_BUTTONS) return drawRule(view, rule);
  const place = (/** @type {string} */ value) => (rule.name === WITH_REAL_DICE.name && value === WITH_REAL_DICE.value ? (real ? -1 : 1) : 0);
  const options = [...rule.choices].sort((a, b) => place(a.value) - place(b.value));
  const choose = (/** @type {string} */ value) => {
    if (rule.name === WITH_REAL_DICE.name) remember("picked a way", true, "localStorage");
    choosing(view, rule.name)(value);
  };
  return part(rule.label, drawChoice(rule.name, options, rule.values[0], choose));
}

/**
 * @param {View} view
 * @param {Box.Lobby} lobby
 * @param {unknown} back The button that leaves without starting, if there is a game to go back to.
 * @param {() => void} toGrownUps
 */
export function drawLobby(view, lobby, back, toGrownUps) {
  const { board } = view;
  const values = Object.fromEntries(lobby.rules.map((rule) => [rule.name, rule.values[0]]));
  const first = lobby.rules.filter(({ name }) => wordsFor(lobby, name).first && (wordsFor(lobby, name).when?.(values) ?? true));
  const real = saidRealDice() || readsRealDice(view);
  /** @param {() => unknown} start */
  const begin = (start) => (board.choosing ? start() : view.confirm("Leave this game and start another?", "Start another", start));

  return h(
    "main.form.lobby",
    h(
      ".sheet.card",
      drawFaults(board),
      !board.choosing && h("p.message.plain", "Changes here wait for the next game. The one that is paused keeps its rules."),
      h(
        ".halves",
        h(".half", drawPlayers(view, lobby, begin), drawGames(view, lobby)),
        h(".half", drawDice(view, lobby, real), first.map((rule) => drawFirstRule(view, rule, real)), drawLevel(view, lobby)),
      ),
      h("button.more.grown-ups", { onclick: toGrownUps }, GROWN_UPS),
    ),
    lobby.problem && !view.refusal ? h(".note", h("p.message.bad", { role: "alert" }, lobby.problem)) : drawRefusal(view),
    h(".row.foot", back, h("button.start.chunky", { disabled: Boolean(lobby.problem), onclick: () => begin(() => view.ask("start")) }, "Start")),
  );
}
