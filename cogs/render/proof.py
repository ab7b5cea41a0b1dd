"""A shuffle's proof: the commitment before the result, and the replay and the check after it."""

import json

from cogs.render import match as parts
from cogs.render.formats.table import round_lines
from cogs.render.screen import Button, Screen
from cogs.render.words import DiscordWords, code_block, dotted, heading, lines, one_line, small
from engine.notation import distinct_names
from referee.contests.records import Proof
from wording.names import numbered
from wording.transcript import blunder, transcript


def proof_screen(words: DiscordWords, proof: Proof) -> Screen:
    record, title = proof.record, _title(words, proof)
    commitment = words.say("Commitment: `{value}`", value=proof.commitment)
    if record is None:
        return _unrevealed(words, proof, title, commitment)
    if proof.problem:
        checked = words.say(
            "❌ The check fails. Tell the bot's host: {why:text}", why=proof.problem
        )
    else:
        checked = words.say("✅ The secret fits the commitment, and gives exactly these cards.")
    text = lines(
        title,
        checked,
        _replay(words, proof),
        commitment,
        words.say("Secret: `{value}`", value=record["secret"]),
        words.say("Salt: `{value}`", value=record["salt"]),
        small(words.say("With this file you can check it yourself. /fair says how.")),
    )
    content = json.dumps(record, ensure_ascii=False).encode() + b"\n"
    return Screen(text, file=(f"match-{proof.number}.json", content))


def _title(words: DiscordWords, proof: Proof) -> str:
    if proof.number == proof.contest.id:
        return heading(numbered(words, proof.contest.format, proof.number))
    return heading(words.say("Match {number:id}", number=proof.number))


def _unrevealed(words: DiscordWords, proof: Proof, title: str, commitment: str) -> Screen:
    if proof.contest.is_over:
        state = words.say("This was cancelled.")
    else:
        state = words.say(
            "The bot has fixed a secret for this shuffle, and this is its fingerprint. "
            "After the result, press **Proof** again to see the secret and check it."
        )
    text = lines(title, state, commitment, small(words.say("/fair explains more.")))
    if proof.latest is None:
        return Screen(text)
    return Screen(text, (Button(words.say("Check the last match"), "proof", (proof.latest,)),))


def _replay(words: DiscordWords, proof: Proof) -> str:
    match = proof.match
    if match is None or match.result is None:
        count = len((proof.record or {})["matches"])
        return words.say_count("{count} match was checked.", "{count} matches were checked.", count)
    if match.game.shared_table:
        text_only = words.without_pictures
        marked = (
            dotted(
                words.who(match.seats[one.sight.hand.seat].entrant),
                text_only.cards(one.sight.hand.cards),
                blunder(words, one),
            )
            for one in proof.blunders
        )
        return lines(round_lines(text_only, match), *marked)
    names = distinct_names([one_line(seat.entrant.name) for seat in match.seats])
    told = transcript(match.result, names, match.own_moves, words, proof.blunders)
    return lines(code_block("\n\n".join(told)), *parts.finishing_notes(words, match))
