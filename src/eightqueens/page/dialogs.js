// The dialogs: a new game, the records and the help.
import { button, byId, dialogById, html, saveFile, svg } from "./dom.js";
import { sizes, withTimesSigns, word } from "./shell.js";
import { ask } from "./transport.js";

/** @import {FamilyRecord, GameRecord, RecordsView} from "./types.js" */

const LEVELS = ["easy", "medium", "hard"];

/**
 * @param {(setup: object, onRefusal: (message: string) => void) => void} start
 * @returns {(size: number) => void} opens the dialog
 */
export function newGameDialog(start) {
  const form = /** @type {HTMLFormElement} */ (byId("new-form"));
  const select = /** @type {HTMLSelectElement} */ (byId("size"));
  const field = (/** @type {string} */ name) => `${new FormData(form).get(name) ?? ""}`;

  /** @param {number} size */
  function showFields(size) {
    const kind = field("kind");
    const offered = LEVELS.includes(kind) ? sizes.puzzle : sizes.play;
    select.replaceChildren(
      ...offered.map((each) => html("option", { value: each }, `${each} × ${each}`)),
    );
    select.value = `${offered.includes(size) ? size : 8}`;
    byId("size-field").hidden = kind === "daily" || kind === "id";
    byId("id-field").hidden = kind !== "id";
    byId("new-error").textContent = "";
  }

  form.addEventListener("change", () => showFields(Number(select.value)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const kind = field("kind");
    const setup = {
      size: Number(select.value),
      practice: field("practice") !== "",
      level: LEVELS.includes(kind) ? kind : null,
      daily: kind === "daily" ? "today" : null,
      puzzle: kind === "id" ? field("id") : null,
    };
    start(setup, (message) => (byId("new-error").textContent = message));
  });
  return (size) => {
    showFields(size);
    dialogById("new-dialog").showModal();
  };
}

/**
 * @param {string} heading
 * @param {Element[]} content
 */
function showPage(heading, content) {
  byId("page-heading").textContent = heading;
  byId("page").replaceChildren(...content);
  dialogById("page-dialog").showModal();
}

/** @param {string[]} lines */
export function showHelp(lines) {
  showPage(word("help"), [html("p", {}, word("controls")), html("pre", {}, lines.join("\n"))]);
}

/** @param {(id: string) => void} open */
export async function showRecords(open) {
  /** @type {RecordsView & {summaries: Record<string, string>, warnings: string[]}} */
  const data = (await ask("records")).data;
  const warnings = data.warnings.map((text) => html("p", { class: "warning" }, text));
  if (!data.readable)
    return showPage(word("records"), [html("p", {}, word("unreadable")), ...warnings]);
  const { collection, ...others } = data.summaries;
  const bests = data.bests.map((best) => html("li", {}, withTimesSigns(best.text)));
  showPage(word("records"), [
    ...warnings,
    html("h3", {}, collection ?? ""),
    html("div", { class: "families" }, ...data.families.map(family)),
    html("h3", {}, word("bests")),
    bests.length ? html("ul", {}, ...bests) : html("p", {}, word("no_wins")),
    ...Object.values(others)
      .filter(Boolean)
      .map((text) => html("p", {}, text)),
    ...(data.games.length ? [html("h3", {}, word("recent"))] : []),
    html("ul", {}, ...data.games.map((game) => recentGame(game, open))),
  ]);
}

/** @param {FamilyRecord} family */
function family({ number, members, found, columns }) {
  const drawing = columns?.map((x, y) =>
    svg("use", { href: "#queen", x: x - 1, y, width: 1, height: 1 }),
  );
  const label = columns ? columns.join(" ") : word("family_hidden");
  return html(
    "figure",
    { class: columns ? "found" : "hidden" },
    svg(
      "svg",
      { viewBox: "0 0 8 8", role: "img", "aria-label": label },
      ...(drawing ?? [svg("text", { x: 4, y: 5.4 }, "?")]),
    ),
    html("figcaption", { class: "quiet" }, word("family", { number, found, members })),
  );
}

/**
 * @param {GameRecord} game
 * @param {(id: string) => void} open
 */
function recentGame({ id, text, when }, open) {
  return html(
    "li",
    {},
    html("span", {}, withTimesSigns(text)),
    html("span", { class: "quiet" }, when),
    button(word("export"), () =>
      download(`games/${encodeURIComponent(id)}/export`, `queens-${id}.json`),
    ),
    button(word("open"), () => open(id)),
  );
}

/**
 * @param {string} path
 * @param {string} filename
 */
async function download(path, filename) {
  const { ok, data, text } = await ask(path);
  if (ok) saveFile(filename, text);
  else byId("page").prepend(html("p", { class: "bad", role: "alert" }, data.error.message));
}
