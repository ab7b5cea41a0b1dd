"""What users see of an answer, and when."""

import asyncio

import pytest

from tests.loopback.forms import Impossible
from tests.loopback.model import BUTTON_GONE, TOO_LATE
from tests.loopback.raw_bot import HELLO, broken, row

WITH_BUTTONS = {"type": 4, "data": HELLO | {"components": [row("hit", "stand")]}}


async def test_a_button_that_is_gone_fails_without_reaching_the_bot(discord, bot):
    answer, webhook = await bot.answered(WITH_BUTTONS)
    outdated = answer.message.snapshot()
    edit = {"content": "later", "components": [row("stand")]}
    await bot.call("PATCH", f"{webhook}/messages/@original", edit)
    assert (await discord.click(bot.user, outdated, "hit")).failed == BUTTON_GONE
    with pytest.raises(Impossible):
        discord.click(bot.user, answer.message, "hit")
    discord.click(bot.user, outdated, "stand")
    await bot.interaction()
    assert bot.latest["data"]["custom_id"] == "stand"
    assert bot.latest["message"]["content"] == "later"
    discord.delete_message(outdated)
    assert (await discord.click(bot.user, outdated, "stand")).failed == BUTTON_GONE


async def test_a_select_menu_sends_the_values_of_the_chosen_options(discord, bot):
    options = [{"label": label, "value": label.lower()} for label in "ABC"]
    menu = {"type": 3, "custom_id": "pick", "options": options, "max_values": 2}
    rows = [{"type": 1, "components": [menu]}]
    answer, _ = await bot.answered({"type": 4, "data": HELLO | {"components": rows}})
    for labels in ("", "D", "ABC"):
        with pytest.raises(Impossible):
            discord.select(bot.user, answer.message, *labels)
    discord.select(bot.user, answer.message, "A", "C")
    await bot.interaction()
    assert bot.latest["data"]["values"] == ["a", "c"]


def listing(kind, *defaults, **limits):
    values = [{"id": str(id_), "type": "role"} for id_ in defaults]
    menu = {"type": kind, "custom_id": "pick", "default_values": values} | limits
    return {"type": 4, "data": HELLO | {"components": [{"type": 1, "components": [menu]}]}}


async def test_a_menu_of_roles_or_channels_offers_only_the_servers_own(discord, bot):
    role, thread = discord.add_role(), discord.add_thread(bot.channel)
    for menu, chosen, kind, unlisted in (
        (listing(6, role), role, "roles", bot.guild),
        (listing(8, channel_types=[0]), bot.channel, "channels", thread),
    ):
        answer, _ = await bot.answered(menu)
        for choices in ((), (unlisted,), (bot.user,)):
            with pytest.raises(Impossible):
                discord.select(bot.user, answer.message, *choices)
        discord.select(bot.user, answer.message, chosen)
        await bot.interaction()
        assert bot.latest["data"]["values"] == [*bot.latest["data"]["resolved"][kind]]
        assert bot.latest["data"]["values"] == [str(chosen)]


@pytest.mark.parametrize(
    "bad", [listing(6, 1, 2), listing(8, 1), listing(6, max_values=26), listing(8, min_values=2)]
)
async def test_a_menu_whose_defaults_or_limits_do_not_fit_is_refused(discord, bot, bad):
    _, callback, _ = await bot.command()
    assert (await bot.call("POST", callback, bad))["code"] == 50035
    assert broken(discord) == ["size"]


async def test_an_unacknowledged_interaction_is_shown_as_failed(discord, bot):
    assert (await bot.answered())[0].failed is None
    discord.interactions.answer_seconds = 0.01
    outcome, *_ = await bot.command()
    assert (await outcome).failed == TOO_LATE
    assert discord.interactions.failed == [await outcome]
    with pytest.raises(AssertionError):
        await discord.shown(outcome)


async def test_a_deferred_answer_is_shown_when_it_is_edited(discord, bot):
    answer, webhook = await bot.answered({"type": 5, "data": {"flags": 64}})
    assert answer.shown is None
    with pytest.raises(TimeoutError):
        await discord.shown(answer, seconds=0.02)
    waiting = asyncio.create_task(discord.shown(answer))
    for text in (f"<@{bot.user}> hits", "bust"):
        await bot.call("PATCH", f"{webhook}/messages/@original", {"content": text})
    message = await waiting
    assert (message.text, message.only_for, message.pings) == ("bust", bot.user, set())
    assert [state.loading for state in message.history] == [True, False, False]
    assert (
        answer.sent_at + 0.02
        < answer.shown_at
        == message.shown_at("hits")
        < message.shown_at("bust")
    )
    assert message.shown_at("never") is None


@pytest.mark.parametrize("by_follow_up", [False, True])
async def test_a_deferred_click_is_shown_by_an_edit_or_a_follow_up(discord, bot, by_follow_up):
    table = (await bot.answered(WITH_BUTTONS))[0].message
    outcome = discord.click(bot.user, table, "hit")
    callback, webhook = await bot.interaction()
    await bot.call("POST", callback, {"type": 6})
    assert (await outcome).shown is None
    request = ("POST", webhook) if by_follow_up else ("PATCH", f"{webhook}/messages/@original")
    await bot.call(*request, {"content": "18"})
    shown = await discord.shown(outcome)
    assert (shown.text, shown is table) == ("18", not by_follow_up)


@pytest.mark.parametrize(
    ("body", "pinged"),
    [
        ({}, {1, 2, 3, "everyone"}),
        ({"allowed_mentions": {"parse": []}}, set()),
        ({"allowed_mentions": {"parse": [], "users": [2, 4]}}, {2}),
        ({"flags": 4096}, set()),
    ],
)
async def test_a_new_message_pings_those_it_may(discord, bot, body, pinged):
    await bot.post({"content": "<@1> <@2> <@&3> `<@4>` @here"} | body, bot.channel)
    assert discord.messages(bot.channel)[0].pings == pinged


async def test_an_answer_pings_only_users_who_can_see_it(bot):
    data = {"content": f"<@{bot.user}> <@2> <@&3> @everyone"}
    public, _ = await bot.answered({"type": 4, "data": data})
    private, _ = await bot.answered({"type": 4, "data": data | {"flags": 64}})
    assert (public.message.pings, private.message.pings) == ({bot.user, 2}, {bot.user})


async def test_an_original_response_and_a_follow_up_can_be_deleted(discord, bot):
    answer, webhook = await bot.answered()
    follow_up = await bot.call("POST", webhook, HELLO | {"flags": 64})
    for message in ("@original", follow_up["id"]):
        assert await bot.status("DELETE", f"{webhook}/messages/{message}") == 204
    assert answer.shown_at < answer.message.deleted_at < answer.followups[0].deleted_at
    assert (discord.messages(bot.channel), broken(discord)) == ([], [])


async def test_a_callback_returns_its_message_when_asked(bot):
    outcome, callback, _ = await bot.command()
    receipt = await bot.call("POST", f"{callback}?with_response=1", WITH_BUTTONS)
    assert receipt["resource"]["message"]["id"] == str((await outcome).message.id)
    outcome, callback, _ = await bot.command()
    receipt = await bot.call("POST", f"{callback}?with_response=1", {"type": 5})
    assert receipt["interaction"]["response_message_id"] == str((await outcome).message.id)


def modal(*fields, label="Amount"):
    labels = [{"type": 18, "label": label, "component": field} for field in fields]
    return {"type": 9, "data": {"title": "Bet", "custom_id": "bet", "components": labels}}


AMOUNT = {"type": 4, "custom_id": "amount", "style": 1, "max_length": 3}
SIDE = {"type": 21, "custom_id": "side", "options": [{"label": "Left", "value": "0"}]}


async def test_a_modal_with_labels_is_filled_in(discord, bot):
    form, _ = await bot.answered(modal(AMOUNT, SIDE))
    for texts in (("1000", "Left"), ("10", "Right"), ("10",)):
        with pytest.raises(Impossible):
            discord.submit_modal(form, *texts)
    discord.submit_modal(form, "10", "Left")
    await bot.interaction()
    assert [part["component"]["value"] for part in bot.latest["data"]["components"]] == ["10", "0"]


@pytest.mark.parametrize(("named", "code"), [(False, 50035), (True, 10008)])
async def test_a_modal_can_not_update_a_message_that_was_deleted(discord, bot, named, code):
    discord.interactions.forms_name_deleted_messages = named
    answer, _ = await bot.answered(WITH_BUTTONS)
    opening = discord.click(bot.user, answer.message, "hit")
    await bot.call("POST", (await bot.interaction())[0], modal(AMOUNT, SIDE))
    discord.delete_message(answer.message)
    outcome = discord.submit_modal(await opening, side="Left", amount="5")
    callback, _ = await bot.interaction()
    assert ("message" in bot.latest) == named
    assert (await bot.call("POST", callback, {"type": 7, "data": HELLO}))["code"] == code
    await bot.call("POST", callback, {"type": 4, "data": HELLO})
    assert await outcome


@pytest.mark.parametrize(
    "bad", [modal(AMOUNT, label="x" * 46), modal(AMOUNT | {"label": "Twice"}), modal(row("a"))]
)
async def test_a_bad_label_is_refused(discord, bot, bad):
    _, callback, _ = await bot.command()
    assert (await bot.call("POST", callback, bad))["code"] == 50035
    assert broken(discord) == ["size"]
