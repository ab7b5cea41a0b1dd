"""A player's preferences, breaks and data."""

from discord import Interaction, app_commands

from cogs.commands.base import DURATIONS, Cog, also_in_dms, button
from cogs.render.personal import (
    confirm_break_screen,
    confirm_erasure_screen,
    preferences_screen,
    privacy_screen,
)
from cogs.render.screen import Screen
from referee.admin import download, privacy
from referee.core.context import DAY_SECONDS
from referee.core.views import Preferences
from referee.players.preferences import set_preferences

BREAKS = {**DURATIONS, "1 year": 365 * DAY_SECONDS}
LONGEST_UNCONFIRMED_BREAK = BREAKS["1 week"]


class Personal(Cog):
    """The commands with which a player looks after themselves."""

    open_to_blocked = True

    @app_commands.command(description="Choose how you get your hand, and who can challenge you")
    @app_commands.describe(
        hand="Where your private hand goes",
        reactions="Put hit and stand reactions on your hand, ready to tap",
        challenges="Let others challenge you by name",
        cards="How your cards are shown",
    )
    @app_commands.choices(
        hand=[
            app_commands.Choice(name="By DM", value="dm"),
            app_commands.Choice(name="Privately in the channel", value="channel"),
        ],
        cards=[
            app_commands.Choice(name="As pictures", value="pictures"),
            app_commands.Choice(name="As text", value="text"),
        ],
    )
    @also_in_dms
    async def preferences(
        self,
        interaction: Interaction,
        hand: str | None = None,
        reactions: bool | None = None,
        challenges: bool | None = None,
        cards: str | None = None,
    ) -> None:
        await self._prefer(
            interaction,
            hand_by_dm=None if hand is None else hand == "dm",
            reactions=reactions,
            challenges=challenges,
            pictures=None if cards is None else cards == "pictures",
        )

    @button("prefer")
    async def switch_preference(self, interaction: Interaction, index: int, on: int) -> None:
        name = Preferences._fields[index % len(Preferences._fields)]
        await self._prefer(interaction, **{name: bool(on)})

    async def _prefer(self, interaction: Interaction, /, **changes: bool | None) -> None:
        chosen = await self.responder.act(interaction, set_preferences, **changes)
        self.services.sender.closed_dms.pop(interaction.user.id, None)
        await self.turn_page(interaction, preferences_screen(self.words(interaction), chosen))

    @app_commands.command(name="break", description="Stop your stakes and bets for a while")
    @app_commands.describe(duration="How long, in every server. It can't be shortened")
    @app_commands.choices(duration=[app_commands.Choice(name=name, value=name) for name in BREAKS])
    @also_in_dms
    async def take_break(self, interaction: Interaction, duration: str) -> None:
        seconds = BREAKS[duration]
        if seconds > LONGEST_UNCONFIRMED_BREAK:
            words, now = self.words(interaction), self.referee.clock()
            await self.reply(interaction, confirm_break_screen(words, seconds, now))
        else:
            await self.start_break(interaction, seconds)

    @button("break")
    async def start_break(self, interaction: Interaction, seconds: int) -> None:
        until = await self.responder.act(interaction, privacy.take_break, seconds)
        said = self.words(interaction).say(
            "No stakes or bets for you until {until:date}. You can still play for fun.", until=until
        )
        await self.turn_page(interaction, Screen(said))

    @app_commands.command(description="See, download or delete what is stored about you")
    @also_in_dms
    async def privacy(self, interaction: Interaction) -> None:
        await self.show_privacy(interaction)

    @button("privacy")
    async def show_privacy(self, interaction: Interaction) -> None:
        application = interaction.client.application
        policy_url = application.privacy_policy_url if application else None
        await self.turn_page(interaction, privacy_screen(self.words(interaction), policy_url))

    @button("download")
    async def send_download(self, interaction: Interaction) -> None:
        file = await self.long_read(interaction, download.as_attachment, interaction.filesize_limit)
        said = self.words(interaction).say(
            "This is all that is stored about you, except a live hand."
        )
        await self.reply(interaction, Screen(said, file=file))

    @button("ask_erase")
    async def ask_to_erase(self, interaction: Interaction) -> None:
        await self.turn_page(interaction, confirm_erasure_screen(self.words(interaction)))

    @button("erase")
    async def erase(self, interaction: Interaction) -> None:
        await self.responder.act(interaction, privacy.erase)
        await self.turn_page(
            interaction, Screen(self.words(interaction).say("Your data is deleted."))
        )
