"""Random requests, valid and not, each paired with what it means for the model."""

from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import count
from math import inf
from typing import NamedTuple

from data import ledger
from data.deadlines import Deadline
from engine.ai.finishing import FinishedBy
from engine.cards import Move
from referee.admin import blocks, jobs, moderation, presence, privacy, undo
from referee.contests import build_views, challenges, moves, pools, rematches, tables, tournaments
from referee.contests.challenges import Challenge
from referee.contests.moves import DecisionId
from referee.contests.tournaments import TournamentTerms
from referee.core.context import Actor
from referee.core.views import Topic
from referee.economy import wallets
from referee.runtime import model_turns, outbox, scheduler
from tests.ledger.challenge_model import CHALLENGES
from tests.ledger.staging import LANGUAGE_MODEL, set_setting
from tests.ledger.tournament_model import TOURNAMENTS
from tests.ledger.wallet_model import DAY, DISCORD_EPOCH, WRITTEN_FORMS, require
from tests.support.casino import NOON

SERVERS = (900_000_000_000_000_001, 900_000_000_000_000_002)
# An id holds its account's age. Three come of age in the first week, and three never do.
NEWCOMERS = [
    (int(NOON + days * DAY - DISCORD_EPOCH) * 1000 << 22) + 4321
    for days in (-6, -4, -1, 3000, 3001, 3002)
]
USERS = [*range(100_000_000_000_000_001, 100_000_000_000_000_019), *NEWCOMERS]
# The others keep their stats for the whole run.
ERASABLE, ADMINS = USERS[:6], USERS[6:]
ORGANISERS = (ERASABLE[0], ADMINS[2], NEWCOMERS[-1])
SLEEPY = USERS[5:8]
"""They seldom play their hands."""
ABSENT = USERS[9:13]
"""They seldom press Ready."""
MODERATOR_ROLE = 800_000_000_000_000_001
NO_MATCH = 10**9
BEST_OF = (1, 1, 1, 1, 1, 1, 3, 3, 5)
AIS = ("perfect", "basic", "steady", "bold", "careful", LANGUAGE_MODEL)
BAD_AMOUNTS = ("0", "-1", "1.500", "0.5", " ", "lots", "1000000000001")
SETTINGS = {
    "starting_chips": (0, 333, 1000, 1000, 5000),
    "daily_chips": (0, 77, 500, 500),
    "allowance": (0, 20, 45, 150, 1000),
    "min_stake": (1, 10, 10, 60),
    "max_stake": (55, 400, 10_000, 10_000),
    "turn_seconds": (15, 60),
    "challenge_seconds": (30, 300),
    "pool_seconds": (10, 30, 90),
    "new_account_days": (0, 7, 7, 7),
    "new_account_chips": (60, 200, 500),
    "gift_chips": (100, 5000),
    "rival_chips": (40, 1000),
}
WEIGHTS = {
    "challenge": 140,
    "exhibit": 12,
    "accept": 90,
    "decline": 8,
    "withdraw": 8,
    "play_again": 50,
    "open_table": 10,
    "bet_again": 25,
    "change_stake": 15,
    "leave_table": 10,
    "deal_now": 8,
    "open_lobby": 12,
    "join": 85,
    "ready": 40,
    "leave": 4,
    "pause_in_arena": 10,
    "start_now": 20,
    "call_off": 1,
    "press_shared": 40,
    "press": 130,
    "command": 110,
    "react": 60,
    "stale_press": 15,
    "model_answer": 30,
    "expire": 170,
    "bet": 90,
    "daily": 25,
    "give": 35,
    "balance": 8,
    "grant": 18,
    "take": 6,
    "undo": 12,
    "block": 8,
    "unblock": 6,
    "depart": 3,
    "come_back": 4,
    "void": 5,
    "setting": 25,
    "pause": 3,
    "take_break": 3,
    "erase": 6,
    "repeat": 20,
}


class Request(NamedTuple):
    kind: str
    actor: Actor | None
    action: Callable
    args: tuple
    mirror: Callable
    """Does the same to the model, given the referee's answer or its contest's number."""
    foreseen: bool = True
    """Whether the model, which sees no live card, can account for a refusal."""


class Crowd:
    def __init__(self, random, model, read):
        self.random, self.model, self.read = random, model, read
        self.answered = deque(maxlen=50)
        self._events = count(1 << 60, 1 << 30)
        self._buttons = deque([(USERS[0], DecisionId(NO_MATCH, 0, 0))], maxlen=20)

    def request(self):
        (kind,) = self.random.choices(list(WEIGHTS), WEIGHTS.values())
        return Request(kind, *getattr(self, kind)())

    def actor(self, user=None, server=None, *, manages=False):
        user, server = user or self.pick(USERS), server or self.pick(SERVERS)
        return Actor(user, f"User {user % 100}", server, server, None, next(self._events), manages)

    def pick(self, options):
        return self.random.choice(options)

    def usually(self, sensible, otherwise=None):
        return self.pick(sensible) if sensible and self.random.random() < 0.9 else otherwise

    def amount(self):
        odd = self.pick([*WRITTEN_FORMS, *BAD_AMOUNTS, *["all", "half", "25%"] * 5])
        return str(self.random.randint(1, 150)) if self.random.random() < 0.75 else odd

    def free_user(self):
        return self.usually([user for user in USERS if user not in self.model.seated])

    def awaited(self):
        """Return each lobby that is checking in, with each entrant who is not ready."""
        return [
            (lobby.id, entry.who)
            for lobby in self.model.contests.values()
            if lobby.check_in in ("early", "final")
            for entry in lobby.entries
            if entry.status == "entered" and entry.who not in ABSENT
        ]

    def contest(self, *phases, formats=None):
        """Return a contest's number, and the model's contest if it is open."""
        open_now = self.model.contests
        wanted = [
            number
            for number, contest in open_now.items()
            if contest.phase in phases and contest.format in (formats or [contest.format])
        ]
        number = self.usually(wanted) or self.pick([*open_now, *self.model.finished, NO_MATCH])
        return number, open_now.get(number)

    def _ai(self):
        return self.pick((*AIS, LANGUAGE_MODEL))  # It has more ways to end a hand.

    def challenge(self):
        actor, rules = self.actor(self.free_user()), self.pick(("duel", "classic", "house"))
        asked = Challenge(rules, self.usually([self.amount()]))
        if rules != "house":
            opponent = self.pick((None, self.free_user(), self.free_user(), self._ai()))
            pool, best_of = self.random.random() < 0.2, self.pick(BEST_OF)
            asked = asked._replace(opponent=opponent, pool=pool, best_of=best_of)
        if actor.user_id in SLEEPY and self.pick((True, False)):  # Some win a series asleep.
            asked = Challenge("duel", asked.stake, "bold", self.pick((True, False)), best_of=3)
        terms = (actor.server, actor.user_id, *asked[:5])
        return actor, challenges.challenge, (asked,), lambda id_: self.model.challenge(id_, *terms)

    def exhibit(self):
        actor, ais = self.actor(), (self._ai(), self._ai())
        terms = (self.pick(("duel", "classic")), *ais, self.pick(BEST_OF))
        place = (actor.server, actor.user_id)
        return actor, challenges.exhibit, terms, lambda id_: self.model.exhibit(id_, *place, *terms)

    def accept(self):
        number, offer = self.contest("offered", formats=CHALLENGES)
        user = self.usually([offer and offer.invited]) or self.free_user()
        return self._in_contest(challenges.accept, self.model.accept, number, user)

    def decline(self):
        number, offer = self.contest("offered", formats=CHALLENGES)
        user = self.usually([offer and offer.invited])
        return self._in_contest(challenges.decline, self.model.decline, number, user)

    def withdraw(self):
        number, offer = self.contest("offered", formats=CHALLENGES)
        user = self.usually(offer and offer.people)
        return self._in_contest(challenges.decline, self.model.decline, number, user)

    def _in_contest(self, action, mirror, number, user, *args):
        contest = self.model.contests.get(number)
        actor = self.actor(user, self.usually([contest and contest.server]))

        def follow(_):
            require(not contest or contest.server == actor.server, "in another server")
            mirror(number, actor.user_id, *args)

        return actor, action, (number, *args), follow

    def play_again(self):
        previous = self.usually(list(self.model.finished)[-8:], NO_MATCH)
        last = self.model.finished.get(previous)
        actor = self.actor(self.usually(last and last.people), last and last.server)

        def mirror(number):
            require(last, "no such result")
            self.model.play_again(number, actor.user_id, previous)

        return actor, rematches.play_again, (previous,), mirror

    def open_table(self):
        actor, text = self.actor(self.free_user()), self.usually([self.amount()])
        terms = (actor.server, actor.user_id, text)
        return actor, tables.open_table, (text,), lambda id_: self.model.open_table(id_, *terms)

    def bet_again(self):
        number, table = self.contest("playing", formats=["table"])
        user = self.usually(table and table.people[-4:])
        return self._in_contest(tables.bet, self.model.bet_again, number, user)

    def change_stake(self):
        number, _ = self.contest("playing", formats=["table"])
        terms = (number, self.free_user(), self.usually([self.amount()]))
        return self._in_contest(tables.bet, self.model.table_bet, *terms)

    def leave_table(self):
        number, table = self.contest("playing", formats=["table"])
        user = self.usually(table and table.people[-4:])
        return self._in_contest(tables.leave, self.model.leave_table, number, user)

    def deal_now(self):
        number, table = self.contest("playing", formats=["table"])
        user = self.usually(table and table.people[:1])
        return self._in_contest(tables.deal_now, self.model.deal_now, number, user)

    def open_lobby(self):
        # Few organise, so that lobbies are few enough to fill.
        actor, confirmed = self._staff(self.pick(ORGANISERS)), self.pick((True, False))
        buy_in, prize = (
            self.usually([self.amount()]),
            self.pick((None, self.amount(), "101")),
        )
        asked = TournamentTerms(
            self.pick(TOURNAMENTS), buy_in, prize, 3, 2, self.random.random() < 0.4
        )
        if asked.sponsored and self.pick((True, False)):
            asked = asked._replace(prize="10001")
        action, mirror = partial(tournaments.open_lobby, confirmed=confirmed), self.model.open_lobby
        return actor, action, (asked,), lambda id_: mirror(id_, actor, asked, confirmed)

    def join(self):
        phase = self.pick(("offered", "playing"))
        number, event = self.contest(phase, formats=TOURNAMENTS)
        idle = [user for user in event.people if event.entry(user).status != "in"] if event else []
        known = [event.organiser, self.usually(idle), *sorted(event.erased)] if event else []
        user = self.pick((self.free_user(), self.free_user(), self.free_user(), *known))
        return self._in_contest(tournaments.join, self.model.join, number, user)

    def ready(self):
        any_event, _ = self.contest("offered", "playing", formats=TOURNAMENTS)
        number, user = self.usually(self.awaited(), (any_event, None))
        return self._in_contest(tournaments.ready, self.model.ready, number, user)

    def leave(self):
        number, event = self.contest("offered", "playing", formats=TOURNAMENTS)
        user = self.usually(event and event.people)
        return self._in_contest(tournaments.leave, self.model.leave, number, user)

    def pause_in_arena(self):
        number, arena = self.contest("playing", formats=["arena"])
        people = [one for one in arena.entries if one.is_person] if arena else []
        undealt = [one.who for one in people if not (one.played or one.playing)]
        user = self.usually(undealt or (arena and arena.people))
        return self._in_contest(tournaments.pause, self.model.pause, number, user)

    def start_now(self, action=tournaments.start_now, mirror="start_now"):
        number, lobby = self.contest("offered", formats=TOURNAMENTS)
        user = self.usually([lobby and lobby.organiser])
        return self._in_contest(action, getattr(self.model, mirror), number, user)

    def call_off(self):
        return self.start_now(tournaments.call_off, "call_off")

    def _decision(self):
        """Return who moves, their contest, the decision that they answer, and their move."""
        entries = (entry for one in self.model.contests.values() for entry in one.entries)
        actor = self.actor(
            self.usually(
                [
                    one.who
                    for one in entries
                    if one.playing and one.is_person and one.who not in SLEEPY
                ]
            )
        )
        number, move = self.model.seated.get(actor.user_id), self.pick(list(Move))
        turn = number and self.read(build_views.private, number, actor.user_id).turn
        if not turn:
            return actor, number or NO_MATCH, self.pick(self._buttons)[1], move
        legal = turn.sight.moves
        # Splits are rare, and a crowd that hits at random would bust most hands.
        move = self.usually((Move.SPLIT,) if Move.SPLIT in legal else (*legal, Move.STAND), move)
        return actor, number, DecisionId(*turn[:3]), move

    def moved(self, actor, move):
        return lambda number: self.model.move(number, actor.user_id, move)

    def press(self):
        actor, _, decision, move = self._decision()
        return actor, moves.press, (decision, move), self._pressed(actor, decision, move), False

    def stale_press(self):
        user, decision = self.pick(self._buttons)
        actor, terms = self.actor(user), (decision, Move.HIT)
        return actor, moves.press, terms, self._pressed(actor, *terms), False

    def _pressed(self, actor, decision, move):
        def mirror(number):
            require((actor.user_id, decision) not in self._buttons, "a button serves once")
            self._buttons.append((actor.user_id, decision))
            self.model.move(number, actor.user_id, move)

        return mirror

    def press_shared(self):
        actor, number, _, move = self._decision()
        return actor, moves.press_shared, (number, move), self.moved(actor, move), False

    def command(self):
        actor, _, _, move = self._decision()
        return actor, moves.command, (move,), self.moved(actor, move), False

    def react(self):
        actor, number, _, move = self._decision()
        message_id = self.usually([actor.event], 1)
        return actor, _show_and_react, (number, message_id, move), self.moved(actor, move), False

    def model_answer(self):
        match_id, seat = self.usually(self.read(model_turns.waiting), (NO_MATCH, 0))
        decision = DecisionId(match_id, seat, self.pick((0, 0, 1, 2)))
        failures = (FinishedBy.NO_ANSWER, FinishedBy.STAND_IN)
        answer = self.pick((Move.HIT, Move.STAND, Move.STAND, *failures))
        return None, model_turns.answer_for_model, (decision, answer), lambda _: None, False

    def deadlines(self, by=inf):
        sql = "SELECT kind, subject_id, detail FROM deadlines WHERE due_at <= ? ORDER BY due_at"
        return self.read(lambda ctx: [Deadline(*row) for row in ctx.db.execute(sql, (by,))])

    def expire(self, deadline=None):
        now, model = self.model.clock(), self.model
        deadline = deadline or self.usually(self.deadlines(now))
        deadline = deadline or self.usually(self.deadlines(), Deadline("close", NO_MATCH))
        return None, scheduler.expire, (deadline, now), lambda _: model.expire(*deadline)

    def bet(self):
        number, contest = self.contest("betting")
        actor = self.actor(server=self.usually([contest and contest.server]))
        bet = (self.usually((0, 0, 1), 2), self.amount())
        place = (actor.server, actor.user_id)
        return actor, pools.bet, (number, *bet), lambda _: self.model.bet(number, *place, *bet)

    def daily(self):
        actor = self.actor()
        place = (actor.server, actor.user_id)
        return actor, wallets.claim_daily, (), lambda _: self.model.daily(*place)

    def give(self):
        actor, receiver, text = self.actor(), self.actor(), self.amount()
        gift = (actor.server, actor.user_id, receiver.user_id, text)
        args = (receiver.user_id, receiver.name, text)
        return actor, _give, args, lambda number: self.model.give(number, *gift)

    def balance(self, user=None, server=None):
        actor = self.actor(user, server)
        server, user, model = actor.server, actor.user_id, self.model

        def mirror(wallet):
            model.add(server, user)
            held = model.held(server, user)
            left = model.allowance_left(server, user, model.today, model.settings[server])
            assert (wallet.balance, wallet.held) == (model.chips(server, user), held)
            assert wallet.allowance_left == left

        return actor, wallets.balance, (), mirror

    def _as_admin(self, action, args, mirror, server=None):
        actor = self.actor(self.pick(ADMINS), server, manages=self.usually([True], False))

        def checked(answer):
            require(actor.manages_server, "admins only")
            mirror(actor, answer)

        return actor, action, args, checked

    def _staff(self, user, server=None):
        """The referee is told each time who has which power, so anyone can stand for staff."""
        actor = self.actor(user, server, manages=self.pick((True, False)))
        return actor._replace(role_ids=self.usually([(MODERATOR_ROLE,)], ()))

    def _as_moderator(self, action, args, mirror, server=None, contest=None):
        involved = [u for u in ADMINS if contest and (contest.entry(u) or contest.has_bet(u))]
        actor = self._staff(self.pick(self.pick((ADMINS, involved or ADMINS))), server)

        def checked(answer):
            self.model.require_moderator(actor)
            mirror(actor, answer)

        return actor, action, args, checked

    def _target(self, among=USERS):
        """Return someone, who is often in a tournament, with its server and the tournament."""
        _, event = self.contest("playing", formats=TOURNAMENTS)
        entrants = [user for user in among if event and event.entry(user)]
        if entrants and self.pick((True, False)):
            return self.pick(entrants), event.server, event
        return self.pick(among), self.pick(SERVERS), None

    def _is_staff(self):
        return self.random.random() < 0.3

    def grant(self, take=False):
        (user, *where), is_staff = self._target(), self._is_staff()
        text = self.amount() if take else self.pick(("900", self.amount()))
        return self._as_moderator(
            _numbered(moderation.adjust, take=take, is_staff=is_staff),
            (user, self.actor(user).name, text, "a reason"),
            lambda actor, number: self.model.adjust(number, actor, user, text, take, is_staff),
            *where,
        )

    def take(self):
        return self.grant(take=True)

    def undo(self):
        undoable = self.model.undoable
        number = self.usually(list(undoable)[-20:]) or self.random.randint(
            1, max(undoable, default=1)
        )
        server, _, holder, _ = undoable.get(number, [None] * 4)
        is_staff = holder in USERS and self._is_staff()
        return self._as_moderator(
            partial(undo.undo, is_staff=is_staff),
            (number,),
            lambda actor, _: self.model.undo(number, actor, is_staff),
            self.usually([server]),
        )

    def block(self):
        (user, *where), is_staff = self._target(), self._is_staff()
        seconds = self.pick((20, 60, 600, None))
        return self._as_moderator(
            partial(blocks.block, is_staff=is_staff),
            (user, "A name", seconds, "a reason"),
            lambda actor, _: self.model.block(actor, user, seconds, is_staff),
            *where,
        )

    def unblock(self):
        blocked = [key for key, until in self.model.blocks.items() if until > self.model.clock()]
        server, user = self.usually(blocked, (None, self.pick(USERS)))
        mirror = self.model.unblock
        return self._as_moderator(
            blocks.unblock, (user, "A name"), lambda actor, _: mirror(actor, user), server
        )

    def void(self):
        number, contest = self.contest("offered", "betting", "playing")
        return self._as_moderator(
            moderation.void,
            (number,),
            lambda actor, _: self.model.void(number, actor),
            self.usually([contest and contest.server]),
            contest,
        )

    def depart(self):
        user, server, _ = self._target()
        mirror = self.model.depart
        return None, presence.update, (server, {user: None}), lambda _: mirror(server, user)

    def come_back(self):
        departed = self.model.departed
        server, user = key = self.usually(sorted(departed), (SERVERS[0], USERS[0]))
        return None, presence.update, (server, {user: "Back"}), lambda _: departed.discard(key)

    def setting(self):
        name = self.pick(list(SETTINGS))
        value = self.pick(SETTINGS[name])
        return self._as_admin(
            set_setting,
            (name, value),
            lambda actor, _: self.model.change(actor.server, name, value),
        )

    def pause(self):
        paused = [server for server in SERVERS if self.model.settings[server]["paused"]]
        on = not paused and self.random.random() < 0.3
        return self._as_admin(
            set_setting,
            ("paused", on),
            lambda actor, _: self.model.change(actor.server, "paused", on),
            self.usually(paused),
        )

    def take_break(self):
        actor, seconds = self.actor(), self.pick((60, 600, 3600))
        mirror = self.model.take_break
        return actor, privacy.take_break, (seconds,), lambda _: mirror(actor.user_id, seconds)

    def erase(self):
        actor = self.actor(self._target(ERASABLE)[0])
        return actor, privacy.erase, (), lambda _: self.model.erase(actor.user_id)

    def repeat(self):
        if not self.answered:
            return self.daily()
        request = self.pick(self.answered)
        return *request[1:4], lambda _: require(False, "an event serves once")

    def confirm(self, actor, job_id, balances):
        actor, mirror = self.actor(actor.user_id, actor.server, manages=True), self.model.confirm
        return Request(
            "confirm", actor, jobs.confirm, (job_id,), lambda _: mirror(actor.server, balances)
        )

    def end_season(self, server):
        mirror = self.model.confirm
        return Request(
            "confirm", None, jobs.end_season, (server, 0), lambda _: mirror(server, None)
        )


def _numbered(action, **options):
    """Have an action answer with the number of the transfer that it made."""

    def numbered(ctx, actor, *args):
        action(ctx, actor, *args, **options)
        return ledger.last_transfer(ctx.db)

    return numbered


_give = _numbered(wallets.give)


def _show_and_react(ctx, actor, number, message_id, move):
    """Deliver the hand in a DM whose id is the event's, then react to some message."""
    group_id = build_views.locate(ctx, actor, number).group_id
    outbox.remember_message(ctx, group_id, Topic.HAND, actor.user_id, actor.event)
    return moves.react(ctx, actor, message_id, move)
