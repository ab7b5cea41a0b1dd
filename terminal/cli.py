"""The command line's subcommands and options."""

import argparse
from collections import ChainMap
from collections.abc import Callable
from keyword import iskeyword
from os.path import expanduser
from pathlib import Path

from engine.ai.strategies import DEFAULT_AI
from engine.amounts import read_count
from engine.errors import BadAmount
from engine.formats import TOURNAMENTS
from engine.formats.arena import DEFAULT_MINUTES, LONGEST_MINUTES, SHORTEST_MINUTES
from engine.formats.series import LENGTHS
from engine.games import DUEL, GAMES
from referee.core.version import VERSION

DEFAULT_MATCHES = 100_000
DEFAULT_MATCHES_WITH_A_MODEL = 20
DEFAULT_EXAM_HANDS = 300
MAX_EXAM_HANDS = 1_000_000
DEFAULT_AT_ONCE = 4
MAX_AT_ONCE = 256


_AI = "a built-in AI, a name in models.toml, or PATH.py:FUNCTION"
_ONE_OR_TWO_AIS = f"two, or one for the house game. Each is {_AI}"

AddCommand = Callable[..., argparse.ArgumentParser]

COMMANDS = {
    "Playing": {
        "play": ("play against an AI", "--ai basic --stake 100"),
        "puzzle": ("answer today's five hands, the same as in Discord", ""),
    },
    "AIs, which may be built in, in models.toml, or your own PATH.py:FUNCTION": {
        "watch": ("show one match between AIs", "perfect bold"),
        "simulate": ("play many matches, and report the rates", "perfect basic --matches 1m"),
        "tournament": ("play an arena or a knock-out", "perfect basic bold --format knock-out"),
        "exam": ("score AIs by the cost of their mistakes", "basic steady --set duel-1"),
        "odds": ("give the exact rates of a duel, or of the house game", "perfect basic"),
        "strategy": ("draw an AI's chart", "perfect --rules house"),
        "solve": ("compute the AIs' tables again", ""),
    },
    "Checking": {
        "health": ("exit with 0 only if the bot is running, connected and able to write", ""),
        "status": ("show the version, uptime, servers, live matches and newest backup", ""),
        "doctor": ("check the settings, database, backups, token and models", ""),
        "audit": ("check the ledger against every wallet, pot and result", "--db upcard.db"),
        "verify": ("check a match record, or JSON Lines of them", "match-12.json"),
    },
    "Data": {
        "backup": ("copy the database, even while the bot runs", "copy.db"),
        "restore": ("put a backup in the database's place", "copy.db"),
        "import": ("preview or set balances from a file", "balances.csv --server 1234 --yes"),
        "export": ("write a server's balances as CSV", "--server 1234"),
        "download": ("write all that is stored about a person", "data.json.gz --user 5678"),
        "erase": ("delete a person's data, or a server's", "--user 5678 --yes"),
    },
}
"""Each group's commands, with a summary and an example's arguments."""


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="upcard",
        description="A Discord bot that referees blackjack. With no command, it runs the bot.",
        epilog=_overview(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"Upcard {VERSION}")
    parser.add_argument("--db", type=_path, metavar="PATH", help="the SQLite file")
    commands = parser.add_subparsers(
        dest="command", metavar="COMMAND", help="one of those below. Add --help for its options"
    )
    described = ChainMap(*COMMANDS.values())

    def command(name: str, *, database: bool = False) -> argparse.ArgumentParser:
        summary, example = described[name]
        epilog = f"Example: upcard {name} {example}"
        added = commands.add_parser(name, description=summary, epilog=epilog)
        # Named, not imported, so that each command loads only what it needs.
        added.set_defaults(run=f"terminal.{name}{'_' * iskeyword(name)}:run")
        if database:
            added.add_argument(
                "--db",
                type=_path,
                metavar="PATH",
                default=argparse.SUPPRESS,
                help="the SQLite file",
            )
        return added

    _add_commands_for_play(command)
    _add_commands_for_hosts(command)
    return parser.parse_args(arguments)


def _add_commands_for_play(command: AddCommand) -> None:
    play = command("play", database=True)
    play.add_argument("--ai", metavar="NAME", help=f"{_AI} (default: {DEFAULT_AI})")
    play.add_argument("--stake", metavar="N", help="chips per round (default: a friendly)")
    play.add_argument("--best-of", type=int, choices=LENGTHS, default=1, help="play a series")
    command("puzzle")
    tournament = command("tournament")
    tournament.add_argument("ais", nargs="+", metavar="AI", help=_AI)
    formats = list(TOURNAMENTS)
    tournament.add_argument("--format", type=_letters, choices=formats, default=formats[0])
    tournament.add_argument(
        "--minutes",
        type=_up_to(LONGEST_MINUTES, SHORTEST_MINUTES),
        default=DEFAULT_MINUTES,
        help="an arena's length",
    )
    for added in (play, tournament):
        added.add_argument("--record", type=_path, metavar="FILE", help="add its record to a file")
    watch = command("watch")
    simulate = command("simulate")
    simulate.add_argument(
        "--matches",
        type=_count,
        metavar="N",
        help=f"default: {DEFAULT_MATCHES:,}, or {DEFAULT_MATCHES_WITH_A_MODEL} with a model",
    )
    simulate.add_argument("--records", type=_path, metavar="FILE", help="write JSON Lines here")
    simulate.add_argument(
        "--cores", type=_up_to(MAX_AT_ONCE), metavar="N", help="how many to use (default: all)"
    )
    exam = command("exam")
    _add_exam_arguments(exam)
    for added in (watch, simulate):
        added.add_argument("ais", nargs="+", metavar="AI", help=_ONE_OR_TWO_AIS)
    for added in (watch, simulate, exam):
        added.add_argument(
            "--seed", type=_seed, metavar="S", help="any text; the same seed deals the same cards"
        )
    for added in (play, watch, simulate):
        added.add_argument("--rules", type=str.casefold, choices=GAMES, default=DUEL.name)

    odds = command("odds")
    odds.add_argument("ais", nargs="+", metavar="AI", help=_ONE_OR_TWO_AIS)
    strategy = command("strategy")
    strategy.add_argument("name", metavar="AI", help="a built-in AI, or PATH.py:FUNCTION")
    strategy.add_argument("--csv", action="store_true", help="list the decisions instead")
    for added in (odds, strategy):
        added.add_argument("--rules", type=str.casefold, choices=GAMES, default=DUEL.name)
    command("solve")
    verify = command("verify")
    verify.add_argument("file", type=_path, metavar="FILE")


def _add_commands_for_hosts(command: AddCommand) -> None:
    for name in ("health", "status", "doctor", "audit"):
        command(name, database=True)
    download = command("download", database=True)
    download.add_argument("--user", type=_discord_id, required=True, metavar="ID")
    importing = command("import", database=True)
    importing.add_argument("--yes", action="store_true", help="set the balances, not just preview")
    importing.add_argument(
        "--amount",
        action="append",
        default=[],
        metavar="FIELD",
        help="a field to add to the balance; repeat it for each",
    )
    exporting = command("export", database=True)
    for added in (importing, exporting):
        added.add_argument("--server", type=_discord_id, required=True, metavar="ID")
    erase = command("erase", database=True)
    whose = erase.add_mutually_exclusive_group(required=True)
    whose.add_argument("--user", type=_discord_id, metavar="ID")
    whose.add_argument("--server", type=_discord_id, metavar="ID")
    erase.add_argument("--yes", action="store_true", help="delete it, not just say what would go")
    backup = command("backup", database=True)
    restore = command("restore", database=True)
    for added in (importing, backup, restore, download):
        added.add_argument("file", type=_path, metavar="FILE")


def _overview() -> str:
    lines = []
    for group, commands in COMMANDS.items():
        lines += ["", f"{group}:"]
        for name, (summary, example) in commands.items():
            lines += [f"  {name:<11} {summary}", f"  {'':<13} upcard {name} {example}".rstrip()]
    return "\n".join(lines[1:])


def _add_exam_arguments(exam: argparse.ArgumentParser) -> None:
    exam.add_argument("ais", nargs="+", metavar="NAME", help=_AI)
    exam.add_argument("--rules", type=str.casefold, choices=GAMES, help=f"default: {DUEL.name}")
    exam.add_argument(
        "--set", type=str.casefold, metavar="NAME", help="standard deals, such as duel-1, to cite"
    )
    exam.add_argument(
        "--hands", type=_up_to(MAX_EXAM_HANDS), metavar="N", help=f"default: {DEFAULT_EXAM_HANDS}"
    )
    exam.add_argument(
        "--at-once",
        type=_up_to(MAX_AT_ONCE),
        default=DEFAULT_AT_ONCE,
        metavar="N",
        help="the most open requests to each model (default: %(default)s)",
    )
    exam.add_argument("--log", type=_path, metavar="FILE", help="keep every answer, to go on later")
    exam.add_argument("--chart", type=_path, metavar="FILE", help="draw the results, as SVG")
    form = exam.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the results as JSON")
    form.add_argument("--markdown", action="store_true", help="print them as a table for a README")


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))


def _seed(text: str) -> str:
    return text.encode(errors="replace").decode()  # A shell can pass bytes that are no text.


def _up_to(most: int, least: int = 1) -> Callable[[str], int]:
    def count(text: str) -> int:
        if (number := _count(text)) > most:
            raise argparse.ArgumentTypeError(f"must be at most {most:,}")
        if number < least:
            raise argparse.ArgumentTypeError(f"must be at least {least:,}")
        return number

    return count


def _path(text: str) -> Path:
    return Path(expanduser(text))  # noqa: PTH111 - pathlib raises for a name such as ~$a.csv


def _count(text: str) -> int:
    try:
        if number := read_count(text):
            return number
    except BadAmount:
        pass
    raise argparse.ArgumentTypeError("must be a whole number from 1, such as 5000, 100k or 1m")


def _discord_id(text: str) -> int:
    if text.strip().isdecimal() and len(text) < 25 and int(text) < 2**63:
        return int(text)
    raise argparse.ArgumentTypeError(
        "must be the number from Copy Server ID, or Copy User ID, in Discord"
    )
