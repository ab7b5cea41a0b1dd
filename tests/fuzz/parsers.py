"""The parsers that are fuzzed. To add one, write a function and give it samples with `@fuzzed`.

It gets damaged samples as bytes. It must return, raise a refusal that has a sentence, or
return False for input that it turns down in another way. It should assert what holds for every
result.
"""

import json
import pickle
from pathlib import Path

from cogs.render.screen import button_id, read_button_id
from engine.amounts import LARGEST_AMOUNT, read_amount, read_count
from engine.cards import Move
from engine.fairness.verify import WrongRecord, verify
from engine.games.base import HIT_OR_STAND
from engine.numerals import SEPARATORS
from referee.admin.imports import read_balances
from referee.ai.models.replies import Reply, Unusable
from wording import imports
from wording.words import ENGLISH

PARSERS = {}
SERVER, ANN, BO = "812345678901234567", "261674810914897931", "1161674810914897932"


def fuzzed(*samples):
    def register(parser):
        PARSERS[parser.__name__] = parser, [sample.encode() for sample in samples]
        return parser

    return register


@fuzzed("1,500", "1.500,00", "1.5k", "12,5 %", "moitié", "all", "2 000 000 chips")
def amounts(content):
    text, language = content.decode(errors="replace"), list(SEPARATORS)[sum(content) % 5]
    amount = read_amount(text, 1000, 1000, language)
    assert type(amount) is int
    assert 0 < amount <= LARGEST_AMOUNT
    assert read_count(text, language) == amount


@fuzzed(
    f'id;name;chips\r\n{ANN};"Ann";1.500,00\r\n<@{BO}>;Bo;(7)\r\n',
    f"sep=,\nguild,user,cash,bank\n{SERVER},{ANN},1.5E+01,$5\n{BO},{BO},1,2\n",
    f"{ANN}\t{SERVER}\t5\n{BO}\t{SERVER}\t-6.5\n",
    json.dumps({"384734293238749": {"MEMBER": {SERVER: {ANN: {"balance": 2.5}, BO: {}}}}}),
    json.dumps({"users": [{"user_id": ANN, "cash": 1, "total": 1}, [BO, 2]], "total_pages": 2}),
    json.dumps([{"id": SERVER, "members": {ANN: {"wallet": 1, "bank": 1e3, "bag": [{"n": 1}]}}}]),
    json.dumps({f"money_{SERVER}_{ANN}": 5, f"bank_{SERVER}_{ANN}": "1,000"}),
)
def balance_files(content):
    file = read_balances(content, int(SERVER))
    assert file.balances
    assert all(10**16 <= user < 2**63 for user in file.balances)
    assert all(type(chips) is int and 0 <= chips < 2**63 for chips in file.balances.values())
    assert pickle.loads(pickle.dumps(file)) == file
    for line in imports.describe(ENGLISH, file) + imports.skipped(ENGLISH, file):
        assert line.isprintable()
        assert len(line) < 600


RECORDS = Path(__file__).with_name("records.jsonl").read_text(encoding="utf-8").splitlines()


@fuzzed(*RECORDS)
def records(content):
    try:
        record = json.loads(content)
    except (ValueError, RecursionError):
        return False
    try:
        verify(record)
    except WrongRecord as wrong:
        problem = str(wrong)
    else:
        return True
    assert problem.isprintable()
    assert len(problem) < 600
    return False


@fuzzed("hit:42:0:3", "play_again:9223372036854775807", "rules", f"undo:{ANN}:7")
def button_ids(content):
    if (read := read_button_id(content.decode(errors="replace"))) is None:
        return False
    assert all(0 <= number < 2**63 for number in read[1]), "SQLite could not take it"
    assert read_button_id(button_id(*read)) == read
    return True


@fuzzed(
    "hit",
    '{"move": "hit"}<|im_end|>',
    "<think>I'll stand.</think>\n**Final answer:** double down",
    "1. Count the cards\n2. \\boxed{stand}",
)
def model_answers(content):
    text = content.decode(errors="replace")
    move = Reply(text).read(tuple(Move))
    is_offered = move in HIT_OR_STAND or isinstance(move, Unusable)
    assert Reply(text).read(HIT_OR_STAND) is (move if is_offered else Unusable.NOT_ON_OFFER)
    unfinished = Reply(f"<think>{text}").read(tuple(Move))
    assert unfinished is Unusable.CUT_OFF or "/" in text or "|" in text
    return isinstance(move, Move)
