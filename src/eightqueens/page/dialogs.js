// The dialogs: a new game, the help and About.
import { byId, dialogById, html } from "./dom.js";
import { sizes, version, word } from "./shell.js";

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
 * @param {Node[]} content
 */
export function showPage(heading, content) {
  byId("page-heading").textContent = heading;
  byId("page").replaceChildren(...content);
  if (!dialogById("page-dialog").open) dialogById("page-dialog").showModal();
}

/** @param {string[]} lines */
export function showHelp(lines) {
  showPage(word("help"), [html("p", {}, word("controls")), html("pre", {}, lines.join("\n"))]);
}

export function showAbout() {
  // Only the single file carries other people's software.
  const licences = /** @type {HTMLTemplateElement | null} */ (document.getElementById("licences"));
  const carried = licences
    ? [html("p", {}, word("about_file")), licences.content.cloneNode(true)]
    : [];
  showPage(word("about"), [html("p", {}, word("about_game", { version })), ...carried]);
}
