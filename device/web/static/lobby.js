// The first screen: the game, the level, the players and the rules.

import { h } from "./dom.js";
import { GAMES } from "./games.js";
import { drawTools } from "./menu.js";
import { action, playerColour } from "./parts.js";
import { openPhones } from "./phones.js";
import { playerName } from "./seats.js";
import { drawFaults, drawRefusal } from "./stage.js";

const OPPONENTS = { off: "No", easy: "Easy", medium: "Medium", hard: "Hard" };
let allRules = false;

const capital = (text) => text[0].toUpperCase() + text.slice(1).replaceAll("_", " ");
const aboutGame = ({ summary, for_youngest }) => `${summary}.${for_youngest ? " For the youngest." : ""}`;
const part = (title, ...content) => h("section.part", { "data-key": title, "aria-label": title }, h("h2", title), content);

function option(view, name, value, chosen, title, summary) {
  const attributes = { "aria-pressed": chosen, "data-key": `${name} ${value}`, onclick: () => view.ask("choose", { name, value }) };
  return h("button.option", attributes, h("b", title), summary && h("small", summary));
}

function select(label, value, choices, choose, waits) {
  const options = choices.map(([choice, words]) => h("option", { value: choice, "data-key": choice }, words));
  const note = waits && h("small.waits", "from the next game");
  return h("label.field", { "data-key": label }, h("span", label, note), h("select", { value, onchange: ({ target }) => choose(target.value) }, options));
}

// A game's script may give `rules[name] = {label, values: {value: words or [words, summary]}, when(values), first}`.
const wordsFor = (view, name) => GAMES[view.board.lobby.game]?.rules?.[name] ?? {};

function valueWords(view, name, value) {
  const words = wordsFor(view, name).values?.[value];
  if (words) return [words].flat();
  return [name.endsWith("_seconds") ? (value === "off" ? "No limit" : `${value} seconds`) : capital(value)];
}

function drawRule(view, { name, values, choices, waits }) {
  const label = wordsFor(view, name).label ?? capital(name);
  const worded = choices.map((value) => [value, valueWords(view, name, value)[0]]);
  const choose = (value) => view.ask("choose", { name, value });
  if (!name.startsWith("seat_")) return select(label, values[0], worded, choose, waits);
  return view.board.lineup.map((one, at) => {
    const own = (value) => choose(values.map((other, place) => (place === at ? value : other)).join(","));
    return select(`${playerName(one)}: ${label}`, values[at], worded, own, waits);
  });
}

function drawPlayer(view, one) {
  const { player, name } = one;
  const device = view.board.lobby.on_devices.includes(player);
  const input = h("input", {
    value: name,
    placeholder: `Player ${player}`,
    "aria-label": `Name of player ${player}`,
    maxlength: 60,
    autocomplete: "off",
    oninput: ({ target }) => view.ask("rename", { player, name: target.value }),
  });
  const remove = { "aria-label": `Remove ${playerName(one)}`, onclick: () => view.ask("remove_player", { player }) };
  const last = device ? h("small", "on a phone") : view.board.lineup.length > 1 && h("button.close", remove, "✕");
  return h("li.player", { "data-key": player, "data-seat": playerColour(player) }, input, last);
}

function drawDoubt(view, { player, name }) {
  const typed = playerName(view.board.lineup.find((one) => one.player === player));
  return h("button.more", { onclick: () => view.ask("rename", { player, name }) }, "Is ", h("bdi", typed), " really ", h("bdi", name), "? Tap if so.");
}

function drawPlayers(view) {
  const { lineup, lobby } = view.board;
  const room = lineup.length + (lobby.opponent && lobby.opponent !== "off" ? 1 : 0) < lobby.most;
  const choose = (value) => view.ask("choose", { name: "opponent", value });
  return part(
    "Players",
    h("ul.players", lineup.map((one) => drawPlayer(view, one))),
    lobby.doubts.map((doubt) => drawDoubt(view, doubt)),
    lobby.most === 1 && lineup.length > 1 && h("p.soft", `This is for one player, so ${playerName(lineup[0])} plays.`),
    h(".row", room && action("Add a player", () => view.ask("add_player"), ".plain"), action("Phones", () => openPhones(view), ".plain")),
    lobby.opponent && select("The box plays too", lobby.opponent, Object.entries(OPPONENTS), choose),
  );
}

/** `back` is the button that leaves without starting, if there is a game to go back to. */
export function drawLobby(view, back) {
  const { board } = view;
  const { lobby } = board;
  const values = Object.fromEntries(lobby.rules.map((rule) => [rule.name, rule.values[0]]));
  const rules = lobby.rules.filter(({ name }) => wordsFor(view, name).when?.(values) ?? true);
  const [first, rest] = [true, false].map((wanted) => rules.filter(({ name }) => Boolean(wordsFor(view, name).first) === wanted));
  const games = lobby.games.filter(({ name }) => GAMES[name]).sort((a, b) => b.for_youngest - a.for_youngest);
  const playing = !board.choosing;

  const gameOption = (game) => option(view, "game", game.name, game.name === lobby.game, game.title, aboutGame(game));
  const presetOption = ({ name, summary }) => option(view, "preset", name, name === lobby.preset, capital(name), wordsFor(view, "preset").values?.[name] ?? summary);
  const firstRule = (rule) => {
    if (rule.choices.length > 4) return drawRule(view, rule);
    const one = (value) => option(view, rule.name, value, value === rule.values[0], ...valueWords(view, rule.name, value));
    return part(wordsFor(view, rule.name).label, h(".options", { "data-count": rule.choices.length }, rule.choices.map(one)));
  };
  const toggle = { "aria-expanded": allRules, "data-key": "rules", onclick: () => ((allRules = !allRules), view.update()) };
  const start = () => view.ask("start");
  const leave = () => view.confirm("Leave this game and start another?", "Start another", start);

  return h(
    "main.form.lobby",
    h(
      ".sheet.card",
      drawFaults(board),
      playing && h("p.message.plain", "Changes here wait for the next game. The one that is paused keeps its rules."),
      h(
        ".halves",
        h(
          ".half",
          part("Game", h(".options.games", games.map(gameOption)), h("p.about", aboutGame(lobby.games.find(({ name }) => name === lobby.game)))),
          lobby.presets.length > 0 && part("Level", h(".options", lobby.presets.map(presetOption))),
        ),
        h(
          ".half",
          drawPlayers(view),
          first.map(firstRule),
          rest.length > 0 && h("button.more", toggle, allRules ? "▾ " : "▸ ", "All the rules"),
          allRules && h(".fields", rest.map((rule) => drawRule(view, rule))),
        ),
      ),
      !playing && part("More", drawTools(view)),
    ),
    lobby.problem ? h(".note", h("p.message.bad", { role: "alert" }, lobby.problem)) : drawRefusal(view),
    h(".row.foot", back, h("button.start.chunky", { disabled: Boolean(lobby.problem), onclick: playing ? leave : start }, "Start")),
  );
}
