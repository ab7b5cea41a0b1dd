"""Feed one parser damaged samples under a memory cap: `python -m tests.fuzz.run NAME RUNS SEED`."""

import pickle
import random
import re
import resource
import sys

from engine.errors import Refusal
from tests.fuzz.parsers import PARSERS
from wording.words import ENGLISH

MEMORY_CAP = 2**30
NOISE = [
    *(bytes([byte]) for byte in b"\0\r\n\t \"',.;:-%[]{}\xff"),
    *(word.encode() for word in ("null", "true", "NaN", "1e999", "-0.5", "[]", "{}", '""', "²")),
    *(b"9" * 19, b"9" * 400, b"\\ud800", b"\xef\xbb\xbf"),
]
TOKEN = re.compile(rb'"[^"]*"|[\w.]+|.', re.DOTALL)


def damaged(samples, chance):
    """Lose, replace, add or repeat a few of a sample's tokens."""
    tokens = TOKEN.findall(chance.choice(samples))
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(tokens) + 1)
        end = start + chance.choice([0, 1, 1, 1, 8])
        tokens[start:end] = chance.choice(
            [
                [],
                [chance.choice(NOISE)],
                [chance.choice(TOKEN.findall(chance.choice(samples)))],
                [chance.randbytes(2)],
                tokens[start:end] * chance.choice([2, 2, 2, 300]),
            ]
        )
    return b"".join(tokens)


def is_accepted(parser, content):
    try:
        answer = parser(content)
    except Refusal as refusal:
        copy = pickle.loads(pickle.dumps(refusal))
    else:
        return answer is not False
    assert len(ENGLISH.explain(copy)) < 600
    return False


def main(name, runs, seed):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    parser, samples = PARSERS[name]
    chance, accepted = random.Random(seed), 0
    for _ in range(runs):
        content = damaged(samples, chance)
        try:
            accepted += is_accepted(parser, content)
        except BaseException as error:
            error.add_note(f"Seed {seed}, input {content[:2000]!r}")
            raise
    assert 0 < accepted < runs, "the samples should give both results and refusals"


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
