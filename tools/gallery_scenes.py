"""Play that brings up every kind of message. Each scene hands `take` a name and a message."""

from tests.support.decks import EXAMPLE, FIRST_WINS, SECOND_WINS, TIED, classic, duel, house, shoe


async def duels(server, take):
    ann, bo = server.ann, server.bo
    server.stacker.waiting.append(EXAMPLE)
    offer = await server.slash(ann, "challenge", opponent=bo, stake="100")
    take("challenge", offer)
    take("commitment", await bo.click(offer.response, label="Proof"))
    take("table", await bo.click(offer.response, label="Accept"))
    take("hand", server.dms(bo)[-1])
    await server.press(ann, "Hit")
    take("waiting", await server.press(ann, "Stand"))
    take("own-result", await server.press(bo, "Hit"))
    take("result", server.result())
    take("closed-table", offer)
    server.stacker.waiting.append(TIED)
    take("play-again", await ann.click(server.result(), label="Play again"))
    take("rematch", await bo.click(server.result(), label="Play again"))
    await server.env.advance_time(61)
    take("tie-on-time", server.result())
    await server.start(duel("2♠ 4♥ 10♠", "K♠ Q♠"), "challenge", ai="perfect", stake="50")
    await server.press(ann, "Hit")
    await server.press(ann, "Stand")
    take("review", await ann.click(server.result(), label="Review"))
    take("proof", await ann.click(server.result(), label="Proof"))
    take("refusal", await server.slash(ann, "challenge", stake="5k"))


async def series(server, take):
    await server.start(SECOND_WINS, "challenge", ai="steady", stake="20", best_of=3)
    take("between-matches", await server.press(server.ann, "Stand"))
    server.stacker.waiting.append(SECOND_WINS)
    await server.env.advance_time(11)
    take("series", server.table())
    take("series-hand", server.dms(server.ann)[-1])
    await server.press(server.ann, "Stand")
    take("series-result", server.result())


async def face_up(server, take):
    ann, bo = server.ann, server.bo
    server.stacker.waiting.append(classic("K♠ 3♠", "A♥ 7♥", "9♦ 7♦", "4♠ Q♦"))
    offer = await server.slash(ann, "challenge", stake="100", rules="classic")
    take("classic-challenge", offer)
    await bo.click(offer.response, label="Accept")
    await server.slash(ann, "hit")
    await server.slash(ann, "stand")
    take("classic", server.table())
    await server.slash(bo, "stand")
    take("classic-result", server.result())
    take("house", await server.start(house("8♠ 8♥", "K♦ 7♦", "3♥ 8♦ K♥"), "blackjack", stake="25"))
    take("split", await ann.click(server.table(), label="Split"))
    await ann.click(server.table(), label="Double")
    take("house-result", await ann.click(server.table(), label="Stand"))
    offer = await server.slash(ann, "challenge", stake="10")
    take("cancelled", await ann.click(offer.response, label="Cancel"))


async def table(server, take):
    server.stacker.waiting.append(shoe("9♦ 7♦ 3♣", "5♠ 6♠ K♣", "8♥ 8♣ K♥ Q♥", "A♣ Q♣"))
    await server.slash(server.ann, "table", stake="50")
    for member in (server.bo, server.cy):
        await member.click(server.table(), label="Bet")
    take("table-betting", server.table())
    await server.env.advance_time(16)
    take("table-playing", await server.bo.click(server.table(), label="Split"))
    await server.ann.click(server.table(), label="Double")
    await server.env.advance_time(31)
    take("table-result", server.table())
    await server.env.advance_time(16)
    take("table-closed", server.table())


async def tournaments(server, take):
    others = [server.bo, server.cy, *map(server.join, ("Di", "Ed", "Flo"))]
    for format_ in ("arena", "knockout"):
        opened = await server.slash(server.ann, "tournament", format=format_, buy_in="50")
        for member in others:
            joined = await member.click(opened.response, label="Join")
        take("joined", joined)
        take(f"{format_}-lobby", opened)
        server.stacker.waiting.extend([FIRST_WINS] * 3)
        await server.ann.click(opened.response, label="Start now")
        take("check-in", server.public()[-1])
        for member in others:
            await member.click(opened.response, label="Ready")
        for member in others:
            await server.slash(member, "stand")
        take(f"{format_}-between", server.dms(server.bo)[-1])
        if format_ == "arena":
            take("latecomer", await server.ann.click(opened.response, label="Join"))
        take(format_, opened)
        await server.env.advance_time(900)
        take(f"{format_}-podium", server.result())
        take(f"{format_}-over", server.dms(server.bo)[-1])


async def pools(server, take):
    await server.start(FIRST_WINS, "watch")
    take("bet", await server.slash(server.ann, "bet", side="perfect", amount="150"))
    await server.slash(server.bo, "bet", side="basic", amount="100")
    take("pool", server.table())
    await server.env.advance_time(31)
    take("exhibition-result", server.result())


async def the_rest(server, take):
    ann, admin = server.ann, server.admin
    take("stats", await server.slash(ann, "stats", versus=server.bo))
    for command in ("help", "leaderboard", "fair", "balance", "rules", "preferences", "league"):
        take(command, await server.slash(ann, command))
    drill = await server.slash(ann, "train")
    take("train", drill)
    take("trained", await ann.click(drill.response, label="Stand"))
    rules = await server.slash(ann, "rules", game="house")
    take("chart", await ann.click(rules.response, label="Best moves"))
    await server.slash(admin, "admin grant", player=ann, amount="500", reason="Quiz night")
    await server.slash(ann, "give", player=server.bo, amount="200")
    take("member", await server.slash(admin, "admin member", player=ann))
    take("log", await server.slash(admin, "admin log"))
    for command, label in (("history", "Wallet"), ("privacy", "Delete…")):
        page = await server.slash(ann, command)
        take(command, page)
        take(f"{command}-next", await ann.click(page.response, label=label))
    for command in ("settings", "economy", "season"):
        take(command, await server.slash(admin, f"admin {command}"))
    rows = f"user_id,chips\n{ann.id},2500\n1.00E+17,5\n{admin.id},-4\n".encode()
    take("import", await server.slash(admin, "admin import", file=("a.csv", rows)))


SCENES = (duels, series, face_up, table, tournaments, pools, the_rest)
