// Draws the parts of the lesson that both of its modes show.
import { nameOf, Picture } from "./board.js";
import { byId, html } from "./dom.js";
import { word } from "./shell.js";

/** @import {Counters, Setting, Square} from "./types.js" */

const COUNTERS = ["tested", "placed", "backtracks", "solutions"];

/**
 * Draws the stack and the code, and returns the picture of the board for more marks.
 * @param {Setting} setting
 * @param {{stack: Square[], code_line: number}} state
 */
export function drawSearch({ size, given, blocked, code }, { stack, code_line }) {
  byId("stack").replaceChildren(...stack.map((square) => html("li", {}, nameOf(square))));
  byId("code").replaceChildren(
    ...code.map((line, i) =>
      html("li", i + 1 === code_line ? { "aria-current": "step" } : {}, line),
    ),
  );
  const picture = new Picture(size);
  picture.mark(blocked, "blocked");
  picture.markQueens(given, stack);
  return picture;
}

/**
 * @param {string} text
 * @param {string} tone
 */
export function narrate(text, tone = "") {
  byId("sentence").textContent = text;
  byId("sentence").className = tone;
}

const headings = () => COUNTERS.map((name) => html("th", { scope: "col" }, word(name)));

/** @param {Counters | null} counters */
const cells = (counters) =>
  COUNTERS.map((name) => html("td", {}, counters?.[name].toLocaleString("en") ?? "–"));

/** @param {Counters} counters */
export function drawCounters(counters) {
  byId("counters").replaceChildren(
    html("tr", {}, ...headings()),
    html("tr", {}, ...cells(counters)),
  );
}

/** @param {Record<string, Record<string, Counters | null>>} comparison */
export function drawComparison(comparison) {
  const rows = ["first", "all"].flatMap((goal) =>
    Object.entries(comparison).map(([strategy, totals]) => {
      const name = word(`until_${goal}`, { strategy: word(strategy) });
      return html("tr", {}, html("th", { scope: "row" }, name), ...cells(totals[goal]));
    }),
  );
  byId("comparison").replaceChildren(html("tr", {}, html("td"), ...headings()), ...rows);
}
