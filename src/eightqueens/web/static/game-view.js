// Draws one view of a game. docs/scripting.md describes its fields.
import { nameOf, Picture } from "./board.js";
import { button, byId, html, refill, setUsable } from "./dom.js";
import { withTimesSigns, word } from "./shell.js";

/** @typedef {import("./board.js").Square} Square */
/** @typedef {import("./board.js").Line} Line */
/**
 * @typedef {object} View
 * @property {string} id
 * @property {number} revision
 * @property {number} size
 * @property {number} given
 * @property {Square[]} queens
 * @property {Square[]} blocked
 * @property {Square[]} crosses
 * @property {Square[]} attacked
 * @property {{square: Square, attacker: Square}[]} conflicts
 * @property {string} status
 * @property {string | null} question
 * @property {number | null} score
 * @property {[string, string][]} score_terms
 * @property {boolean} assisted
 * @property {boolean} practice
 * @property {boolean} shading
 * @property {boolean} can_redo
 * @property {boolean} resumable
 * @property {boolean} unsaved
 * @property {boolean} bell
 * @property {boolean} redraw
 * @property {string | null} puzzle
 * @property {string | null} daily
 * @property {string} language
 * @property {string} title
 * @property {string} prompt
 * @property {{tone: string, text: string}[]} messages
 * @property {string[]} warnings
 * @property {import("./api.js").Refusal | null} error
 * @property {{name: string, lines: string[]} | null} page
 * @property {{line: Line | null, square: Square | null, cross_outs: Square[]} | null} hint
 * @property {{fatal_move: number, proof: object | null, path: Square[], line: Line | null,
 *   tries: Square[], emptied: Line[], step: number, steps: number} | null} why
 */
/** @typedef {(line: string | ((view: View) => string)) => void} Send */

/** @param {View} view */
export const movesOf = (view) => view.queens.slice(view.given);

/** @param {View} view */
export function pictureOf(view) {
  const picture = new Picture(view.size);
  const { hint, why } = view;
  const moves = movesOf(view);
  picture.mark(view.blocked, "blocked");
  picture.markQueens(view.queens.slice(0, view.given), moves);
  if (view.status === "won") picture.mark(view.queens, "winner");
  if (why?.proof) {
    picture.mark(moves.slice(why.fatal_move - 1, why.fatal_move), "victim");
    picture.mark(moves.slice(why.fatal_move), "later");
    picture.mark(why.path, "queen", "trial");
    picture.markLine(why.line, why.tries.length ? "line" : "emptied");
    picture.mark(why.tries, "option");
    return picture;
  }
  picture.mark(view.attacked, "shaded");
  picture.mark(view.crosses, "crossed");
  picture.mark(
    view.conflicts.slice(0, 1).map((conflict) => conflict.square),
    "victim",
  );
  for (const { attacker, square } of view.conflicts) picture.markAttack(attacker, square);
  if (hint) {
    picture.markLine(hint.line, "line");
    picture.mark(hint.cross_outs, "ruled-out");
    picture.mark(hint.square ? [hint.square] : [], "option");
  }
  return picture;
}

/**
 * @param {View} view
 * @param {Send} send
 * @param {() => void} focusBoard
 */
export function drawPanel(view, send, focusBoard) {
  byId("title").textContent = withTimesSigns(view.title);
  byId("unsaved").hidden = !view.unsaved;
  byId("prompt").textContent = view.prompt;
  byId("scoreboard").hidden = view.practice;
  byId("score-label").textContent = word(view.assisted ? "score_assisted" : "score");
  byId("score").textContent = `${view.score ?? ""}`;
  byId("terms").replaceChildren(
    ...view.score_terms.flatMap(([label, points]) => [
      html("dt", {}, withTimesSigns(label)),
      html("dd", {}, points),
    ]),
  );
  byId("voice").className = `card ${view.status}`;
  byId("messages").replaceChildren(...sentences(view));
  refill(byId("answers"), answers(view, send), focusBoard);
  refill(byId("stack"), stack(view, send), focusBoard);
  byId("stack-note").textContent = word(movesOf(view).length ? "stack_note" : "stack_empty");
  byId("address").hidden = !view.puzzle;
  byId("address").setAttribute("href", `/puzzle/${view.puzzle}`);
  byId("triumph").hidden = view.status !== "won";
  const safe = view.queens.slice(0, view.conflicts.length ? -1 : undefined);
  const [queens, blocked] = [safe, view.blocked].map((squares) => squares.map(nameOf).join(" "));
  const position = new URLSearchParams({ size: `${view.size}`, queens, blocked });
  byId("search-here").setAttribute("href", `/learn?${position}`);
  byId("search-here").hidden = view.status === "won";
  drawActions(view);
}

/** @param {View} view */
function sentences(view) {
  const said = view.messages.filter(({ tone }) => tone !== "advice");
  const isOpening = !view.revision && view.redraw && !view.hint;
  return [
    ...view.warnings.map((text) => ({ tone: "warning", text })),
    ...(view.error ? [{ tone: "bad", text: view.error.message }] : []),
    ...said,
    ...(isOpening && !view.error ? [{ tone: "quiet", text: word("how_to_play") }] : []),
    ...(view.status === "conflict" ? [{ tone: "plain", text: view.prompt }] : []),
  ].map(({ tone, text }) => html("p", { class: tone }, text));
}

/**
 * The buttons that answer whatever was just said.
 * @param {View} view
 * @param {Send} send
 */
function answers(view, send) {
  /** @type {(label: string, line: string, style?: string) => HTMLElement} */
  const offer = (label, line, style = "") => button(label, () => send(line), { class: style });
  const offers = [];
  if (view.why?.steps) {
    const [back, next] = [
      offer(word("proof_back"), "why back"),
      offer(word("proof_next"), "why next", "primary"),
    ];
    setUsable(back, view.why.step > 0);
    setUsable(next, view.why.step < view.why.steps);
    offers.push(
      back,
      next,
      html("span", { class: "quiet" }, `${view.why.step} / ${view.why.steps}`),
    );
  }
  if (view.question === "undo")
    offers.push(offer(word("yes_undo"), "y", "primary"), offer(word("no_undo"), "n"));
  if (view.question === "steps")
    offers.push(...movesOf(view).map((_, i) => offer(`${i + 1}`, `${i + 1}`)));
  if (view.question === "again") offers.push(offer(word("again"), "new", "primary"));
  if (view.resumable) offers.push(offer(word("resume"), "resume"));
  return offers;
}

/**
 * @param {View} view
 * @param {Send} send
 */
function stack(view, send) {
  return movesOf(view).map((square, index) => {
    const name = nameOf(square);
    const label = word("take_back", { number: index + 1, square: name });
    // The steps are counted when the click's turn comes, as the stack may have changed by then.
    const undo = (/** @type {View} */ now) =>
      `undo ${movesOf(now).reverse().map(nameOf).indexOf(name) + 1}`;
    const entry = button(name, () => send(undo), { "aria-label": label, title: label });
    entry.prepend(html("small", {}, `${index + 1} `));
    return html("li", {}, entry);
  });
}

/** @param {View} view */
function drawActions(view) {
  const goesOn = view.question !== "again";
  const canUndo = goesOn && movesOf(view).length > 0;
  /** @type {Record<string, boolean>} */
  const usable = {
    undo: canUndo,
    redo: goesOn && view.can_redo,
    hint: goesOn,
    why: view.status !== "won" && movesOf(view).length > 0,
    rewind: canUndo,
    attacks: goesOn,
  };
  for (const control of byId("actions").querySelectorAll("button")) {
    const line = control.dataset.line;
    if (line) setUsable(control, usable[line] ?? true);
    if (line === "redo") control.hidden = !view.practice;
    if (line === "attacks") control.setAttribute("aria-pressed", `${view.shading}`);
  }
}
