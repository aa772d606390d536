// Draws a board and reports the squares picked on it. It knows no rule.
import { html, svg } from "./dom.js";
import { word } from "./shell.js";

/** @import {Line, Square} from "./types.js" */

/** @param {number} x */
const letter = (x) => String.fromCharCode(96 + x);

/** @param {Square} square */
export const nameOf = ([x, y]) => `${letter(x)}${y}`;

/** @param {number} size */
const upTo = (size) => Array.from({ length: size }, (_, index) => index + 1);

/** @type {Record<string, Square>} */
const MOVES = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-99, 0],
  End: [99, 0],
  PageUp: [0, -99],
  PageDown: [0, 99],
};

/** What to show on a board. A mark is both a CSS class and the key of its spoken name. */
export class Picture {
  /** @param {number} size */
  constructor(size) {
    this.size = size;
    /** @type {Map<string, string[]>} */
    this.marks = new Map();
    /** @type {Map<string, number>} */
    this.badges = new Map();
    /** @type {[Square, Square][]} */
    this.beams = [];
  }

  /**
   * @param {Square[]} squares
   * @param {...string} marks
   */
  mark(squares, ...marks) {
    for (const name of squares.map(nameOf)) {
      this.marks.set(name, [...(this.marks.get(name) ?? []), ...marks]);
    }
  }

  /**
   * @param {Line | null} line
   * @param {string} mark
   */
  markLine(line, mark) {
    if (!line) return;
    const [kind, number] = line;
    this.mark(
      upTo(this.size).map((i) => (kind === "row" ? [i, number] : [number, i])),
      mark,
    );
  }

  /**
   * @param {Square} attacker
   * @param {Square} target
   */
  markAttack(attacker, target) {
    this.mark([attacker], "attacker");
    this.beams.push([attacker, target]);
  }

  /**
   * @param {Square[]} given
   * @param {Square[]} stack
   */
  markQueens(given, stack) {
    this.mark(given, "queen", "given");
    this.mark(stack, "queen");
    stack.forEach((queen, index) => this.badges.set(nameOf(queen), index + 1));
  }
}

export class Board {
  /**
   * @param {HTMLElement} element
   * @param {(name: string, isNote: boolean) => void} onPick
   */
  constructor(element, onPick) {
    this.element = element;
    this.onPick = onPick;
    this.size = 0;
    /** @type {Map<string, HTMLElement>} */
    this.buttons = new Map();
    /** @type {Square} */
    this.cursor = [1, 1];
    this.beams = svg("svg", { class: "beams", "aria-hidden": "true" });
    element.setAttribute("role", "group");
  }

  /** @param {Picture} picture */
  draw({ size, marks, badges, beams }) {
    if (size !== this.size) this.build(size);
    this.element.setAttribute("aria-label", word("board"));
    for (const [name, button] of this.buttons) {
      const here = marks.get(name) ?? [];
      button.className = ["square", button.dataset.shade, ...here].join(" ");
      const spoken = (here.length ? here : ["empty"]).map((mark) => word(`mark_${mark}`));
      button.setAttribute("aria-label", [name, ...spoken].join(", "));
      if (badges.has(name)) button.dataset.badge = `${badges.get(name)}`;
      else delete button.dataset.badge;
    }
    this.beams.replaceChildren(
      ...beams.map(([[x1, y1], [x2, y2]]) => svg("line", { x1, y1, x2, y2, pathLength: 1 })),
    );
  }

  focus() {
    this.buttons.get(nameOf(this.cursor))?.focus({ preventScroll: true });
  }

  /** @param {number} size */
  build(size) {
    const hadFocus = this.element.contains(document.activeElement);
    this.size = size;
    this.buttons.clear();
    for (const y of upTo(size)) for (const x of upTo(size)) this.addSquare([x, y]);
    const files = upTo(size).map((x) => html("span", {}, `${x}`, html("b", {}, letter(x))));
    const ranks = upTo(size).map((y) => html("span", {}, `${y}`));
    this.beams.setAttribute("viewBox", `0.5 0.5 ${size} ${size}`);
    this.element.className = size > 10 ? "board crowded" : "board";
    this.element.style.setProperty("--size", `${size}`);
    this.element.replaceChildren(
      html("div", { class: "files", "aria-hidden": "true" }, ...files),
      html("div", { class: "ranks", "aria-hidden": "true" }, ...ranks),
      html("div", { class: "squares" }, ...this.buttons.values()),
      this.beams,
    );
    this.moveCursor([1, 1]);
    if (hadFocus) this.focus();
  }

  /** @param {Square} square */
  addSquare(square) {
    const [x, y] = square;
    const name = nameOf(square);
    const button = html(
      "button",
      { "data-square": name, "data-shade": (x + y) % 2 ? "dark" : "light", tabindex: -1 },
      svg("svg", { "aria-hidden": "true" }, svg("use", { href: "#queen" })),
    );
    button.style.setProperty("--row", `${y}`);
    button.addEventListener("focus", () => this.moveCursor(square));
    button.addEventListener("click", () => this.onPick(name, false));
    button.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.onPick(name, true);
    });
    button.addEventListener("keydown", (event) => {
      const move = MOVES[event.key];
      if (move) {
        this.moveCursor([x + move[0], y + move[1]]);
        this.focus();
      } else if (event.key.toLowerCase() === "x") this.onPick(name, true);
      else return;
      event.preventDefault();
      event.stopPropagation();
    });
    this.buttons.set(name, button);
  }

  /**
   * Only the cursor's square is a tab stop.
   * @param {Square} square
   */
  moveCursor([x, y]) {
    const within = (/** @type {number} */ n) => Math.min(Math.max(n, 1), this.size);
    this.buttons.get(nameOf(this.cursor))?.setAttribute("tabindex", "-1");
    this.cursor = [within(x), within(y)];
    this.buttons.get(nameOf(this.cursor))?.setAttribute("tabindex", "0");
  }
}
