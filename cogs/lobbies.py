"""Noticing that a lobby was deleted, which Discord does not report without another intent."""

import discord

from cogs.commands.base import Services
from cogs.delivery.routes import Place
from cogs.delivery.slots import Job
from cogs.transport.failures import UNKNOWN_MESSAGE
from cogs.transport.sender import Message
from referee.contests import build_views
from referee.core.views import CHANNEL, Topic
from referee.runtime import outbox


async def check_lobbies(services: Services) -> float:
    """Repost each deleted lobby. Other messages are edited often, which reveals a deletion."""
    referee, sender = services.referee, services.sender
    for ref in referee.read(build_views.lobbies):
        shown = referee.read(outbox.messages, ref.group_id).get((Topic.TABLE, CHANNEL))
        if shown and _may_read(services.client.get_channel(ref.channel_id or 0)):
            found = await sender.attempt(sender.partial(Message(shown, ref.channel_id)).fetch)
            if found.code == UNKNOWN_MESSAGE:
                services.dispatcher.assign(ref, Place.TABLE, CHANNEL, Job(force_resend=True))
    return referee.timings.presence_check


def _may_read(channel: object) -> bool:
    """Check the permission before fetching, since refused requests count towards a ban."""
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return channel.permissions_for(channel.guild.me).read_message_history
    return False
