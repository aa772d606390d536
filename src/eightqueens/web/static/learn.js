// The lesson's page: its two modes, its choices and its keys.
import { inTurn } from "./api.js";
import { Board } from "./board.js";
import { byId, html, inputById } from "./dom.js";
import { Exercise } from "./exercise.js";
import { narrate } from "./lesson-view.js";
import { openPage, setting, sizes } from "./shell.js";
import { Watch } from "./watch.js";

/** @type {Record<string, string>} */
const WATCH_KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "first",
  " ": "run",
  p: "run",
  b: "to-backtrack",
  s: "to-solution",
};
const SHORT_EXERCISE_SIZE = 4;

const query = new URLSearchParams(location.search);
const search = {
  size: Number(query.get("size")) || 8,
  queens: query.get("queens") ?? "",
  blocked: query.get("blocked") ?? "",
  strategy: query.get("strategy") === "forward" ? "forward" : "plain",
};
let isTrying = query.get("mode") === "try";
let hasChosenSize = query.has("size");
let latestChoice = {};

const board = new Board(
  byId("board"),
  (name, isNote) => isTrying && !isNote && exercise.answer(name),
);
const watch = new Watch(board, () => search);
const exercise = new Exercise(board, () => search);

/** @param {boolean} restart */
async function draw(restart) {
  watch.pause();
  const mode = isTrying ? exercise : watch;
  const error = await mode.open(restart);
  if (error) {
    Object.assign(search, { size: 8, queens: "", blocked: "" });
    await mode.open(true);
    narrate(error.message, "bad");
  }
  byId("size").replaceChildren(
    ...sizes.play.map((value) => html("option", { value }, `${value} × ${value}`)),
  );
  inputById("size").value = `${search.size}`;
  inputById("strategy").value = search.strategy;
  byId("clear").hidden = !search.queens && !search.blocked;
  byId("mode-watch").setAttribute("aria-pressed", `${!isTrying}`);
  byId("mode-try").setAttribute("aria-pressed", `${isTrying}`);
  byId("board").parentElement?.setAttribute("class", `learn ${isTrying ? "trying" : "watching"}`);
  byId("try-controls").hidden = !isTrying;
  for (const id of ["watch-controls", "counters", "growth", "compared"]) byId(id).hidden = isTrying;
  const address = { ...search, size: `${search.size}`, mode: isTrying ? "try" : "watch" };
  history.replaceState(
    null,
    "",
    `?${new URLSearchParams(Object.entries(address).filter(([, value]) => value))}`,
  );
}

/**
 * @param {string} id
 * @param {string} type of event
 * @param {(value: string) => unknown} change
 */
function onChoice(id, type, change) {
  byId(id).addEventListener(type, () => {
    const { value } = inputById(id);
    const choice = (latestChoice = {});
    inTurn(() => {
      change(value);
      // Running through the sizes with the arrow keys asks only for the one that they stop on.
      return choice === latestChoice && draw(true);
    });
  });
}

onChoice("size", "change", (value) => {
  hasChosenSize = true;
  Object.assign(search, { size: Number(value), queens: "", blocked: "" });
});
onChoice("strategy", "change", (value) => (search.strategy = value));
onChoice("clear", "click", () => Object.assign(search, { queens: "", blocked: "" }));
onChoice("mode-watch", "click", () => (isTrying = false));
onChoice("mode-try", "click", () => {
  isTrying = true;
  if (!hasChosenSize) search.size = SHORT_EXERCISE_SIZE;
});

// Captured, so that the arrows step through the search even while a square has the focus.
addEventListener(
  "keydown",
  (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const owner = event.target instanceof Element ? event.target : document.body;
    const isTaken = owner.matches(key === " " ? "select, button:not(.square)" : "select");
    const id = isTrying ? key === "b" && "backtrack" : WATCH_KEYS[key];
    if (!id || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    byId(id).click();
  },
  true,
);
byId("to-play").setAttribute("href", setting("game", undefined, "sessionStorage") ?? "/");
openPage("learn", () => draw(false));
