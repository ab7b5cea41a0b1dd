"""The manual agrees with the product."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from referee.servers.settings import DEFAULTS, NUMBERS
from terminal import cli
from wording.settings import SETTINGS

ROOT = Path(__file__).parents[1]
REFERENCE = (ROOT / "docs/commands.md").read_text(encoding="utf-8")


async def test_the_reference_lists_exactly_the_registered_commands(server):
    registered = {}
    for command in server.env.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            options = [
                o.display_name if o.required else f"[{o.display_name}]" for o in command.parameters
            ]
            contexts = (command.root_parent or command).to_dict(server.env.bot.tree)["contexts"]
            registered[" ".join([f"/{command.qualified_name}", *options])] = 1 in contexts
    rows = re.findall(r"^\| `(/.*?)` \|(.*)$", REFERENCE, re.MULTILINE)
    assert {usage: rest.endswith(" DM |") for usage, rest in rows} == registered


def test_the_reference_lists_exactly_the_terminal_commands_and_their_options(capsys):
    def usage(*arguments):
        with pytest.raises(SystemExit):
            cli.parse([*arguments, "--help"])
        return capsys.readouterr().out

    listed = dict(re.findall(r"^\| `([a-z]+)(.*?)` \|", REFERENCE, re.MULTILINE))
    assert set(listed) == set(re.findall(r"^ +upcard ([a-z]+)", usage(), re.MULTILINE))
    for command, options in listed.items():
        real = set(re.findall(r"--[a-z-]+", usage(command))) - {"--help", "--db"}
        assert set(re.findall(r"--[a-z-]+", options)) == real


def test_the_owner_s_page_gives_every_number_s_default():
    page = (ROOT / "docs/running-a-server.md").read_text(encoding="utf-8")
    for name, (least, most) in NUMBERS.items():
        limits = f" ({least} to {most})" if most < 1000 else ""
        assert f"| {SETTINGS[name].label} | {getattr(DEFAULTS, name):,}{limits} |" in page


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for target, anchor in re.findall(r"\]\(([^):#]*)(?:#(.*?))?\)", text):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w ]", "", one).lower().replace(" ", "-") for one in headings
            ]
