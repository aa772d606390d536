// Watching the search. The server sends its steps an excerpt at a time.
import { byId, html, inputById, setUsable } from "./dom.js";
import { drawComparison, drawCounters, drawSearch, narrate } from "./lesson-view.js";
import { word } from "./shell.js";
import { ask } from "./transport.js";
import { inTurn } from "./turns.js";
import { drawTree } from "./tree.js";

/** @import {Excerpt, Refusal, StepView} from "./types.js" */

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
    /** @type {Excerpt | undefined} */
    this.excerpt = undefined;
    // Stands for the current run of steps, so that a paused run cannot wake up again.
    /** @type {object | undefined} */
    this.run = undefined;
    /** @type {Record<string, (step: StepView) => number | null>} */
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
    this.excerpt = undefined;
    return this.show(restart ? 0 : this.index);
  }

  /** @param {(step: StepView) => number | null} target */
  jump(target) {
    this.pause();
    inTurn(
      () =>
        this.excerpt &&
        this.show(target(this.excerpt.steps[this.index - this.excerpt.first]) ?? this.index),
    );
  }

  play() {
    const run = (this.run = {});
    this.drawRunning();
    const tick = () =>
      inTurn(async () => {
        if (this.run !== run) return;
        await this.show(this.index + 1);
        if (this.index + 1 === this.excerpt?.total) this.pause();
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
   * @returns {Promise<Refusal | undefined>}
   */
  async show(wanted) {
    let excerpt = this.excerpt;
    const index = Math.max(Math.min(wanted, (excerpt?.total ?? Infinity) - 1), 0);
    if (!excerpt?.steps[index - excerpt.first]) {
      const { ok, data } = await ask("lesson/steps", { ...this.search(), index });
      if (!ok) return data.error;
      excerpt = this.excerpt = /** @type {Excerpt} */ (data);
      drawComparison(excerpt.comparison);
    }
    this.index = index;
    this.draw(excerpt, excerpt.steps[index - excerpt.first]);
  }

  /**
   * @param {Excerpt} excerpt
   * @param {StepView} step
   */
  draw(excerpt, step) {
    const { event, square, attacker, stack } = step;
    const picture = drawSearch(excerpt, step);
    if (square && event === "backtrack") picture.mark([square], "ruled-out");
    else if (square && event !== "place")
      picture.mark([square], "probe", event === "safe" ? "line" : "victim");
    if (square && attacker) picture.markAttack(attacker, square);
    picture.markLine(step.line, "emptied");
    if (event === "solution") picture.mark([...excerpt.given, ...stack], "winner");
    this.board.draw(picture);

    const last = excerpt.total - 1;
    const isCut = this.index === last && !excerpt.complete;
    narrate(isCut ? word("cut_short") : step.text, event === "solution" ? "good" : "");
    drawCounters(step.counters);
    const shape = {
      size: excerpt.size,
      rows: excerpt.size - excerpt.given.length,
      folds: excerpt.folds,
    };
    byId("tree").replaceChildren(drawTree(excerpt.tree, this.index, shape));
    byId("position").textContent = word("step_of", { index: this.index, last });
    Object.assign(inputById("scrub"), { max: last, value: this.index });
    for (const id of ["first", "back"]) setUsable(byId(id), this.index > 0);
    for (const id of ["forward", "run"]) setUsable(byId(id), this.index < last);
    setUsable(byId("to-backtrack"), step.next_backtrack !== null);
    setUsable(byId("to-solution"), step.next_solution !== null);
  }
}
