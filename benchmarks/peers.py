"""Time one peer and print its rate. It runs in the peers' own environment.

python peers.py rlcard | open_spiel | red ACCOUNTS PLAYERS FOLDER
"""

import asyncio
import json
import random
import sys
import time
from types import SimpleNamespace

SECONDS = 1


def rlcard_rounds():
    import rlcard

    table = rlcard.make("blackjack", config={"seed": 7, "game_num_players": 2})
    hit, stand = map(table.actions.index, ("hit", "stand"))
    rounds, started = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - started) < SECONDS:
        state, _ = table.reset()
        while not table.is_over():
            state, _ = table.step(stand if state["obs"][0] >= 17 else hit)
        table.get_payoffs()
        rounds += 1
    return {"rate": rounds / elapsed}


def open_spiel_hands():
    import pyspiel

    blackjack, chance, hit, stand = pyspiel.load_game("blackjack"), random.Random(7), 0, 1
    hands, started = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - started) < SECONDS:
        hand = blackjack.new_initial_state()
        while not hand.is_terminal():
            if hand.is_chance_node():
                action = chance.choice(hand.legal_actions())
            else:
                action = stand if hand.get_best_player_total(0) >= 17 else hit
            hand.apply_action(action)
        hand.returns()
        hands += 1
    return {"rate": hands / elapsed}


async def red_bank(accounts, players, folder):
    from redbot.core import bank, data_manager

    storage = {"DATA_PATH": folder, "STORAGE_TYPE": "JSON", "STORAGE_DETAILS": {}}
    data_manager.basic_config = data_manager.basic_config_default | storage
    await bank._init()
    guild, chance = SimpleNamespace(id=1), random.Random(7)
    account = {"name": "player", "created_at": 1}
    everyone = {
        str(n): account | {"balance": chance.randrange(1000, 99999)} for n in range(accounts)
    }
    await bank._config._get_base_group(bank._config.MEMBER, "1").set(everyone)

    async def keep_betting():
        bets = 0
        while time.perf_counter() < started + SECONDS:
            member = SimpleNamespace(id=chance.randrange(accounts), guild=guild, display_name="a")
            await bank.withdraw_credits(member, 10)
            await bank.deposit_credits(member, 10)
            bets += 1
        return bets

    started = time.perf_counter()
    bets = sum(await asyncio.gather(*(keep_betting() for _ in range(players))))
    elapsed = time.perf_counter() - started
    started = time.perf_counter()
    await bank.get_leaderboard(10, guild)
    return {"rate": bets / elapsed, "leaderboard_ms": (time.perf_counter() - started) * 1000}


ENGINES = {"rlcard": rlcard_rounds, "open_spiel": open_spiel_hands}

if sys.argv[1] in ENGINES:
    print(json.dumps(ENGINES[sys.argv[1]]()))
else:
    import redbot

    redbot._update_event_loop_policy()  # Red's own launcher switches to uvloop.
    print(json.dumps(asyncio.run(red_bank(int(sys.argv[2]), int(sys.argv[3]), sys.argv[4]))))
