// @ts-check
// Who is playing, on the first screen: a card for each of them, and a tile for each remembered player who is not.

import { h } from "./dom.js";
import { action, playerColour } from "./parts.js";
import { openPhones } from "./phones.js";
import { remember } from "./remembering.js";
import { drawSelect, part } from "./rules-form.js";
import { drawName, playerName } from "./seats.js";

/** @type {[string, string][]} */
const OPPONENTS = [["off", "No"], ["easy", "Easy"], ["medium", "Medium"], ["hard", "Hard"]];
const A_FAMILY = 8;
const FEW_TILES = 10;
/** @type {Set<string>} Each "Are you ...?" that was answered with No. */
const denied = new Set();
let allTiles = false;

/**
 * @typedef {(what: () => unknown) => void} Begin Starts a game, after a question if another is in progress.
 */

/**
 * The one thing that is offered to this player.
 * @param {View} view
 * @param {Box.Lobby} lobby
 * @param {Box.Player} one
 * @param {Begin} begin
 */
function drawOffer(view, lobby, { player, name }, begin) {
  /** @type {(words: string, label: string, onclick: () => unknown) => Element} */
  const button = (words, label, onclick) => h("button.own-offer", { "aria-label": label, onclick }, words);
  const doubt = lobby.doubts.find((each) => each.player === player && !denied.has(`${name}\n${each.name}`));
  if (doubt) {
    const no = () => (denied.add(`${name}\n${doubt.name}`), view.update());
    const answers = [button("Yes", `Yes, I am ${doubt.name}`, () => view.ask("rename", doubt)), button("No", `No, I am not ${doubt.name}`, no)];
    return [h("p.doubt", `Are you ${doubt.name}?`), h(".row", answers)];
  }
  if (view.board.lineup.length > A_FAMILY) return null;
  const id = lobby.remembered.find((each) => each.player === player)?.id;
  if (id) return button("Today’s ten", `Today’s ten for ${name}`, () => begin(() => view.ask("todays_ten", { pupil: id })));
  const done = () => ((view.local.justRemembered = name), view.update());
  // It is there before the name is, or all below would move under a finger when the box answers.
  if (!view.board.guests.includes(name)) return h("button.own-offer", { disabled: true }, "Remember me");
  return button("Remember me", `Remember ${name}`, () => remember(view, name, done));
}

/**
 * @param {View} view
 * @param {Box.Lobby} lobby
 * @param {Box.Player} one
 * @param {Begin} begin
 */
function drawPlayer(view, lobby, one, begin) {
  const { player, name } = one;
  const input = h("input", {
    value: name,
    placeholder: "Your name",
    "aria-label": `Name of player ${player}`,
    maxlength: 60,
    dir: "auto",
    autocomplete: "off",
    autocapitalize: "words",
    spellcheck: "false",
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => view.ask("rename", { player, name: target.value }),
  });
  const remove = { "aria-label": `Remove ${playerName(one)}`, onclick: () => view.ask("remove_player", { player }) };
  const last = lobby.on_devices.includes(player) ? h("small", "on a phone") : view.board.lineup.length > 1 && h("button.close", remove, "✕");
  return h("li.player", { "data-key": player, "data-seat": playerColour(player) }, h(".naming", input, last), drawOffer(view, lobby, one, begin));
}

/**
 * @param {View} view
 * @param {Box.Tile[]} tiles
 */
function drawTiles(view, tiles) {
  const tile = (/** @type {Box.Tile} */ { id, name }) => h("button.tile", { "aria-label": `Add ${name}`, onclick: () => view.ask("pick_player", { pupil: id }) }, drawName(name));
  const folded = !allTiles && tiles.length > FEW_TILES + 1;
  const more = folded && h("button.more", { onclick: () => ((allTiles = true), view.update()) }, "More names");
  return tiles.length > 0 && h(".tiles", { role: "group", "aria-label": "Remembered players" }, (folded ? tiles.slice(0, FEW_TILES) : tiles).map(tile), more);
}

/**
 * @param {View} view
 * @param {Box.Lobby} lobby
 * @param {Begin} begin
 */
export function drawPlayers(view, lobby, begin) {
  const { lineup } = view.board;
  const room = lineup.length + (lobby.opponent && lobby.opponent !== "off" ? 1 : 0) < lobby.most;
  const choose = (/** @type {string} */ value) => view.ask("choose", { name: "opponent", value });
  const { justRemembered } = view.local;
  const welcome = lineup.some(({ name }) => name && name === justRemembered);
  return part(
    "Who is playing?",
    h("ul.players", lineup.map((one) => drawPlayer(view, lobby, one, begin))),
    welcome && h("p.soft", { role: "status" }, `✓ Dicewise will remember ${justRemembered}.`),
    drawTiles(view, lobby.tiles),
    lobby.most === 1 && lineup.length > 1 && h("p.soft", `This is for one player, so ${playerName(lineup[0])} plays.`),
    h(".row", room && action("Add a player", () => view.ask("add_player"), ".plain"), action("Phones", () => openPhones(view), ".plain")),
    lobby.opponent ? drawSelect("Dicewise plays too", lobby.opponent, OPPONENTS, choose) : lobby.most > 1 && h("p.soft", lobby.no_opponent),
  );
}
