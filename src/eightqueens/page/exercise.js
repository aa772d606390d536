// Be the algorithm. The server judges the answers and keeps the tally.
import { byId, setUsable } from "./dom.js";
import { drawSearch, narrate } from "./lesson-view.js";
import { BELL, ring, word } from "./shell.js";
import { ask } from "./transport.js";
import { inTurn } from "./turns.js";

/** @import {ExerciseView, Refusal} from "./types.js" */

export class Exercise {
  /**
   * @param {import("./board.js").Board} board
   * @param {() => object} search names the board and the strategy
   */
  constructor(board, search) {
    this.board = board;
    this.search = search;
    /** @type {string[]} */
    this.answers = [];
    this.isOver = false;
    byId("backtrack").addEventListener("click", () => this.answer("backtrack"));
    byId("retry").addEventListener("click", () => inTurn(() => this.open(true)));
  }

  /** @param {boolean} restart */
  open(restart) {
    return this.submit(restart ? [] : this.answers);
  }

  /** @param {string} move a square's name, or "backtrack" */
  answer(move) {
    inTurn(() => this.isOver || this.submit([...this.answers, move]));
  }

  /**
   * @param {string[]} answers
   * @returns {Promise<Refusal | undefined>}
   */
  async submit(answers) {
    const answer = await ask("lesson/exercise", { ...this.search(), answers });
    if (!answer.ok) {
      narrate(answer.data.error.message, "bad");
      return answer.data.error;
    }
    const data = /** @type {ExerciseView} */ (answer.data);
    if (!data.right && answers.length > this.answers.length) ring(BELL);
    this.answers = answers;
    this.isOver = data.closing !== null;
    const picture = drawSearch(data, data);
    if (data.wrong_square) picture.mark([data.wrong_square], "victim");
    if (data.attacker && data.wrong_square) picture.markAttack(data.attacker, data.wrong_square);
    if (data.solved) picture.mark([...data.given, ...data.stack], "winner");
    this.board.draw(picture);
    narrate(data.closing ?? data.text, this.isOver ? "good" : data.right ? "" : "bad");
    byId("tally").textContent = word("running_tally", {
      moves: data.moves,
      mistakes: data.mistakes,
    });
    setUsable(byId("backtrack"), !this.isOver);
  }
}
