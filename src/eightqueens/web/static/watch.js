// Watching the search. The server sends its steps a piece at a time.
import { ask, inTurn } from "./api.js";
import { byId, html, inputById, setUsable } from "./dom.js";
import { drawComparison, drawCounters, drawSearch, narrate } from "./lesson-view.js";
import { word } from "./shell.js";
import { drawTree } from "./tree.js";

/** @typedef {import("./board.js").Square} Square */
/**
 * @typedef {object} Step
 * @property {string} event
 * @property {string} text
 * @property {Square | null} square
 * @property {Square | null} attacker
 * @property {import("./board.js").Line | null} line
 * @property {Square[]} stack
 * @property {number} code_line
 * @property {import("./lesson-view.js").Counters} counters
 * @property {number | null} next_backtrack
 * @property {number | null} next_solution
 */
/**
 * @typedef {import("./lesson-view.js").Setting & {first: number, total: number, steps: Step[],
 *   complete: boolean, folds: boolean, tree: import("./tree.js").Branch, comparison: any}} Piece
 */

const STEPS_PER_SECOND = [1, 2, 5, 15, 50];

export class Watch {
  /**
   * @param {import("./board.js").Board} board
   * @param {() => object} search names the board and the strategy
   */
  constructor(board, search) {
    this.board = board;
    this.search = search;
    this.index = 0;
    /** @type {Piece | undefined} */
    this.piece = undefined;
    // Stands for the current run of steps, so that a paused run cannot wake up again.
    /** @type {object | undefined} */
    this.run = undefined;
    /** @type {Record<string, (step: Step) => number | null>} */
    const targets = {
      first: () => 0,
      back: () => this.index - 1,
      forward: () => this.index + 1,
      "to-backtrack": (step) => step.next_backtrack,
      "to-solution": (step) => step.next_solution,
    };
    for (const [id, target] of Object.entries(targets)) {
      byId(id).addEventListener("click", () => this.jump(target));
    }
    byId("run").addEventListener("click", () => (this.run ? this.pause() : this.play()));
    let scrubbedTo = 0;
    byId("scrub").addEventListener("input", () => {
      scrubbedTo = Number(inputById("scrub").value);
      this.jump(() => scrubbedTo); // a fast drag skips what it has already passed
    });
  }

  /** @param {boolean} restart */
  async open(restart) {
    this.pause();
    const speed = inputById("speed").value || STEPS_PER_SECOND[1];
    byId("speed").replaceChildren(
      ...STEPS_PER_SECOND.map((value) => html("option", { value }, word("per_second", { value }))),
    );
    inputById("speed").value = `${speed}`;
    this.piece = undefined;
    return this.show(restart ? 0 : this.index);
  }

  /** @param {(step: Step) => number | null} target */
  jump(target) {
    this.pause();
    inTurn(
      () =>
        this.piece &&
        this.show(target(this.piece.steps[this.index - this.piece.first]) ?? this.index),
    );
  }

  play() {
    const run = (this.run = {});
    this.drawRunning();
    const tick = () =>
      inTurn(async () => {
        if (this.run !== run) return;
        await this.show(this.index + 1);
        if (this.index + 1 === this.piece?.total) this.pause();
        else setTimeout(tick, 1000 / Number(inputById("speed").value));
      });
    tick();
  }

  pause() {
    this.run = undefined;
    this.drawRunning();
  }

  drawRunning() {
    byId("run").textContent = word(this.run ? "pause" : "run");
    // A screen reader could not keep up with a running search.
    byId("sentence").setAttribute("aria-live", this.run ? "off" : "polite");
  }

  /**
   * @param {number} wanted
   * @returns {Promise<import("./api.js").Refusal | undefined>}
   */
  async show(wanted) {
    let piece = this.piece;
    const index = Math.max(Math.min(wanted, (piece?.total ?? Infinity) - 1), 0);
    if (!piece?.steps[index - piece.first]) {
      const { ok, data } = await ask("lesson/steps", { ...this.search(), index });
      if (!ok) return data.error;
      piece = this.piece = /** @type {Piece} */ (data);
      drawComparison(piece.comparison);
    }
    this.index = index;
    this.draw(piece, piece.steps[index - piece.first]);
  }

  /**
   * @param {Piece} piece
   * @param {Step} step
   */
  draw(piece, step) {
    const { event, square, attacker, stack } = step;
    const picture = drawSearch(piece, step);
    if (square && event === "backtrack") picture.mark([square], "ruled-out");
    else if (square && event !== "place")
      picture.mark([square], "probe", event === "safe" ? "line" : "victim");
    if (square && attacker) picture.markAttack(attacker, square);
    picture.markLine(step.line, "emptied");
    if (event === "solution") picture.mark([...piece.given, ...stack], "winner");
    this.board.draw(picture);

    const last = piece.total - 1;
    const isCut = this.index === last && !piece.complete;
    narrate(isCut ? word("cut_short") : step.text, event === "solution" ? "good" : "");
    drawCounters(step.counters);
    const shape = { size: piece.size, rows: piece.size - piece.given.length, folds: piece.folds };
    byId("tree").replaceChildren(drawTree(piece.tree, this.index, shape));
    byId("position").textContent = word("step_of", { index: this.index, last });
    Object.assign(inputById("scrub"), { max: last, value: this.index });
    for (const id of ["first", "back"]) setUsable(byId(id), this.index > 0);
    for (const id of ["forward", "run"]) setUsable(byId(id), this.index < last);
    setUsable(byId("to-backtrack"), step.next_backtrack !== null);
    setUsable(byId("to-solution"), step.next_solution !== null);
  }
}
