"""Take a simulated screenshot of every kind of message, at a phone's width.

pip install 'simcord[screenshot]==3.2.1' 'linkify-it-py<3'
python -m tools.gallery FOLDER [--light] [--text] [--locale de] [NAME...]    # needs chromium

With `-` for the folder, it prints each message and needs nothing installed.
"""

import argparse
import asyncio
import re
import shutil
from functools import partialmethod
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from simcord.backend.cdn import CDN_BASE

from cogs import pictures
from tests.support.server import running_server, speaking, text
from tools.gallery_scenes import SCENES

PHONE_WIDTH = 390
# In Discord, headings are larger than in the preview, and an emoji grows with its heading.
STYLE = """.custom-emoji { width: 1.375em !important; height: 1.375em !important; }
.message-content :is(h1, h2, h3) { margin: 16px 0 4px !important; line-height: 1.375 !important; }
.message-content > :first-child { margin-top: 4px !important; }
.message-content h1 { font-size: 24px !important; }
.message-content h2 { font-size: 20px !important; }
"""
# The preview has only a dark theme, so the light one is approximated by swapping its colours.
LIGHT = """* {
    --discord-bg: #fff !important; --discord-surface: #f2f3f5 !important;
    --component-surface: #f2f3f5 !important; --code-surface: #e6e7f3 !important;
    --code-border: #e6e7f3 !important; --component-border: #e6e7f3 !important;
    --discord-text: #2e3035 !important; --code-text: #2e3035 !important;
    --discord-muted: #5c5e66 !important; --discord-subtle: #5c5e66 !important;
    --button-alt: #5c5e66 !important;
} .message-content, .message-content :is(h1, h2, h3) { color: #2e3035 !important; }"""


def set_up_browser(style):
    from playwright.async_api import BrowserType, Page

    goto = Page.goto

    async def styled(page, *args, **options):
        response = await goto(page, *args, **options)
        await page.evaluate(
            "css => { const sheet = new CSSStyleSheet(); sheet.replaceSync(css);"
            " document.adoptedStyleSheets = [sheet]; }",
            style,
        )
        return response

    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    Page.goto = styled


def print_message(name, message):
    controls = (control for row in message.components for control in row.children)
    labels = (getattr(control, "label", None) or control.placeholder for control in controls)
    print(f"--- {name}", text(message), "".join(f"[{label}]" for label in labels), sep="\n")


async def play_scenes(server):
    """Return each message as it was when it was taken, by name, with the time."""
    taken = {}

    def take(name, shown):
        message = getattr(shown, "response", shown)
        taken[name] = getattr(message, "message", message), server.env.now().timestamp()

    for scene in SCENES:
        await scene(server, take)
    return taken


async def copy_to(channel, message, seconds_later):
    """Post a message again, with its countdowns as they read at the time."""
    content = re.sub(r"<t:(\d+)", lambda t: f"<t:{int(t[1]) + int(seconds_later)}", message.content)
    content = re.sub(r"<(/\w+ \w+):\d+>", r"`\1`", content)  # The preview can't link subcommands.
    view = discord.ui.View.from_message(message)
    view.stop()
    return await channel.send(content, view=view)


def card_assets(server):
    files = {name: card for card, name in pictures.EMOJI_NAMES.items()}
    folder = Path(pictures.__file__).with_name("cards")
    return {
        f"{CDN_BASE}/emojis/{id_}.png": (
            f"{id_}.png",
            (folder / f"{files[emoji.name]}.png").read_bytes(),
        )
        for id_, emoji in server.env.backend.application_emojis.items()
    }


async def main(options, scratch):
    async with running_server(scratch / "upcard.db") as server:
        server.env.backend.bot_user.name = "Upcard"
        printing = options.folder == Path("-")
        if not (options.text or printing):
            await server.upload_pictures()
        server.env.bot.get_guild(server.guild.id).preferred_locale = options.locale
        with speaking(options.locale):
            taken = await play_scenes(server)
        if printing:
            for name, (message, _) in taken.items():
                print_message(name, message)
            return
        options.folder.mkdir(parents=True, exist_ok=True)
        set_up_browser(STYLE + (LIGHT if options.light else ""))
        channel = server.guild.create_text_channel("gallery")
        await server.env.settle()
        now, copies = server.env.now(), {}
        for number, (name, (message, at)) in enumerate(taken.items(), 1):
            if name in options.names or not options.names:
                target = server.env.bot.get_channel(channel.id)
                copies[f"{number:02}-{name}.png"] = await copy_to(
                    target, message, now.timestamp() - at
                )
        async with server.env.preview(
            channel,
            viewers=[server.ann],
            width=PHONE_WIDTH,
            height=1100,
            presentation_time=now,
            assets=card_assets(server),
        ) as preview:
            for file, copy in copies.items():
                await preview.screenshot(options.folder / file, target=copy, allow_incomplete=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--light", action="store_true")
    parser.add_argument("--text", action="store_true")
    parser.add_argument("--locale", default="en-US")
    chosen = parser.parse_intermixed_args()
    with TemporaryDirectory() as folder:
        asyncio.run(main(chosen, Path(folder)))
