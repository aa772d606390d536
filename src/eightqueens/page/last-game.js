// Remembers the game on show, so that the page opens on it again. The game itself is in the store.
import { setting } from "./shell.js";

/** @import {View} from "./types.js" */

/** @param {View} view */
export function rememberGame(view) {
  const marked = Object.entries(view.squares).filter(([, { marks }]) => marks.length);
  const why = view.why && { ...view.why, proof: null };
  const text = JSON.stringify({ ...view, squares: Object.fromEntries(marked), why, error: null });
  setting("last-game", text, "sessionStorage");
  setting("last-game", text);
}

/** @returns {View | undefined} as this tab last showed it, or else as any tab did */
export function lastGame() {
  try {
    const view = JSON.parse(
      setting("last-game", undefined, "sessionStorage") ?? setting("last-game") ?? "",
    );
    return /^\w+$/.test(view.id) && view.squares && view.actions ? view : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The lines that bring back what the coach was saying, which is no part of a stored game.
 * @param {View} view
 */
export function linesToCoach({ hint, why }) {
  if (why) return ["why", ...why.path.map(([x, y]) => `why ${x} ${y}`)];
  return Array(hint?.step ?? 0).fill("hint");
}
