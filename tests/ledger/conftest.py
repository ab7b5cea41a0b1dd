import pytest

# So that a disagreement with the model shows both values.
pytest.register_assert_rewrite(*(f"tests.ledger.{name}" for name in ("simulation", "recount")))
