"""The web application: pages, their files, and the API."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from eightqueens.errors import UnreadableError
from eightqueens.limits import PLAY_SIZES, PUZZLE_SIZES
from eightqueens.messages import topic
from eightqueens.pictures.board import QUEEN_PATH, icon_svg
from eightqueens.store.games import Store
from eightqueens.web import lesson
from eightqueens.web.games import Games
from eightqueens.web.guard import Guard
from eightqueens.web.protocol import Call, catalogue_for, endpoint, refusal

_STATIC = Path(__file__).parent / "static"
# Not the system's table: some Windows machines call .js text/plain, which browsers will not run.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}


def create_app(store: Store) -> Starlette:
    return Starlette(
        routes=[
            *Games(store).routes(),
            *lesson.routes(),
            Route("/api/page", endpoint(_page_words)),
            _page("/", "play"),
            _page("/puzzle/{id}", "play"),
            _page("/learn", "learn"),
            Route("/icon.svg", endpoint(_icon)),
            *(_file(path) for path in _STATIC.iterdir() if path.suffix in _MEDIA_TYPES),
        ],
        middleware=[Middleware(Guard)],
        exception_handlers={HTTPException: _no_such_route},
    )


def _page(path: str, name: str) -> Route:
    frame, content = ((_STATIC / f"{part}.html").read_text("utf-8") for part in ("frame", name))
    html = frame.format(name=name, content=content, queen=QUEEN_PATH)
    return Route(path, endpoint(lambda _: HTMLResponse(html)))


def _file(path: Path) -> Route:
    """A route for each file, so that no address is ever handed to the file system."""
    kind = _MEDIA_TYPES[path.suffix]
    return Route(f"/static/{path.name}", lambda _: Response(path.read_bytes(), media_type=kind))


def _icon(call: Call) -> Response:
    return Response(icon_svg(call.text("page.name")), media_type="image/svg+xml")


def _page_words(call: Call) -> dict[str, object]:
    language = call.text.language
    sizes = {"play": list(PLAY_SIZES), "puzzle": list(PUZZLE_SIZES)}
    return {"language": language, "words": topic(language, "page"), "sizes": sizes}


async def _no_such_route(request: Request, error: Exception) -> Response:
    is_method = isinstance(error, HTTPException) and error.status_code == 405
    cause = UnreadableError("wrong_method") if is_method else UnreadableError("not_found")
    return refusal(catalogue_for(request), cause)
