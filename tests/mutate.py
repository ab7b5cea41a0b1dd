"""Show that the tests can fail: plant one bug at a time in the rules and the ledger.

python -m tests.mutate [--sample COUNT] [--jobs COUNT] [FILE ...]

It works on a copy of the project and prints each bug with whether a test noticed it.
"""

import ast
import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from random import Random
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
RULES_TESTS = [f"tests/engine/{folder}" for folder in ("games", "fairness", "formats")]
LEDGER_TESTS = [
    *(f"tests/referee/{name}" for name in ("contests", "economy", "matches")),
    *("tests/referee/runtime", "tests/referee/admin", "tests/data", "tests/ledger"),
]
PATTERNS = (
    *(
        "engine/cards.py",
        "engine/pool.py",
        "engine/games/*",
        "engine/formats/*",
        "engine/fairness/*",
    ),
    *("data/ledger.py", "data/erasure.py", "referee/contests/*", "referee/matches/*"),
    *("referee/state/*", "referee/economy/*", "referee/admin/jobs.py"),
)
TARGETS = [
    path.relative_to(ROOT).as_posix()
    for pattern in PATTERNS
    for path in sorted(ROOT.glob(pattern))
    if path.is_file()
]
SWAPS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.USub: ast.UAdd,
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}


def plant(node):
    """Change a node into a bug, and say whether it could be."""
    if type(getattr(node, "op", None)) in SWAPS:
        node.op = SWAPS[type(node.op)]()
    elif isinstance(node, ast.Compare) and type(node.ops[0]) in SWAPS:
        node.ops[0] = SWAPS[type(node.ops[0])]()
    elif isinstance(node, ast.Name) and node.id in OPPOSITES:
        node.id = OPPOSITES[node.id]
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        node.value = ast.Constant(None)
    else:
        return False
    return True


def parsed(name):
    return ast.parse((ROOT / name).read_text(encoding="utf-8"))


def places(name):
    """Return each place in a file where a bug can be planted."""
    return [(name, index) for index, node in enumerate(list(ast.walk(parsed(name)))) if plant(node)]


def mutant(name, index):
    """Return a description of one bug, and the file's source with it."""
    tree = parsed(name)
    node = list(ast.walk(tree))[index]
    before = ast.unparse(node)
    plant(node)
    return f"{name}:{node.lineno}: {before} -> {ast.unparse(node)}", ast.unparse(tree)


def tests_for(name):
    return [*RULES_TESTS, *LEDGER_TESTS] if name.startswith("engine/") else LEDGER_TESTS


def passes(copy, tests):
    command = [sys.executable, "-B", "-m", "pytest", "-xq", "-p", "no:cacheprovider", *tests]
    try:
        return subprocess.run(command, cwd=copy, capture_output=True, timeout=300).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def main(names, sample, jobs):
    planted = [place for name in names for place in places(name)]
    planted = Random(1).sample(planted, min(sample or len(planted), len(planted)))
    copies = SimpleQueue()

    def survives(place):
        name, (description, source) = place[0], mutant(*place)
        copy = copies.get()
        (copy / name).write_text(source, encoding="utf-8")
        survived = passes(copy, tests_for(name))
        print(f"{'NOT NOTICED' if survived else 'Noticed'}: {description}", flush=True)
        shutil.copy(ROOT / name, copy / name)
        copies.put(copy)
        return survived

    with TemporaryDirectory() as scratch, ThreadPoolExecutor(jobs) as pool:
        for number in range(jobs):
            ignored = shutil.ignore_patterns(".*", "__pycache__")
            copies.put(shutil.copytree(ROOT, Path(scratch, str(number)), ignore=ignored))
        if not passes(Path(scratch, "0"), [*RULES_TESTS, *LEDGER_TESTS]):
            sys.exit("The tests fail with no bug planted.")
        survived = list(pool.map(survives, planted))
    print(f"The tests noticed {survived.count(False)} of {len(survived)} planted bugs.")
    sys.exit(any(survived))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", default=TARGETS, metavar="FILE")
    parser.add_argument("--sample", type=int, help="plant only so many, chosen at random")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    main(**vars(parser.parse_args()))
