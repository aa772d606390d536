// What every page has: its words in either language, light and dark, and the bell.
import { ask, inTurn } from "./api.js";
import { byId } from "./dom.js";

export const BELL = [220];
export const FANFARE = [523, 659, 784, 1047];

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @type {Record<string, string>} */
let words = {};
/** @type {{play: number[], puzzle: number[]}} */
export let sizes = { play: [], puzzle: [] };
/** @type {AudioContext | undefined} */
let audio;

/**
 * @param {string} key
 * @param {Record<string, string | number>} fields
 */
export function word(key, fields = {}) {
  return (words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => `${fields[name]}`);
}

/**
 * Titles and sums are written for a terminal, which has only an x for the sign ×.
 * @param {string} text
 */
export const withTimesSigns = (text) => text.replace(/(?<=\d)x(?=\d)|\bx (?=\d)/g, "×");

/** @type {Record<string, string>} */
const chosen = {};

/**
 * Reads a setting, or changes it. A browser may forbid storage; it then lasts for this page.
 * @param {string} name
 * @param {string} [value]
 * @param {"localStorage" | "sessionStorage"} storage
 */
export function setting(name, value, storage = "localStorage") {
  if (value !== undefined) chosen[name] = value;
  try {
    if (value !== undefined) window[storage].setItem(name, value);
    return chosen[name] ?? window[storage].getItem(name);
  } catch {
    return chosen[name];
  }
}

/** @param {number[]} notes in hertz */
export function ring(notes) {
  if (setting("sound") === "off") return;
  const context = (audio ??= new AudioContext());
  notes.forEach((frequency, index) => {
    const start = context.currentTime + index * 0.11;
    const tone = new OscillatorNode(context, { frequency, type: "triangle" });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  });
}

/** @param {string} language */
export async function speak(language) {
  root.lang = language;
  const { data } = await ask("page");
  ({ words, sizes } = data);
  root.lang = data.language;
  document.title = word("name");
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = word(element.getAttribute("data-word") ?? "");
  }
  byId("offline").dataset.fault = word("server_fault");
  byId("language").lang = word("other_language_code");
}

const isDark = () => (setting("theme") ?? (prefersDark.matches ? "dark" : "light")) === "dark";

function showSettings() {
  root.dataset.theme = isDark() ? "dark" : "light";
  byId("theme").setAttribute("aria-pressed", `${isDark()}`);
  byId("sound").setAttribute("aria-pressed", `${setting("sound") !== "off"}`);
}

/**
 * @param {string} name of this page
 * @param {() => Promise<unknown>} draw is called now, and again when the language changes
 */
export function openPage(name, draw) {
  byId(`to-${name}`).setAttribute("aria-current", "page");
  showSettings();
  prefersDark.addEventListener("change", showSettings);
  byId("theme").addEventListener("click", () => {
    setting("theme", isDark() ? "light" : "dark");
    showSettings();
  });
  byId("sound").addEventListener("click", () => {
    setting("sound", setting("sound") === "off" ? "on" : "off");
    showSettings();
  });
  byId("language").addEventListener("click", () =>
    inTurn(async () => {
      await speak(setting("language", word("other_language_code")) ?? "");
      await draw();
    }),
  );
  inTurn(async () => {
    const asked = new URLSearchParams(location.search).get("lang") ?? undefined;
    await speak(setting("language", asked) ?? navigator.language);
    await draw();
    document.body.classList.add("ready");
  });
}
