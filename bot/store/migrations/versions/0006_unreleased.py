"""Whose words each message and button holds, which unexplained messages were private, and people's DMs."""

import json
import re

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("support_answers", sa.Column("private", sa.Boolean, nullable=False, server_default=sa.true()))
    op.add_column("outbox", sa.Column("person", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "direct_channels",
        sa.Column("person", sa.Text, primary_key=True),
        sa.Column("channel", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.add_column("support_requests", sa.Column("job", sa.Text, nullable=False, server_default=""))
    _name_the_askers()
    _name_the_jobs_of_requests()


def _name_the_jobs_of_requests() -> None:
    connection = op.get_bind()
    for request, subject in connection.execute(sa.text("SELECT id, subject FROM support_requests")).all():
        if job := re.match(r"\d+\.\d+", subject):
            update = sa.text("UPDATE support_requests SET job = :job WHERE id = :id")
            connection.execute(update, {"job": job[0], "id": request})


def _name_the_askers() -> None:
    """So that `forget me` also reaches the cases, and the answers in channels, that were stored before."""
    connection = op.get_bind()
    connection.execute(sa.text("UPDATE outbox SET person = recipient WHERE direct"))
    askers = {}  # by request
    cases = "SELECT key, message FROM outbox WHERE key LIKE 'request/%' AND thread_of = ''"
    for key, message in connection.execute(sa.text(cases)).all():
        parts = json.loads(message)[0]["parts"]
        asker = askers[key.split("/")[1]] = next(part["target"] for part in parts if part["kind"] == "person")
        update = sa.text("UPDATE outbox SET person = :asker WHERE :key IN (key, thread_of)")
        connection.execute(update, {"asker": asker, "key": key})
    for message, button in connection.execute(sa.text("SELECT message, button FROM buttons WHERE person = ''")).all():
        data = json.loads(button)["data"]
        if asker := data.get("summary", {}).get("asker") or askers.get(data.get("request")):
            update = sa.text("UPDATE buttons SET person = :asker WHERE message = :message AND person = ''")
            connection.execute(update, {"asker": asker, "message": message})
