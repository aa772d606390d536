"""click ships no translations, so its usage errors are reworded here by their type."""

import click

from eightqueens.messages import Catalogue


def reword(text: Catalogue, error: click.UsageError) -> str:
    if isinstance(error, click.NoSuchOption):
        guess = text("usage.guess", options=list(error.possibilities or []))
        unknown = text("usage.no_such_option", option=error.option_name)
        return text.sentences([unknown, guess] if error.possibilities else [unknown])
    if isinstance(error, click.MissingParameter) and error.param:
        return text("usage.missing", name=error.param.human_readable_name)
    if isinstance(error, click.BadOptionUsage):
        return text("usage.option_value", option=error.option_name)
    if isinstance(error, click.BadParameter) and error.param:
        option = error.param.opts[0]
        if isinstance(error.param.type, click.Choice):
            return text("usage.choice", option=option, choices=list(error.param.type.choices))
        return text("usage.value", option=option)
    return text("usage.other", detail=error.format_message())
