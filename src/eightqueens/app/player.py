"""Runs one player's games, line by line."""

from collections.abc import Sequence

from eightqueens.app import view as wording
from eightqueens.app.commands import parse_command
from eightqueens.app.setup import Setup
from eightqueens.app.view import Message, Page, Refusal, View, say
from eightqueens.errors import IllegalError, QueensError
from eightqueens.messages import LANGUAGES, Catalogue
from eightqueens.session import Command, Session


class App:
    """`view` is what to show; `send` takes the player's next line."""

    def __init__(
        self, text: Catalogue, setup: Setup, *, languages: Sequence[str] = LANGUAGES
    ) -> None:
        self.languages = languages  # those that the front end can show
        self.text = text
        self.has_quit = False
        self.view = self._start(setup)

    def send(self, line: str) -> View:
        try:
            self.view = self._obey(parse_command(line, self.session.game.size))
        except QueensError as error:
            self.view = self._show(error=error)
        return self.view

    def _obey(self, command: Command) -> View:
        over = self.session.game.is_over
        verb = {"yes": "new", "no": "quit"}.get(command.verb) if over else None
        match verb or command.verb:
            case "nothing":
                return self._show()
            case "quit":
                self.has_quit = True
                return self._show([say(self.text("game.goodbye"))])
            case "help":
                return self._show(page=wording.help_page(self.text, self.session.game))
            case "new":
                return self._start(self.setup.followed_by(command.words))
            case language if language in LANGUAGES:
                if language not in self.languages:
                    raise IllegalError("cannot_show_language")
                self.text = Catalogue(language)
                return self._show(wording.opening(self.text, self.session.game), redraw=True)
            case _:
                return self._play(command)

    def _start(self, setup: Setup) -> View:
        game, self.setup = setup.start()
        self.session = Session(game)
        return self._show(wording.opening(self.text, game), redraw=True)

    def _play(self, command: Command) -> View:
        game, undone = self.session.game, self.session.game.undone
        self.session.run(command)
        if command.verb in ("hint", "why") or (command.verb == "rewind" and game.undone == undone):
            return self._coach(command.verb)
        action = game.log[-1].action
        view = self._show(wording.last_move(self.text, game), redraw=action != "agree")
        view["bell"] = action == "place" and bool(game.conflicts)
        return view

    def _coach(self, verb: str) -> View:
        from eightqueens.app import coaching

        text, session = self.text, self.session
        if verb == "hint":
            lines = coaching.hint_lines(text, session.hint, session.hint_step)
            has_marks = session.hint is not None and session.hint_step > 1
        else:
            lines = coaching.why_lines(text, session.inquest)
            has_marks = session.inquest is not None
        messages = [say(line, "coach") for line in lines]
        if session.inquest:
            advice = coaching.why_advice(text, session.inquest, not session.game.is_over)
            messages += [say(advice, "advice")] if advice else []
        view = self._show(messages)
        view["redraw"] = has_marks
        return view

    def _show(
        self,
        messages: Sequence[Message] = (),
        *,
        page: Page | None = None,
        error: QueensError | None = None,
        redraw: bool = False,
    ) -> View:
        text, game, facts = self.text, self.session.game, self.session.view()
        return View(
            **facts,
            level=self.setup.level,
            puzzle=self.setup.puzzle,
            daily=self.setup.daily,
            language=text.language,
            title=wording.title(text, self.setup),
            prompt=wording.prompt(text, game, facts["question"]),
            score_terms=wording.score_terms(text, game),
            messages=[*messages, *(wording.situation(text, facts) if redraw else ())],
            page=page,
            error=Refusal(code=error.code, message=text.error(error)) if error else None,
            bell=error is not None,
            redraw=redraw,
        )
