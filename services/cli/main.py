"""The `fracas` command: a list of commands, each of which imports what is heavy only when it runs."""

import io
import sys

import typer

from integrations.phrases import BadPhrase
from services.cli import (
    backup,
    campaigns,
    corrections,
    demo,
    discord,
    encounters,
    grants,
    play,
    rebuild,
    review,
    run,
    sheets,
    simulate,
    timeline,
    verify,
)
from services.cli.failures import Failed, Mistyped
from services.cli.terminal import complain
from services.runtime.settings import CannotStart

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.callback()(run.fracas)

app.command()(run.serve)
app.command()(run.api)
app.command()(run.worker)
app.command()(discord.discord)
app.command()(run.token)
app.command()(demo.demo)
app.command()(rebuild.rebuild)
app.command()(backup.backup)
app.command()(backup.restore)
app.add_typer(grants.keys, name="keys")

app.command(rich_help_panel="Encounters")(encounters.new)
app.command(rich_help_panel="Encounters")(encounters.template)
app.command(rich_help_panel="Encounters")(encounters.join)
app.command(rich_help_panel="Encounters")(encounters.roster)
app.command("list", rich_help_panel="Encounters")(encounters.list_)
app.command("next", rich_help_panel="Encounters")(campaigns.next_)
app.command(rich_help_panel="Encounters")(campaigns.rename)
app.command(rich_help_panel="Encounters")(campaigns.deadlines)
app.command(rich_help_panel="Encounters")(campaigns.archive)
app.command(rich_help_panel="Encounters")(campaigns.delete)
app.add_typer(campaigns.trash, name="trash", rich_help_panel="Encounters")
app.add_typer(sheets.sheets, name="sheets", rich_help_panel="Encounters")
app.add_typer(grants.seats, name="seats", rich_help_panel="Encounters")

app.command(rich_help_panel="Play")(play.show)
app.command(rich_help_panel="Play")(play.act)
app.command(rich_help_panel="Play")(play.autoplay)
app.command(rich_help_panel="Play")(timeline.undo)
app.command(rich_help_panel="Play")(timeline.redo)
app.command(rich_help_panel="Play")(timeline.rewind)
app.command(rich_help_panel="Play")(corrections.amend)
app.command(rich_help_panel="Play")(corrections.carry)
app.command(rich_help_panel="Play")(timeline.fork)
app.command(rich_help_panel="Play")(simulate.simulate)

app.command(rich_help_panel="Review")(review.log)
app.command(rich_help_panel="Review")(timeline.compare)
app.command(rich_help_panel="Review")(review.export)
app.command(rich_help_panel="Review")(review.transcript)
app.command("import", rich_help_panel="Review")(review.import_)
app.command(rich_help_panel="Review")(verify.verify)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal can show every name.
    try:
        app(prog_name="fracas")
    except CannotStart as error:
        sys.exit(f"fracas: {error}")
    except BadPhrase as error:
        complain(str(error))
        sys.exit(Mistyped.status)
    except Failed as failure:
        complain(*failure.lines)
        sys.exit(failure.status)


if __name__ == "__main__":
    main()
