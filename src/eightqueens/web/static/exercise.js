// Be the algorithm. The server judges the answers and keeps the tally.
import { ask, inTurn } from "./api.js";
import { byId, setUsable } from "./dom.js";
import { drawSearch, narrate } from "./lesson-view.js";
import { BELL, ring, word } from "./shell.js";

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
   * @returns {Promise<import("./api.js").Refusal | undefined>}
   */
  async submit(answers) {
    const { ok, data } = await ask("lesson/exercise", { ...this.search(), answers });
    if (!ok) {
      narrate(data.error.message, "bad");
      return data.error;
    }
    if (!data.right && answers.length > this.answers.length) ring(BELL);
    this.answers = answers;
    this.isOver = data.closing !== null;
    const picture = drawSearch(data, data);
    if (data.wrong_square) picture.mark([data.wrong_square], "victim");
    if (data.attacker) picture.markAttack(data.attacker, data.wrong_square);
    if (data.solved) picture.mark([...data.given, ...data.stack], "winner");
    this.board.draw(picture);
    narrate(data.closing ?? data.text, this.isOver ? "good" : data.right ? "" : "bad");
    byId("tally").textContent = word("running_tally", data);
    setUsable(byId("backtrack"), !this.isOver);
  }
}
