"""The command line. Only the subcommand that runs is imported, so a gateway loads no game."""

from collections import UserDict
from pkgutil import resolve_name
from typing import Any

import click

from hogwarts_mud.settings.files import SetupError
from hogwarts_mud.store.errors import StoreError
from hogwarts_mud.text.refusals import Refusal

_SHARED = ("--data", "--database", "--config")
_MODULES = {
    "accounts": "accounts",
    "audit": "operators",
    "backup": "backup",
    "export": "stored_games",
    "games": "stored_games",
    "gateway": "serving",
    "init": "init",
    "invitations": "invitations",
    "migrate": "migrate",
    "node": "serving",
    "nodes": "serving",
    "operator": "operators",
    "questions": "questions",
    "replay": "stored_games",
    "results": "stored_games",
    "serve": "serving",
    "simulate": "simulate",
    "stats": "stats",
    "verify": "stored_games",
}
# A backup must work even if a game's package is broken. In one process, `serve` adds them itself.
_WITHOUT_INSTALLED_GAMES = ("backup", "gateway", "serve")


class _LazyCommands(UserDict[str, Any]):
    """Given the name of each subcommand's module, imports it when the subcommand is looked up."""

    def __getitem__(self, name: str) -> Any:
        return resolve_name(f"hogwarts_mud.cli.{self.data[name]}:{name}")


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """With no subcommand it serves."""
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            shared = 0  # options that come before their subcommand
            while shared < len(args) and args[shared].partition("=")[0] in _SHARED:
                shared += 1 if "=" in args[shared] else 2
            named = args[shared : shared + 1] and args[shared] in self.commands
            args = [*args[shared:], *args[:shared]] if named else ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (SetupError, Refusal, StoreError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, commands=_LazyCommands(_MODULES))
@click.version_option(package_name="hogwarts-mud")
@click.pass_context
def main(context: click.Context) -> None:
    """Board games in a shared castle, over SSH, telnet and the web."""
    if context.invoked_subcommand not in _WITHOUT_INSTALLED_GAMES:
        from hogwarts_mud.games.registry import register_installed_games

        register_installed_games()
