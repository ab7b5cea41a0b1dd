"""The application's emojis, and the routes that manage them."""

import base64
import re
from typing import NamedTuple

from tests.loopback.rules import Rejected, require

EMOJIS = "/applications/{application_id}/emojis"
LARGEST_BYTES = 256 * 1024
DATA_URI = re.compile(r"data:image/(?:png|jpeg|gif|webp|avif);base64,([\w+/]+=*)")
IMAGE = re.compile(rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftypavi", re.DOTALL)


class Emoji(NamedTuple):
    id: int
    name: str
    image: bytes

    @property
    def markup(self):
        return f"<:{self.name}:{self.id}>"


class Emojis:
    def __init__(self, clock):
        self.by_name = {}
        self.capacity = 2000
        self._clock = clock
        self._usable = set()  # Also those that were deleted since the bot last looked.
        self._deleted_unseen = set()

    def routes(self):
        return {
            f"GET {EMOJIS}": self._list,
            f"POST {EMOJIS}": self._create,
            f"DELETE {EMOJIS}/{{emoji_id}}": self._delete,
        }

    def knows(self, emoji_id):
        return emoji_id in self._usable

    def add(self, name, image=b""):
        self.by_name[name] = emoji = self.add_to_guild(name, image)
        return emoji

    def add_to_guild(self, name, image=b""):
        """Make an emoji that the bot may use, but that is not its application's."""
        emoji = Emoji(self._clock.new_id(), name, image)
        self._usable.add(emoji.id)
        return emoji

    def remove(self, name):
        """Delete one in the Developer Portal. Using it is blameless until the bot lists them."""
        self._deleted_unseen.add(self.by_name.pop(name).id)

    def _list(self, _):
        self._usable -= self._deleted_unseen
        return {"items": [_payload(emoji) for emoji in self.by_name.values()]}

    def _create(self, call):
        name, uri = call.body.get("name") or "", DATA_URI.fullmatch(call.body.get("image") or "")
        require(re.fullmatch(r"\w{2,32}", name, re.ASCII), f"bad emoji name {name!r}", "emoji")
        image = base64.b64decode(uri[1]) if uri else b""
        require(IMAGE.match(image), "the emoji is not an image", "emoji")
        require(len(image) <= LARGEST_BYTES, "the emoji is over 256 KiB", "emoji")
        # Blameless, since discord.py repeats an upload whose answer was lost.
        require(name not in self.by_name, "APPLICATION_EMOJI_NAME_ALREADY_TAKEN", rule=None)
        if len(self.by_name) >= self.capacity:
            raise Rejected(400, 30008, f"Maximum number of emojis reached ({self.capacity})")
        return _payload(self.add(name, image))

    def _delete(self, call):
        for emoji in self.by_name.values():
            if str(emoji.id) == call.path["emoji_id"]:
                self._usable.remove(self.by_name.pop(emoji.name).id)
                return
        raise Rejected(404, 10014, "Unknown Emoji")


def _payload(emoji):
    return {"id": str(emoji.id), "name": emoji.name, "animated": False, "available": True}
