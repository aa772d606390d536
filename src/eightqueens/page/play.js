// The Play view: turns clicks and keys into the lines that a player would type.
import { linkTo, noteAddress, visit } from "./address.js";
import { Board, nameOf } from "./board.js";
import { newGameDialog, showAbout, showHelp } from "./dialogs.js";
import { showRecords } from "./records.js";
import { byId, dialogById, inputById, randomId } from "./dom.js";
import { drawPanel, offered, pictureOf } from "./game-view.js";
import { lastGame, linesToCoach, rememberGame } from "./last-game.js";
import { BELL, FANFARE, ring, setting, speak, word } from "./shell.js";
import { stopTiming, timeTurn, waited } from "./stopwatch.js";
import { ask, openingWhileStarting } from "./transport.js";
import { dropAimedTasks, inTurn } from "./turns.js";

/** @import {Refusal, View} from "./types.js" */

/** @type {View} */
let view;
/** @type {Board} */
let board;

/** @param {View} next */
function show(next) {
  // When nothing new was said, the last words still stand.
  const isQuiet = view && !next.redraw && !next.messages.length && next.question !== "steps";
  view = isQuiet ? { ...next, messages: view.messages } : next;
  timeTurn(view);
  board.draw(pictureOf(view));
  drawPanel(view, send, () => board.focus());
  rememberGame(view);
  const address = `${view.puzzle ? `puzzle/${view.puzzle}` : ""}#${view.id}`;
  noteAddress(address);
  byId("to-play").setAttribute("href", linkTo(address));
}

/** @type {import("./game-view.js").Send} */
function send(choice) {
  inTurn(() => {
    const line = typeof choice === "string" ? choice : choice(view);
    return line === undefined || play(line);
  });
}

/** @param {string} line */
async function play(line) {
  const body = { line, revision: view.revision, request: randomId(), waited_ms: waited() };
  const { ok, data, retried } = await ask(`games/${view.id}/commands`, body);
  if (ok) return react(data);
  if (data.error.code === "stale") {
    // After a lost answer, the change is most likely this very move.
    if (!retried) dropAimedTasks();
    show({ ...data.view, warnings: [...data.view.warnings, data.error.message] });
  } else if (data.error.code === "no_such_game") {
    // The game could not be stored, and the server has been restarted since.
    const { size, practice, puzzle, daily } = view;
    const hadMoves = view.revision > 0;
    await start({ size, practice, daily, puzzle: daily ? null : puzzle });
    if (hadMoves) show({ ...view, warnings: [word("game_gone")] });
    else await play(line);
  } else show({ ...view, error: data.error });
}

/** @param {View} next */
async function react(next) {
  if (next.language !== document.documentElement.lang)
    await speak(setting("language", next.language) ?? "");
  if (next.bell) ring(BELL);
  else if (next.status === "won" && view.status !== "won") ring(FANFARE);
  show(next);
  if (next.question) byId("answers").scrollIntoView({ block: "nearest" });
  if (next.page?.name === "help") showHelp(next.page.lines);
  if (next.page?.name === "records") await showRecords(reopen);
  if (next.page?.name === "lesson") {
    const [queens, blocked] = [view.safe_queens, view.blocked].map((all) =>
      all.map(nameOf).join(" "),
    );
    visit(linkTo(`learn?${new URLSearchParams({ size: `${view.size}`, queens, blocked })}`));
  }
}

/**
 * @param {object} setup
 * @returns {Promise<Refusal | undefined>}
 */
async function start(setup) {
  const { ok, data } = await ask("games", setup);
  if (ok) show(data);
  return ok ? undefined : data.error;
}

/** @param {string} id */
function reopen(id) {
  dialogById("page-dialog").close();
  inTurn(() => load(id));
}

/** @param {string} id */
async function load(id) {
  const { ok, data } = await ask(`games/${encodeURIComponent(id)}`);
  if (ok) show(data);
  return ok;
}

/**
 * Opens the game that the address names. Failing that: the last game, unless the address names
 * another puzzle; that puzzle; a classic game.
 * @param {import("./address.js").Address} address
 */
async function open({ path, game }) {
  const puzzle = path.split("puzzle/")[1];
  const remembered = lastGame();
  const isMeant = game
    ? remembered?.id === game
    : !puzzle || remembered?.puzzle === puzzle.toLowerCase();
  const last = isMeant ? remembered : undefined;
  const isSketched = sketch(last, puzzle);
  const id = game || last?.id || "";
  if (!(/^\w+$/.test(id) && (await load(id)))) {
    const error = await start({ puzzle });
    if (error) await start({});
    const gone = game || last?.revision ? [word("game_gone")] : [];
    show({ ...view, warnings: [...view.warnings, ...gone], error: error ?? null });
  }
  if (last?.id === view.id && last.unsaved && last.revision > view.revision) {
    show({ ...view, warnings: [...view.warnings, word("moves_lost")] });
  }
  const isAsSketched =
    last?.revision || last?.puzzle
      ? last.id === view.id && last.revision === view.revision
      : !view.revision && !view.error;
  if (isSketched && !isAsSketched) dropAimedTasks();
  if (last?.id === view.id && last.revision === view.revision && !view.hint && !view.why) {
    for (const line of linesToCoach(last)) await play(line);
  }
}

/**
 * Draws what the game will most likely look like, while there is no Python to ask yet.
 * @param {View | undefined} last
 * @param {string | undefined} puzzle
 */
function sketch(last, puzzle) {
  const opening = openingWhileStarting(parseInt(puzzle?.slice(1) ?? "")) ?? openingWhileStarting(8);
  if (!opening) return false;
  // Of a puzzle, only the size and the goal are known so far.
  const bare = { ...opening, title: "", score: null, score_terms: [], prompt: "" };
  view = last ?? (puzzle ? bare : opening);
  board.draw(pictureOf(view));
  drawPanel(view, send, () => board.focus());
  document.body.classList.add("sketched");
  return true;
}

/**
 * @param {HTMLElement} element
 * @returns {import("./main.js").PageView}
 */
export function createPlay(element) {
  const pencil = byId("pencil");
  const isPencilOn = () => pencil.getAttribute("aria-pressed") === "true";
  pencil.addEventListener("click", () => pencil.setAttribute("aria-pressed", `${!isPencilOn()}`));
  board = new Board(byId("board"), (name, isNote) => {
    const kind = isNote || isPencilOn() ? "right_click" : "click";
    send((now) => now.squares[name]?.[kind]);
    if (kind === "click" && openingWhileStarting(8))
      board.buttons.get(name)?.classList.add("tapped");
  });
  for (const control of element.querySelectorAll("[data-line]")) {
    const name = control.getAttribute("data-line") ?? "";
    control.addEventListener("click", () => send((now) => offered(now, name)?.line));
  }
  const openNewGame = newGameDialog((setup, onRefusal) =>
    inTurn(async () => {
      const error = await start(setup);
      if (error) onRefusal(error.message);
      else dialogById("new-dialog").close();
    }),
  );
  byId("open-new").addEventListener("click", () => openNewGame(view.size));
  byId("open-about").addEventListener("click", showAbout);
  byId("open-records").addEventListener("click", () => inTurn(() => showRecords(reopen)));
  byId("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    send(inputById("line").value);
    inputById("line").value = "";
  });
  // Typing "3 5" works wherever the focus is, as it does in the terminal.
  addEventListener("keydown", (event) => {
    const isPlainKey =
      /^[\w(?]$/.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
    const isFree = element.isConnected && !document.querySelector("dialog[open]");
    if (isPlainKey && isFree) byId("line").focus();
  });
  return { open, redraw: () => load(view.id), leave: stopTiming };
}
