"""Servers, with their members and roles. Every user is a member until they leave."""

from dataclasses import dataclass, field

from tests.loopback.clock import created_at

ADMINISTRATOR, MANAGE_ROLES = 1 << 3, 1 << 28
VIEW_CHANNEL, SEND_MESSAGES, MANAGE_THREADS, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 34, 1 << 38
# View Channel, Send Messages (in threads too), Embed Links, Attach Files, Read Message History.
ORDINARY_PERMISSIONS = 274878024704
ALL_PERMISSIONS = (1 << 51) - 1


@dataclass(slots=True)
class Role:
    id: int
    name: str
    position: int = 1
    permissions: int = 0
    managed: bool = False  # It belongs to a bot or an integration, and cannot be given.


@dataclass(slots=True)
class Member:
    joined_at: float
    nick: str | None = None
    roles: set = field(default_factory=set)


@dataclass(slots=True)
class Guild:
    id: int
    locale: str = "en-US"
    unavailable: bool = False
    system_channel: int | None = None
    channels: dict = field(default_factory=dict)  # Threads too.
    roles: dict = field(default_factory=dict)
    departed: set = field(default_factory=set)  # The bot too, once it is removed.
    banned: set = field(default_factory=set)
    _members: dict = field(default_factory=dict)

    def has(self, user):
        return user not in self.departed

    def member(self, user):
        if user not in self._members:
            self._members[user] = Member(joined_at=max(created_at(user), created_at(self.id)))
        return self._members[user]

    def remove(self, user):
        self.departed.add(user)
        self._members.pop(user, None)

    def roles_of(self, user):
        """Return a member's roles, without @everyone."""
        return [self.roles[role] for role in self.member(user).roles if role in self.roles]

    def permissions(self, account):
        granted = self.roles[self.id].permissions
        for role in self.roles_of(account.id):
            granted |= role.permissions
        return ALL_PERMISSIONS if account.admin or granted & ADMINISTRATOR else granted

    def permissions_in(self, channel, account):
        """Apply a channel's overwrites, or a thread's parent's: @everyone's, roles', a member's."""
        granted = self.permissions(account)
        overwrites = self.channels.get(channel.parent, channel).overwrites
        if granted & ADMINISTRATOR or not overwrites:
            return granted
        for holders in ([self.id], self.member(account.id).roles, [account.id]):
            layer = [overwrites[holder] for holder in holders if holder in overwrites]
            for _, deny in layer:
                granted &= ~deny
            for allow, _ in layer:
                granted |= allow
        return granted if granted & VIEW_CHANNEL else 0

    def may_give(self, account, role):
        highest = max((own.position for own in self.roles_of(account.id)), default=0)
        allowed = self.permissions(account) & MANAGE_ROLES
        return bool(allowed) and role.position < highest and not role.managed
