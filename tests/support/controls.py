"""Each way in which a person can make a move."""

from tests.support.server import refusal, said


async def by_button(server, member, move):
    await server.press(member, move.title())


async def by_reaction(server, member, move):
    emoji = {"hit": "👊", "stand": "✋"}[move]
    await member.user.set_reaction(server.dms(member)[-1], emoji, reacted=True)


async def by_typing(server, member, move):
    await member.send_dm({"hit": "!HIT", "stand": "Stay"}[move])


async def by_typing_an_emoji(server, member, move):
    await member.send_dm({"hit": "👊🏽", "stand": "✋"}[move])


async def by_command(server, member, move):
    assert refusal(await server.slash(member, move))


async def by_command_in_dm(server, member, move):
    assert said(await member.user.slash(move))


INPUTS = [by_button, by_reaction, by_typing, by_typing_an_emoji, by_command, by_command_in_dm]
