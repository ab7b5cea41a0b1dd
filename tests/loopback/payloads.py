"""Users, channels and messages as Discord writes them in JSON."""

from urllib.parse import quote

from tests.loopback.clock import created_at, timestamp
from tests.loopback.guilds import ORDINARY_PERMISSIONS, VIEW_CHANNEL

PUBLIC_THREAD, OBFUSCATED = 11, 1 << 17


def user(account):
    return {
        "id": str(account.id),
        "username": account.name,
        "global_name": account.name,
        "discriminator": "0",
        "avatar": None,
        "bot": account.bot,
    }


def member(place, account):
    membership = place.member(account.id)
    return {
        "user": user(account),
        "nick": membership.nick,
        "roles": [str(held.id) for held in place.roles_of(account.id)],
        "joined_at": timestamp(membership.joined_at),
        "flags": 0,
    }


def member_with_permissions(place, account):
    """Return a member as interactions give one. A fetched member has no permissions."""
    return member(place, account) | {"permissions": str(place.permissions(account))}


def members_chunk(world, asked):
    place, wanted = world.guilds.get(int(asked["guild_id"])), [*map(int, asked["user_ids"])]
    if place is None or not place.has(world.bot.id):
        return None
    found = [id_ for id_ in wanted if id_ in world.users and place.has(id_)]
    return {
        "guild_id": str(place.id),
        "members": [member(place, world.users[id_]) for id_ in found],
        "not_found": [str(id_) for id_ in wanted if id_ not in found],
        "chunk_index": 0,
        "chunk_count": 1,
        "nonce": asked.get("nonce"),
    }


def role(held):
    return {
        "id": str(held.id),
        "name": held.name,
        "position": held.position,
        "permissions": str(held.permissions),
        "managed": held.managed,
    }


def roles(place):
    return [role(each) for each in place.roles.values()]


def application(world):
    settings = world.application
    install = {"scopes": settings.install_scopes, "permissions": str(settings.install_permissions)}
    installs = {"0": {"oauth2_install_params": install} if settings.install_scopes else {}}
    if settings.user_install:
        for_users = {"scopes": ["applications.commands"], "permissions": "0"}
        installs["1"] = {"oauth2_install_params": for_users}
    return {
        "id": str(world.bot.id),
        "name": world.bot.name,
        "description": "",
        "icon": None,
        "bot_public": settings.bot_public,
        "bot_require_code_grant": settings.requires_code_grant,
        "owner": user(world.owner),
        "verify_key": "",
        "flags": 0,
        "integration_types_config": installs,
        **({"install_params": install} if settings.install_scopes else {}),
    }


def channel(world, place):
    if place.guild is None:
        return {"id": str(place.id), "type": 1, "recipients": [user(world.users[place.recipient])]}
    home = world.guilds[place.guild]
    payload = {
        "id": str(place.id),
        "type": 0,
        "guild_id": str(place.guild),
        "name": "table",
        "position": 0,
        "permissions": str(ORDINARY_PERMISSIONS),
    }
    if place.parent:
        return payload | _thread(world, place)
    overwrites = place.overwrites
    if overwrites and not home.permissions_in(place, world.bot):
        payload |= {"name": "___hidden___", "flags": OBFUSCATED}
        overwrites = {home.id: (0, VIEW_CHANNEL)}
    payload["permission_overwrites"] = [
        {"id": str(id_), "type": int(id_ in world.users), "allow": str(allow), "deny": str(deny)}
        for id_, (allow, deny) in overwrites.items()
    ]
    return payload


def _thread(world, place):
    return {
        "type": PUBLIC_THREAD,
        "parent_id": str(place.parent),
        "owner_id": str(world.owner.id),
        "message_count": len(place.messages),
        "member_count": 1,
        "thread_metadata": {
            "archived": place.archived,
            "locked": place.locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": timestamp(created_at(place.id)),
        },
    }


def guild(world, place):
    channels = place.channels.values()
    return {
        "id": str(place.id),
        "name": "Loopback",
        "owner_id": str(world.owner.id),
        "preferred_locale": place.locale,
        "system_channel_id": place.system_channel and str(place.system_channel),
        "unavailable": False,
        "member_count": 2,
        "roles": roles(place),
        "members": [member(place, world.bot)],
        "channels": [channel(world, each) for each in channels if not each.parent],
        "threads": [channel(world, each) for each in channels if each.parent and not each.archived],
    }


def attachment(world, attachment_id, file):
    url = f"{world.url}/attachments/{attachment_id}/{quote(file.name, safe='')}"
    return {
        "id": str(attachment_id),
        "filename": file.name,
        "size": len(file.data),
        "url": url,
        "proxy_url": url,
    }


def message(world, posted):
    return {
        "id": str(posted.id),
        "channel_id": str(posted.channel),
        "author": user(world.users[posted.author]),
        "type": 0,
        "content": posted.content,
        "embeds": posted.embeds,
        "components": posted.components,
        "attachments": [attachment(world, *item) for item in posted.files.items()],
        "flags": posted.flags,
        "timestamp": timestamp(created_at(posted.id)),
        "edited_timestamp": timestamp(world.clock.at(posted.touched)) if posted.edits else None,
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }


def reaction(posted, emoji, user_id, *, added):
    return {
        "user_id": str(user_id),
        "channel_id": str(posted.channel),
        "message_id": str(posted.id),
        "emoji": {"id": None, "name": emoji},
        "burst": False,
        "type": 0,
        **({"message_author_id": str(posted.author)} if added else {}),
    }
