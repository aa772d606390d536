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
  const [, place, query] = /^#\/?([^?]*)(.*)/.exec(hash || "#") ?? [];
  const isView = /^(learn|check|puzzle)\b/.test(place);
  return {
    path: isView ? place.replace(/\/$/, "") : HOME ? pathname.slice(HOME.pathname.length) : "",
    query: new URLSearchParams(query || search),
    game: (isView ? "" : place) || (history.state?.game ?? ""),
  };
}

/** @param {string} address of what is on show, which takes the place of the present one */
export function noteAddress(address) {
  // The single file's addresses leave the game out, so its history has to remember it.
  const game = address.split("#")[1];
  if (linkTo(address) !== location.href || game !== history.state?.game) {
    history.replaceState({ game }, "", linkTo(address));
  }
}

/** @param {string} link */
export function visit(link) {
  if (link !== location.href) history.pushState(null, "", link);
  dispatchEvent(new PopStateEvent("popstate"));
}
