"""What a server has yet to be told, apart from its contests."""

from data.connection import Db

Row = tuple[int, int, int, str, int]
"""An id, a server, a channel, a kind and a subject."""


def add(db: Db, server_id: int, channel_id: int, kind: str, subject_id: int) -> None:
    sql = "INSERT INTO announcements VALUES (NULL, ?, ?, ?, ?)"
    db.execute(sql, (server_id, channel_id, kind, subject_id))


def channels(db: Db) -> list[int]:
    return [id_ for (id_,) in db.execute("SELECT DISTINCT channel_id FROM announcements")]


def oldest(db: Db, channel_id: int) -> Row | None:
    sql = "SELECT * FROM announcements WHERE channel_id = ? ORDER BY id LIMIT 1"
    row: Row | None = db.execute(sql, (channel_id,)).fetchone()
    return row


def remove(db: Db, announcement_id: int) -> None:
    db.execute("DELETE FROM announcements WHERE id = ?", (announcement_id,))
