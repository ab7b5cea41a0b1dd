"""Updates waiting to go to Discord, the ids of sent messages, and the events already handled."""

from collections.abc import Iterable
from typing import NamedTuple

from data.connection import Db

MessageKey = tuple[int, str, int]
"""A group (a contest and its quick rematches), a topic, and the user whom it is for, or 0."""


class OutboxRow(NamedTuple):
    """A row of `outbox`."""

    id: int
    server_id: int
    channel_id: int | None
    topic: str
    subject_id: int
    user_id: int


def add(
    db: Db, server_id: int, channel_id: int | None, topic: str, subject_id: int, user_id: int = 0
) -> int:
    sql = "INSERT INTO outbox VALUES (NULL, ?, ?, ?, ?, ?)"
    return db.execute(sql, (server_id, channel_id, topic, subject_id, user_id)).lastrowid or 0


def of_contests(db: Db) -> list[OutboxRow]:
    return [OutboxRow(*row) for row in db.execute("SELECT * FROM outbox WHERE channel_id IS NULL")]


def channels(db: Db) -> list[int]:
    sql = "SELECT DISTINCT channel_id FROM outbox WHERE channel_id IS NOT NULL"
    return [channel_id for (channel_id,) in db.execute(sql)]


def oldest_in(db: Db, channel_id: int, except_topic: str | None) -> OutboxRow | None:
    sql = "SELECT * FROM outbox WHERE channel_id = ? AND topic IS NOT ? ORDER BY id LIMIT 1"
    row = db.execute(sql, (channel_id, except_topic)).fetchone()
    return OutboxRow(*row) if row else None


def redirect(db: Db, server_id: int, topic: str, channel_id: int) -> None:
    sql = "UPDATE outbox SET channel_id = ? WHERE server_id = ? AND topic = ?"
    db.execute(sql, (channel_id, server_id, topic))


def remove(db: Db, ids: Iterable[int]) -> None:
    db.executemany("DELETE FROM outbox WHERE id = ?", ((id_,) for id_ in ids))


def messages(db: Db, group_id: int) -> dict[tuple[str, int], int]:
    sql = "SELECT topic, user_id, message_id FROM messages WHERE group_id = ?"
    return {(topic, user_id): id_ for topic, user_id, id_ in db.execute(sql, (group_id,))}


def messages_to(db: Db, user_id: int) -> list[int]:
    sql = "SELECT message_id FROM messages WHERE user_id = ?"
    return [message_id for (message_id,) in db.execute(sql, (user_id,))]


def set_message(db: Db, key: MessageKey, message_id: int) -> None:
    db.execute("INSERT OR REPLACE INTO messages VALUES (?, ?, ?, ?)", (*key, message_id))


def take_message(db: Db, key: MessageKey, message_id: int) -> bool:
    """Forget a message, and say whether it was the one in use."""
    sql = "DELETE FROM messages WHERE group_id = ? AND topic = ? AND user_id = ? AND message_id = ?"
    return bool(db.execute(sql, (*key, message_id)).rowcount)


def prune_messages(db: Db, ended_before: float) -> None:
    """Forget the messages of groups in which nothing is open, unsent or recent."""
    db.execute(
        """
        WITH RECURSIVE rounds (first, id, ended_at) AS (
            SELECT id, id, ended_at FROM contests WHERE id IN (SELECT group_id FROM messages)
            UNION ALL
            SELECT first, contests.id, contests.ended_at FROM rounds
            JOIN contests ON previous_id = rounds.id AND group_id = first
        )
        DELETE FROM messages WHERE group_id NOT IN (
            SELECT first FROM rounds
            WHERE coalesce(ended_at >= ?, true)
            OR id IN (SELECT subject_id FROM outbox WHERE channel_id IS NULL)
        )
        """,
        (ended_before,),
    )


def forget_person(db: Db, user_id: int) -> None:
    db.execute("DELETE FROM messages WHERE user_id = ?", (user_id,))
    db.execute("DELETE FROM outbox WHERE user_id = ?", (user_id,))


def is_new_event(db: Db, event_id: int) -> bool:
    """Remember an event, and say whether this is the first time."""
    return bool(db.execute("INSERT OR IGNORE INTO events VALUES (?)", (event_id,)).rowcount)
