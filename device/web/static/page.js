// What the table, a seat and the scoreboard share. They hold no rules: each draws the newest board, whole.

import { setClock } from "./clock.js";
import { celebrate } from "./confetti.js";
import { closeDialog, isDialogOpen, openDialog, setUpDialogs, showDialog } from "./dialog.js";
import { byId, h, recall, remember, show } from "./dom.js";
import { GAMES } from "./games.js";
import { follow } from "./live.js";
import { narrate, withCaptions } from "./narration.js";
import { colourOf } from "./parts.js";
import { setUpLargeView } from "./senses.js";
import { fitStage } from "./stage.js";
import { guardTaps } from "./taps.js";
import { keepTyping } from "./typing.js";
import { setUpVoice } from "./voice.js";

/** `draw(view)` gives the whole page. `heard(view)` is told of every message, before it is drawn. */
export function startPage(role, draw, heard = () => {}, lineName = role) {
  let local = recall(`${role} local`) ?? {};
  let refusal = null;
  let drawn = null;
  const unanswered = new Set();

  /** All that a game's script is given. docs/pages.md lists it. */
  const view = {
    role,
    sent: null,
    board: null,
    play: null,
    game: null,
    me: null,
    holding: false, // This page has paused the game only for its dialog, so the game stays behind that.
    get local() {
      return local;
    },
    get refusal() {
      return refusal;
    },
    update: redraw,
    name: (seat) => view.board.seats[seat - 1].name,
    colour: (seat) => colourOf(view.board, seat),
    mine: (seat) => (role === "table" ? view.board.seats[seat - 1].buzzer !== null : seat === view.me),
    onDevice: (seat) => role === "table" && view.sent.devices.some(({ player, awake }) => awake && player === playerOf(seat)),
    move: (seat, text, draft) => line.move({ moment: view.board.moment, player: playerOf(seat), text: String(text), draft }),
    buzz: (seat) => view.ask("buzz", { player: playerOf(seat) }),
    say: (key, seat = null) => view.ask("say", { key, seat }),
    press: (...presses) => line.press(...presses),
    ask: async (name, fields) => (await request(name, fields)).refusal,
    query: async (name, fields) => (await request(name, fields)).result ?? null,
    refuse(why) {
      if ((why ?? null) === refusal) return;
      refusal = why ?? null;
      redraw();
    },
    /** A dialog about this moment of the game, unless it `lasts`. With `holds`, the table's stops the clock. */
    open(title, drawBody, { lasts = false, holds = false } = {}) {
      const holding = holds && role === "table" && !view.board.paused;
      const hold = async (on) => {
        if (!holding) return;
        view.holding = true;
        await line.ask("hold", { on });
        view.holding = isDialogOpen();
        redraw();
      };
      refusal = null;
      openDialog({ title, draw: drawBody, moment: !lasts && view.board.moment, onClose: () => hold(false) });
      hold(true);
    },
    close: closeDialog,
    confirm(question, yes, act, more) {
      const agree = () => (act(), closeDialog());
      const buttons = () => h(".row", h("button.chunky.plain", { onclick: closeDialog }, "No"), h("button.chunky", { onclick: agree }, yes));
      view.open(question, () => [more && h("p", more), buttons()]);
    },
  };

  const playerOf = (seat) => view.board.seats[seat - 1].buzzer;

  async function request(name, fields) {
    // The second half of a double click is often too late, which is no news.
    const what = JSON.stringify([name, fields]);
    const repeated = unanswered.has(what);
    unanswered.add(what);
    const answer = await line.ask(name, { moment: view.board.moment, ...fields });
    unanswered.delete(what);
    if (!repeated) view.refuse(answer.refusal);
    return answer;
  }

  function hear(message) {
    const { board } = message;
    if (view.board && board.stopped !== view.board.stopped) refusal = null;
    if (board.moment !== local.moment) local = { moment: board.moment };
    // Once a seat has gone, the others have new numbers. Drafts go by the player.
    if (board.seats.length < view.board?.seats.length && board.moment === view.board.moment) {
      closeDialog();
      local = { moment: local.moment, drafts: local.drafts };
    }
    // A move that came too late is refused in the very message that moves on, and that refusal must stay.
    if (view.board && board.moment !== view.board.moment && !message.answers?.length) refusal = null;
    const before = view.board;
    Object.assign(view, { sent: message, board, play: board.play, game: GAMES[board.game] ?? null });
    view.me = board.seats.find((card) => message.player && card.buzzer === message.player)?.seat ?? null;
    setClock(board.play?.clock, !board.stopped, message.age_ms);
    heard(view);
    // Most messages only move the clock or the LEDs.
    const news = JSON.stringify({ ...message, frame: null, age_ms: null, tunes: null }, (key, value) => (key === "left_ms" ? 0 : value));
    if (news === drawn) return;
    drawn = news;
    view.game?.heard?.(view, before);
    redraw();
    celebrate(before, board);
  }

  function moved({ draft }, why) {
    refusal = why;
    if (!why && local.drafts) delete local.drafts[draft];
  }

  function redraw() {
    if (!view.board) return;
    show(byId("app"), withCaptions(view, draw(view)));
    narrate(view);
    showDialog(view);
    tidyDrafts();
    fitStage();
    noteDrawn(view.board.over);
    remember(`${role} local`, local);
    const idle = document.activeElement === document.body && !isDialogOpen();
    if (idle) document.querySelector("[data-draft]")?.focus({ preventScroll: true });
  }

  // What was typed for an entry that has closed must not come back in the next.
  function tidyDrafts() {
    if (view.board.stopped || !local.drafts) return;
    const open = [...document.querySelectorAll("[data-draft]")].map((input) => input.dataset.draft);
    for (const key of Object.keys(local.drafts)) if (!open.includes(key)) delete local.drafts[key];
  }

  if (role !== "scoreboard") setUpLargeView();
  setUpVoice(redraw);
  setUpDialogs(redraw);
  keepTyping();
  const noteDrawn = guardTaps(() => `${view.board?.moment} ${view.play?.entry?.seat} ${view.play?.statuses}`);
  const line = follow(lineName, hear, moved);
  return view;
}
