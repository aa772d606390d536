// The address bar. An address is relative to the page: "", "learn?size=4" or "puzzle/ID#game".
// A server puts it in the path. The single file has no paths, and puts it after "#/".
import { HOME } from "./transport.js";

/** @typedef {{path: string, query: URLSearchParams, game: string}} Address */

/** @param {string} address */
export function linkTo(address) {
  if (HOME) return new URL(address, HOME).href;
  const [place] = address.split("#");
  return location.href.replace(/[?#].*/, "") + (place && `#/${place}`);
}

/** @returns {Address} */
export function readAddress() {
  const { pathname, search, hash } = location;
  const afterHash = /^#\/?((?:learn|check|puzzle)\b[^?]*)(.*)/.exec(hash);
  if (afterHash) {
    const query = new URLSearchParams(afterHash[2] || search);
    return { path: afterHash[1].replace(/\/$/, ""), query, game: "" };
  }
  const path = HOME ? pathname.slice(HOME.pathname.length) : "";
  return { path, query: new URLSearchParams(search), game: hash.replace(/^#\/?/, "") };
}

/** @param {string} address of what is on show, which takes the place of the present one */
export function noteAddress(address) {
  if (linkTo(address) !== location.href) history.replaceState(null, "", linkTo(address));
}

/** @param {string} link */
export function visit(link) {
  if (link !== location.href) history.pushState(null, "", link);
  dispatchEvent(new PopStateEvent("popstate"));
}
