"""Play that brings up every kind of message. Each scene hands `take` a name and a message."""

from tests.support.decks import EXAMPLE, FIRST_WINS, SECOND_WINS, TIED, classic, duel, house, shoe
from tests.support.server import click, verbs


async def duels(server, take):
    ann, bo = server.ann, server.bo
    server.stacker.waiting.append(EXAMPLE)
    offer = await server.slash(ann, "challenge", opponent=bo, stake="100")
    take("challenge", offer)
    take("challenge-open", await server.slash(ann, "blackjack"))
    take("commitment", await click(bo, offer, "proof"))
    take("playing", await click(bo, offer, "accept"))
    take("first-hand", server.dms(bo)[-1])
    await server.slash(ann, "hit")
    await server.slash(ann, "stand")
    take("waiting", server.dms(ann)[-1])
    await click(bo, server.dms(bo)[-1], "hit")
    take("own-result", server.dms(bo)[-1])
    take("result", offer)
    take("review-of-both", await click(server.cy, offer, "review"))
    server.stacker.waiting.append(TIED)
    take("play-again", await click(ann, offer, "again"))
    take("rematch", await click(bo, offer, "again"))
    await server.env.advance_time(61)
    take("tie-on-time", offer)
    await server.stand_off(FIRST_WINS, stake=None)
    await server.start(duel("A♥ 3♣ 2♠ 10♠", "K♠ Q♠"), "challenge", ai="perfect", stake="50")
    take("hand", server.dms(ann)[-1])
    await server.slash(ann, "hit")
    await server.slash(ann, "stand")
    review = await click(ann, server.result(), "review")
    take("review", review)
    take("proof", await click(ann, review, "proof"))
    take("too-few-chips", await server.slash(ann, "challenge", stake="5k"))
    offer = await server.slash(ann, "challenge", opponent=bo, stake="10")
    take("declined", await click(bo, offer, "decline"))


async def series(server, take):
    await server.start(SECOND_WINS, "challenge", ai="steady", stake="20", best_of=3)
    await server.slash(server.ann, "stand")
    take("between-matches", server.dms(server.ann)[-1])
    server.stacker.waiting.append(SECOND_WINS)
    await server.env.advance_time(11)
    take("series", server.table())
    take("series-hand", server.dms(server.ann)[-1])
    await server.slash(server.ann, "stand")
    take("series-result", server.result())


async def face_up(server, take):
    ann, bo = server.ann, server.bo
    server.stacker.waiting.append(classic("K♠ 3♠", "A♥ 7♥", "9♦ 7♦", "4♠ Q♦"))
    offer = await server.slash(ann, "challenge", stake="100", rules="classic")
    take("classic-challenge", offer)
    await click(bo, offer, "accept")
    await server.slash(ann, "hit")
    await server.slash(ann, "stand")
    take("classic", offer)
    await server.slash(bo, "stand")
    take("classic-result", offer)
    dealt = await server.start(house("8♠ 8♥", "K♦ 7♦", "3♥ 8♦ K♥"), "blackjack", stake="25")
    take("house", dealt)
    take("split", await click(ann, dealt, "split"))
    await click(ann, dealt, "double")
    take("house-result", await click(ann, dealt, "stand"))
    dealt = await server.start(house("K♠ 6♥", "9♦ 8♦", "5♥"), "blackjack", private=True)
    take("private-house", dealt)
    take("hint", await click(ann, dealt, "hint"))
    take("private-result", await click(ann, dealt, "stand"))


async def table(server, take):
    hands = "5♠ 6♠ K♣", "8♥ 8♣ K♥ Q♥", "A♣ Q♣", "9♠ 9♥", "2♠ 10♥ 5♥", "K♦ Q♦", "A♦ 6♦"
    server.stacker.waiting.append(shoe("9♦ 7♦ 3♣", *hands))
    opened = await server.slash(server.ann, "table", stake="50")
    for member in (server.bo, server.cy, *map(server.join, ("Gus", "Hal", "Ida", "Jo"))):
        await click(member, opened, "table_bet")
    take("table-betting", opened)
    await server.env.advance_time(16)
    take("table-playing", await click(server.bo, opened, "table_split"))
    await click(server.ann, opened, "table_double")
    await server.env.advance_time(31)
    take("table-result", opened)
    await server.env.advance_time(16)
    take("table-closed", opened)


async def tournaments(server, take):
    others = [server.bo, server.cy, *map(server.join, ("Di", "Ed", "Flo"))]
    for format_ in ("arena", "knockout"):
        opened = await server.slash(
            server.ann, "tournament", format=format_, buy_in="50", minutes=3
        )
        for member in others:
            joined = await click(member, opened, "join")
        take("joined", joined)
        take(f"{format_}-lobby", opened)
        server.stacker.waiting.extend([FIRST_WINS] * 3)
        await click(server.ann, opened, "start")
        take("check-in", server.public()[-1])
        for member in others:
            await click(member, opened, "ready")
        hands = (dm for member in others for dm in server.dms(member)[-1:] if "hit" in verbs(dm))
        take(f"{format_}-hand", next(hands))
        for member in others:
            await server.slash(member, "stand")
        take(f"{format_}-between", server.dms(server.bo)[-1])
        if format_ == "arena":
            take("latecomer", await click(server.ann, opened, "join"))
        take(format_, opened)
        await server.env.advance_time(900)
        take(f"{format_}-podium", server.result())
        take(f"{format_}-over", server.dms(server.bo)[-1])


async def pools(server, take):
    opened = await server.start(FIRST_WINS, "watch")
    take("bet", await server.slash(server.ann, "bet", side="perfect", amount="150"))
    take("pool", opened)
    await server.slash(server.bo, "bet", side="basic", amount="100")
    await server.env.advance_time(31)
    take("exhibition-result", opened)


async def players(server, take):
    ann = server.ann
    stats = await server.slash(ann, "stats", versus=server.bo)
    take("stats", stats)
    take("more-stats", await click(ann, stats, "details"))
    for command in ("help", "leaderboard", "fair", "balance", "daily", "rules", "preferences"):
        take(command, await server.slash(ann, command))
    take("wins", await server.slash(ann, "leaderboard", by="wins"))
    take("league", await server.slash(ann, "league"))
    take("break", await server.slash(ann, "break", duration="1 year"))
    drill = await server.slash(ann, "train")
    take("train", drill)
    take("trained", await click(ann, drill, "drill_stand"))
    for _ in range(9):
        await click(ann, await click(ann, drill, "drill"), "drill_stand")
    take("training-score", await click(ann, drill, "drill"))
    take("puzzle", puzzle := await server.slash(ann, "puzzle"))
    for _ in range(5):
        take("puzzle-answer", await click(ann, puzzle, "puzzle_hit"))
        take("puzzle-score", await click(ann, puzzle, "puzzle_next"))
    take("puzzle-shared", await click(ann, puzzle, "puzzle_share"))
    take("puzzle-board", await click(ann, puzzle, "puzzle_board"))
    take("chart", await click(ann, await server.slash(ann, "rules", game="house"), "chart"))
    take("gift", await server.slash(ann, "give", player=server.bo, amount="200"))
    for command, verb in (("history", "chips"), ("privacy", "ask_erase")):
        page = await server.slash(ann, command)
        take(command, page)
        take(f"{command}-next", await click(ann, page, verb))


async def admins(server, take):
    ann, admin = server.ann, server.admin

    def run(command, **options):
        return server.slash(admin, f"admin {command}", **options)

    take("greeting", await server.greeting())
    take("grant", await run("grant", player=ann, amount="500", reason="Quiz night"))
    take("large-grant", await run("grant", player=ann, amount="1m", reason="Quiz night"))
    take("member", await run("member", player=ann))
    for command in ("settings", "economy", "season"):
        take(command, await run(command))
    take("roles", await run("moderators", role=server.guild.create_role("Mods")))
    take("channels", await run("channel", allowed=True, channel=server.channel))
    take("games", await run("game", game="classic", allowed=False))
    take("stakes", await run("set", setting="max_stake", value="5k"))
    take("schedule", await run("season", ends="week"))
    role = server.guild.create_role("Regulars", mentionable=True)
    terms = {"prize": "500", "sponsored": True, "repeat": "weekly", "role": role}
    take("repeating-prize", asked := await server.slash(admin, "tournament", **terms))
    take("regular-lobby", await click(admin, asked, "confirm_plan"))
    take("role-ping", server.public()[-1])
    take("plans", await run("exhibition", time="18:30"))
    rows = f"user_id,chips\n{ann.id},2500000\n1.00E+17,5\n{admin.id},-4\n".encode()
    take("import", await run("import", file=("a.csv", rows)))
    take("currency", await run("currency", name="coins", singular="coin", emoji="🪙"))
    take("log", await run("log"))


SCENES = (duels, series, face_up, table, tournaments, pools, players, admins)
