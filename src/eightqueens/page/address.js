// The address bar. An address is relative to the page: "", "learn?size=4" or "puzzle/ID#game".
import { HOME } from "./transport.js";

/** @typedef {{path: string, query: URLSearchParams, game: string}} Address */

/** @param {string} address */
export const linkTo = (address) => new URL(address, HOME).href;

/** @returns {Address} */
export function readAddress() {
  const { pathname, searchParams, hash } = new URL(location.href);
  return { path: pathname.slice(HOME.pathname.length), query: searchParams, game: hash.slice(1) };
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
