"""Posts that are never edited: pings, and results whose message a rematch has taken over."""

from functools import partial

from cachetools import LRUCache

from cogs.delivery.channel_posts import ChannelPosts
from cogs.render.contest import notice_screens
from cogs.render.hand import ping_screen
from cogs.render.screen import Screen
from cogs.render.words import DiscordWords, WordsFactory
from cogs.transport.attempts import AttemptOutcome
from cogs.transport.failures import retry
from cogs.transport.rate_limits import Priority
from cogs.transport.sender import Sender, Token
from referee.contests import build_views, clocks
from referee.core.views import ContestView, Turn, Update
from referee.runtime import outbox
from referee.runtime.service import Referee
from referee.runtime.tasks import Tasks


class Notices:
    """Posts each notice, retrying until Discord accepts or refuses it or it is out of date."""

    def __init__(
        self, referee: Referee, sender: Sender, words_factory: WordsFactory, tasks: Tasks
    ) -> None:
        self.posts = ChannelPosts(sender, tasks)
        self._referee = referee
        self._sender = sender
        self._words_factory = words_factory
        self._tasks = tasks
        self._pinging: set[tuple[int, int, int]] = set()
        self._pinged: LRUCache[tuple[int, int, int], None] = LRUCache(1000)

    def post(self, update: Update, token: Token | None) -> None:
        async def post() -> None:
            contest = self._referee.read(build_views.public, update.ref.id)
            decisions = [turn.decision for turn in contest.turns]
            for screen in notice_screens(self._words(contest), contest, update.topic):
                await self._say(contest, screen, decisions, token)
            if update.outbox_id:
                self._referee.run_soon(outbox.delivered, update.outbox_id)

        self._tasks.spawn(retry(post), f"match {update.ref.id}: a post")

    def ping(
        self, contest: ContestView, turn: Turn, after: AttemptOutcome, token: Token | None
    ) -> None:
        """Ping a player, and start their clock. `after` is how their own messages fared."""
        decision = turn.decision
        # While their own messages fail, their clock may stop and start, but one ping is enough.
        if decision not in (self._pinged if after is AttemptOutcome.FAILED else self._pinging):
            self._pinging.add(decision)
            self._pinged[decision] = None
            ping = retry(partial(self._ping, contest, turn, after, token, self._referee.clock()))
            task = self._tasks.spawn(ping, f"match {contest.id}: a ping")
            task.add_done_callback(lambda _: self._pinging.discard(decision))

    async def _ping(
        self,
        contest: ContestView,
        turn: Turn,
        after: AttemptOutcome,
        token: Token | None,
        at: float,
    ) -> None:
        view = self._referee.read(build_views.private, contest.id, turn.user_id or 0)
        if not (view and view.turn and view.turn.decision == turn.decision) or view.turn.deadline:
            return
        screen = ping_screen(self._words(contest), contest, turn.user_id or 0)
        if not await self._say(contest, screen, at, token) and after is AttemptOutcome.FAILED:
            return
        await self._referee.run(clocks.start_by_ping, contest.server_id, turn)

    async def _say(
        self, contest: ContestView, screen: Screen, about: object, token: Token | None
    ) -> bool:
        """Post in the channel, and say whether Discord accepted it. A failure is raised."""
        channel_id, purpose = contest.ref.channel_id or 0, (contest.id, screen.text, about)
        # A merged post keeps only one button, so a button for a specific contest rules merging out.
        brief = None if any(button.numbers for button in screen.buttons) else screen
        # A ping is as urgent as a hand, since someone has to act on it.
        priority = Priority.HAND if screen.pings else Priority.RESULT
        attempt = await self.posts.post(channel_id, lambda: screen, purpose, brief, priority)
        if attempt.outcome is AttemptOutcome.REFUSED and token:
            attempt = await self._sender.follow_up(token, channel_id, screen, private=False)
        attempt.result()
        return attempt.outcome is AttemptOutcome.ACCEPTED

    def _words(self, contest: ContestView) -> DiscordWords:
        return self._words_factory.words(contest.language, contest.currency, True)
