import terminal.solve
from engine.ai.solver.tables import TABLES


def test_solve_writes_the_shipped_tables(upcard, tmp_path, monkeypatch):
    moved = {tmp_path / path.name: make for path, make in TABLES.items()}
    monkeypatch.setattr(terminal.solve, "TABLES", moved)
    duel, *_ = TABLES
    (tmp_path / duel.name).write_bytes(duel.read_bytes())
    (tmp_path / "classic.csv").write_text("stale")
    ran = upcard("solve")
    assert (ran.code, ran.out.count("up to date"), ran.out.count("Wrote")) == (0, 1, 3)
    for shipped in TABLES:
        written = (tmp_path / shipped.name).read_text().splitlines()
        assert written == shipped.read_text().splitlines()
