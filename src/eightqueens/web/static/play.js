// The playing page: turns clicks and keys into the lines that a player would type.
import { ask, inTurn } from "./api.js";
import { Board, nameOf } from "./board.js";
import { newGameDialog, showHelp, showRecords } from "./dialogs.js";
import { byId, dialogById, inputById } from "./dom.js";
import { drawPanel, movesOf, pictureOf } from "./game-view.js";
import { BELL, FANFARE, openPage, ring, setting, speak, word } from "./shell.js";
import { timeTurn, waited } from "./stopwatch.js";

/** @typedef {import("./game-view.js").View} View */

/** @type {View} */
let view;
// Counts the times that the board turned out to have changed elsewhere. Clicks made before
// that were aimed at another position.
let surprises = 0;

const pencil = byId("pencil");
const isPencilOn = () => pencil.getAttribute("aria-pressed") === "true";
const board = new Board(byId("board"), (name, isNote) => {
  const crossing = isNote || isPencilOn();
  send((now) => {
    if (crossing) return `cross ${name}`;
    if (now.why?.tries.map(nameOf).includes(name)) return `why ${name}`;
    return now.practice && movesOf(now).map(nameOf).includes(name) ? `lift ${name}` : name;
  });
});

/** @param {View} next */
function show(next) {
  // When nothing new was said, the last words still stand.
  const isQuiet = view && !next.redraw && !next.messages.length && next.question !== "steps";
  view = isQuiet ? { ...next, messages: view.messages } : next;
  timeTurn(view);
  board.draw(pictureOf(view));
  drawPanel(view, send, () => board.focus());
  const address = `${view.puzzle ? `/puzzle/${view.puzzle}` : "/"}#${view.id}`;
  if (address !== location.pathname + location.search + location.hash) {
    history.replaceState(null, "", address);
  }
  byId("to-play").setAttribute("href", setting("game", address, "sessionStorage") ?? address);
}

/** @type {import("./game-view.js").Send} */
function send(line) {
  const surprisesThen = surprises;
  inTurn(() => surprises === surprisesThen && play(typeof line === "string" ? line : line(view)));
}

/** @param {string} line */
async function play(line) {
  const body = { line, revision: view.revision, request: crypto.randomUUID(), waited_ms: waited() };
  const { ok, data, retried } = await ask(`games/${view.id}/commands`, body);
  if (ok) return react(data);
  if (data.error.code === "stale") {
    // After a lost answer, the change is most likely this very move.
    if (!retried) surprises += 1;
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
}

/**
 * @param {object} setup
 * @returns {Promise<import("./api.js").Refusal | undefined>}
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

/** Opens what the address names: a game, or else a puzzle, or else a classic game. */
async function followAddress() {
  const id = location.hash.slice(1);
  if (/^\w+$/.test(id) && (await load(id))) return;
  const error = await start({ puzzle: location.pathname.split("/puzzle/")[1] });
  if (error) await start({});
  const gone = id ? [word("game_gone")] : [];
  show({ ...view, warnings: [...view.warnings, ...gone], error: error ?? null });
}

const openNewGame = newGameDialog((setup, onRefusal) =>
  inTurn(async () => {
    const error = await start(setup);
    if (error) onRefusal(error.message);
    else dialogById("new-dialog").close();
  }),
);

for (const control of document.querySelectorAll("[data-line]")) {
  control.addEventListener("click", () => send(control.getAttribute("data-line") ?? ""));
}
pencil.addEventListener("click", () => pencil.setAttribute("aria-pressed", `${!isPencilOn()}`));
byId("open-new").addEventListener("click", () => openNewGame(view.size));
byId("open-records").addEventListener("click", () => inTurn(() => showRecords(reopen)));
byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  send(inputById("line").value);
  inputById("line").value = "";
});
// Watching the search from one's own position gives the answer away, so it counts as a hint.
byId("search-here").addEventListener("click", (event) => {
  event.preventDefault();
  if (view.question !== "again") send("hint");
  inTurn(() => location.assign(byId("search-here").getAttribute("href") ?? ""));
});
addEventListener("hashchange", () => inTurn(followAddress));
// Typing "3 5" works wherever the focus is, as it does in the terminal.
addEventListener("keydown", (event) => {
  const isPlainKey =
    /^[\w(?]$/.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
  if (isPlainKey && !document.querySelector("dialog[open]")) byId("line").focus();
});
openPage("play", followAddress);
