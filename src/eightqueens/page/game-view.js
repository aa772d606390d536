// Draws one view of a game. docs/scripting.md describes its fields.
import { linkTo } from "./address.js";
import { nameOf, Picture } from "./board.js";
import { button, byId, html, refill, setUsable } from "./dom.js";
import { withTimesSigns, word } from "./shell.js";

/** @import {Action, View} from "./types.js" */
/**
 * Sends a line. A function picks it when its turn comes, as the game may have moved on by then.
 * @typedef {(line: string | ((view: View) => string | undefined)) => void} Send
 */

/** @type {Record<string, string>} The actions that answer what was just said, with their words. */
const ANSWERS = { yes: "yes_undo", no: "no_undo", steps: "", again: "again", resume: "resume" };

/** @type {(view: View, name: string) => Action | undefined} */
export const offered = (view, name) => view.actions.find((action) => action.name === name);

/** @param {View} view */
export function pictureOf({ size, squares, conflicts }) {
  const picture = new Picture(size);
  for (const [name, { marks, number }] of Object.entries(squares)) {
    picture.marks.set(name, marks);
    if (number) picture.badges.set(name, number);
  }
  picture.beams = conflicts
    .filter(({ attacker }) => squares[nameOf(attacker)].marks.includes("attacker"))
    .map(({ attacker, square }) => [attacker, square]);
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
  byId("stack-note").textContent = word(
    view.queens.length > view.given ? "stack_note" : "stack_empty",
  );
  byId("address").hidden = !view.puzzle;
  byId("address").setAttribute("href", linkTo(`puzzle/${view.puzzle}`));
  byId("triumph").hidden = view.status !== "won";
  for (const control of byId("view").querySelectorAll("[data-line]")) {
    setUsable(control, Boolean(offered(view, control.getAttribute("data-line") ?? "")));
  }
  byId("search-here").hidden = !offered(view, "watch");
  byId("redo").hidden = !view.practice;
  byId("attacks").setAttribute("aria-pressed", `${view.shading}`);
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
  const offers = [];
  if (view.why?.steps) {
    for (const name of ["proof_back", "proof_next"]) {
      const style = name === "proof_next" ? "primary" : "";
      const step = button(word(name), () => send((now) => offered(now, name)?.line), {
        class: style,
      });
      setUsable(step, Boolean(offered(view, name)));
      offers.push(step);
    }
    offers.push(html("span", { class: "quiet" }, `${view.why.step} / ${view.why.steps}`));
  }
  for (const { name, line } of view.actions.filter(({ name }) => name in ANSWERS)) {
    const style = name === "yes" || name === "again" ? "primary" : "";
    offers.push(
      button(
        word(ANSWERS[name]) || line,
        () => send((now) => (now.actions.some((each) => each.line === line) ? line : undefined)),
        { class: style },
      ),
    );
  }
  return offers;
}

/**
 * @param {View} view
 * @param {Send} send
 */
function stack(view, send) {
  return view.queens.slice(view.given).map((move, index) => {
    const name = nameOf(move);
    const label = word("take_back", { number: index + 1, square: name });
    const undo = (/** @type {View} */ now) =>
      now.actions.find(({ square }) => square && nameOf(square) === name)?.line;
    const entry = button(name, () => send(undo), { "aria-label": label, title: label });
    entry.prepend(html("small", {}, `${index + 1} `));
    return html("li", {}, entry);
  });
}
