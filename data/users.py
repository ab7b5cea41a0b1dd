"""People, across all servers."""

from dataclasses import dataclass, fields

from data import rows
from data.connection import Db


@dataclass(slots=True)
class UserRow:
    """A row of `users`."""

    id: int
    secret: bytes
    contest_id: int | None = None
    dm_channel_id: int | None = None
    hand_by_dm: bool = True
    reactions: bool = True
    challenges: bool = True
    pictures: bool = True
    language: str = "en"
    duels: int = 0

    def __repr__(self) -> str:
        return f"UserRow({self.id})"  # Keeps the secret out of logs.


def find(db: Db, user_id: int) -> UserRow | None:
    row = db.execute("SELECT * FROM users WHERE id = ?", (user_id,)).fetchone()
    return UserRow(*row) if row else None


_COLUMNS = [field.name for field in fields(UserRow)]
add = rows.insert("users", _COLUMNS)
save = rows.update("users", _COLUMNS[1:], ["id"])


def all_ids(db: Db) -> list[int]:
    return [user_id for (user_id,) in db.execute("SELECT id FROM users")]


def set_secret(db: Db, user_id: int, secret: bytes) -> None:
    db.execute("UPDATE users SET secret = ? WHERE id = ?", (secret, user_id))


def seat(db: Db, user_id: int, contest_id: int) -> bool:
    """Have a person play in a contest, and say whether they were free to."""
    sql = "UPDATE users SET contest_id = ?2 WHERE id = ?1 AND coalesce(contest_id, ?2) = ?2"
    return bool(db.execute(sql, (user_id, contest_id)).rowcount)


def release(db: Db, user_id: int, contest_id: int) -> None:
    """Free a person's seat in a contest."""
    sql = "UPDATE users SET contest_id = NULL WHERE id = ? AND contest_id = ?"
    db.execute(sql, (user_id, contest_id))


def count_duel(db: Db, first_id: int | None, second_id: int | None) -> None:
    db.execute("UPDATE users SET duels = duels + 1 WHERE id IN (?, ?)", (first_id, second_id))


def note_language(db: Db, user_id: int, language: str) -> None:
    """Update a user's language if it has changed. This never adds a user."""
    sql = "UPDATE users SET language = ?2 WHERE id = ?1 AND language != ?2"
    db.execute(sql, (user_id, language))


def set_dm_channel(db: Db, user_id: int, channel_id: int) -> None:
    db.execute("UPDATE users SET dm_channel_id = ? WHERE id = ?", (channel_id, user_id))


def forget_dm_channels(db: Db) -> None:
    db.execute("UPDATE users SET dm_channel_id = NULL WHERE dm_channel_id IS NOT NULL")


def delete(db: Db, user_id: int) -> None:
    db.execute("DELETE FROM users WHERE id = ?", (user_id,))
