// Talks to the server, and waits for it when it is away.
import { byId } from "./dom.js";

const RETRY_MS = 700;

/** @typedef {{code: string, message: string}} Refusal */

/**
 * The server's answer, however long it takes to come back. A refusal is an answer too.
 * @param {string} path
 * @param {object} [body] makes it a POST
 * @returns {Promise<{ok: boolean, data: any, retried: boolean}>}
 */
export async function ask(path, body) {
  const address = `/api/${path}?lang=${document.documentElement.lang}`;
  const headers = { "content-type": "application/json" };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  for (let retried = false; ; retried = true) {
    try {
      const response = await fetch(address, options);
      // Asking again would not mend a fault in the server.
      const fault = { error: { code: "fault", message: byId("offline").dataset.fault } };
      const data = response.status >= 500 ? fault : await response.json();
      byId("offline").hidden = true;
      return { ok: response.ok, data, retried };
    } catch {
      byId("offline").hidden = false;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** @type {Promise<unknown>} */
let lastTask = Promise.resolve();

/**
 * Runs tasks one after another, so that quick clicks keep their order.
 * @param {() => unknown} task
 */
export function inTurn(task) {
  lastTask = lastTask.then(task).catch(reportError);
}
