"""Reading requests and writing answers, the same way on every route."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from eightqueens.errors import LimitError, QueensError, UnreadableError
from eightqueens.limits import REQUEST_BYTES
from eightqueens.messages import Catalogue, language_of

T = TypeVar("T")

_STATUS_BY_CODE = {
    "foreign_host": 403,
    "cross_origin": 403,
    "not_found": 404,
    "no_such_game": 404,
    "wrong_method": 405,
    "stale": 409,
    "request_too_large": 413,
}


class Call:
    """One request's language and fields: those of its path, and of its JSON body."""

    def __init__(self, text: Catalogue, fields: Mapping[str, Any]) -> None:
        self.text = text
        self._fields = fields

    def optional(self, name: str, kind: type[T]) -> T | None:
        value = self._fields.get(name)
        if value is not None and type(value) is not kind:
            raise self.bad(name)
        return value

    def required(self, name: str, kind: type[T]) -> T:
        if (value := self.optional(name, kind)) is None:
            raise self.bad(name)
        return value

    def one_of(self, name: str, choices: tuple[T, ...]) -> T | None:
        value: T | None = self._fields.get(name)
        if value is not None and value not in choices:
            raise self.bad(name)
        return value

    @staticmethod
    def bad(name: str) -> QueensError:
        return UnreadableError("bad_request", "bad_request_field", name=name)


def catalogue_for(request: Request) -> Catalogue:
    wanted = request.query_params.get("lang") or request.headers.get("accept-language", "")
    return Catalogue(language_of(wanted))


def json_response(content: object, status: int = 200) -> Response:
    body = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return Response(body.encode("utf-8", "replace"), status, media_type="application/json")


def refusal(text: Catalogue, error: QueensError, **more: object) -> Response:
    content = {"error": {"code": error.code, "message": text.error(error)}, **more}
    return json_response(content, _STATUS_BY_CODE.get(error.code, 400))


def endpoint(handle: Callable[[Call], object]) -> Callable[[Request], Awaitable[Response]]:
    """Runs `handle` on a worker thread, so that slow work holds up no other request."""

    def answer(call: Call) -> Response:
        result = handle(call)
        return result if isinstance(result, Response) else json_response(result)

    async def serve(request: Request) -> Response:
        text = catalogue_for(request)
        try:
            body = await _json_body(request) if request.method == "POST" else {}
            return await run_in_threadpool(answer, Call(text, body | request.path_params))
        except QueensError as error:
            return refusal(text, error)

    return serve


async def _json_body(request: Request) -> dict[str, Any]:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > REQUEST_BYTES:
                raise LimitError("request_too_large", limit=REQUEST_BYTES // 2**10)
        fields = json.loads(body or b"{}")
    except QueensError:
        raise
    except (ValueError, RecursionError, ClientDisconnect):
        fields = None
    if not isinstance(fields, dict):
        raise UnreadableError("bad_request")
    return fields
