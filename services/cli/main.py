"""The `fracas` command: a list of commands, each of which imports what is heavy only when it runs."""

import sys

import typer

from services.cli import run
from services.cli.failures import Failed
from services.cli.terminal import safe
from services.settings import CannotStart

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.callback()(run.fracas)

app.command()(run.serve)
app.command()(run.api)
app.command()(run.worker)
app.command()(run.token)


def main() -> None:
    try:
        app(prog_name="fracas")
    except CannotStart as error:
        sys.exit(f"fracas: {error}")
    except Failed as failure:
        print("fracas:", "\n  ".join(map(safe, failure.lines)), file=sys.stderr)
        sys.exit(failure.status)


if __name__ == "__main__":
    main()
