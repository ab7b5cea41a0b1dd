"""Card pictures, which Discord shows as emojis that belong to the bot's application."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from engine.cards import DECK

log = logging.getLogger(__name__)

BACK = "back"
FOLDER = Path(__file__).with_name("cards")
# Two characters is Discord's shortest name, and markup counts towards a message's length.
EMOJI_NAMES = {card: card.replace("10", "T") for card in DECK} | {BACK: "XX"}

TOO_MANY_EMOJIS, INVALID_BODY = 30008, 50035
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


class CardPictures:
    """The emojis of the 52 cards and the back."""

    def __init__(self) -> None:
        self.markup: Mapping[str, str] | None = None
        """What to write for each card and for `BACK`. None unless all of them are uploaded."""

    async def look_up(self, client: discord.Client) -> None:
        """Use the pictures that an earlier run uploaded, before anything is drawn."""
        with suppress(*FAILURES):
            self._use(await _list_emojis(client))

    async def keep_uploaded(self, client: discord.Client) -> None:
        """Upload the pictures that the application lacks.

        A failure is logged and ends the pass. The next pass goes on from there.
        """
        try:
            found = await _list_emojis(client)
            missing = [card for card, name in EMOJI_NAMES.items() if name not in found]
            if missing:
                self.markup = None
                log.info("Uploading %d card pictures. Cards are text until then.", len(missing))
            for card in missing:
                found[EMOJI_NAMES[card]] = await _upload(client, card)
        except FAILURES as error:
            log.warning(
                "Could not %s the card pictures: %s. %s",
                "check" if self.markup else "upload",
                str(error) or type(error).__name__,
                _remedy(error),
            )
        else:
            self._use(found)

    def _use(self, found: Mapping[str, str]) -> None:
        if found.keys() >= set(EMOJI_NAMES.values()):
            self.markup = {card: found[name] for card, name in EMOJI_NAMES.items()}


async def _list_emojis(client: discord.Client) -> dict[str, str]:
    return {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}


async def _upload(client: discord.Client, card: str) -> str:
    name, image = EMOJI_NAMES[card], (FOLDER / f"{card}.png").read_bytes()
    try:
        return str(await client.create_application_emoji(name=name, image=image))
    except discord.HTTPException as error:
        # The name is taken if discord.py repeated an upload whose answer was lost.
        if error.code == INVALID_BODY and name in (found := await _list_emojis(client)):
            return found[name]
        raise


def _remedy(error: Exception) -> str:
    if isinstance(error, discord.HTTPException) and error.code == TOO_MANY_EMOJIS:
        return (
            f"Make room for {len(EMOJI_NAMES)} emojis on the application's Emojis page in the"
            " Developer Portal. Cards are text until then."
        )
    return "Games are not affected, and the bot will try again by itself."
