"""Whose words each message and button holds, which unexplained messages were private, and people's DMs."""

import json
import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("support_answers", sa.Column("private", sa.Boolean, nullable=False, server_default=sa.true()))
    op.add_column("outbox", sa.Column("person", sa.Text, nullable=False, server_default=""))
    op.add_column("outbox", sa.Column("rank", sa.Integer, nullable=False, server_default="1"))
    op.add_column("outbox", sa.Column("deadline", sa.Double))
    for table, key in (("blind_spots", "subject"), ("cpu_readings", "schedd")):
        op.create_table(
            table,
            sa.Column(key, sa.Text, primary_key=True),
            sa.Column("record", sa.Text, nullable=False),
            sa.Column("at", sa.Double, nullable=False),
        )
    op.create_table(
        "direct_channels",
        sa.Column("person", sa.Text, primary_key=True),
        sa.Column("channel", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.add_column("support_requests", sa.Column("job", sa.Text, nullable=False, server_default=""))
    _create_history()
    op.create_table(
        "turns",
        sa.Column("conversation", sa.Text, primary_key=True),
        sa.Column("person", sa.Text, primary_key=True),
        sa.Column("turn", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    _name_the_askers()
    _type_the_topics()
    _name_the_jobs_of_requests()
    _equip_staff()


def _equip_staff() -> None:
    op.add_column("support_answers", sa.Column("seconds", sa.Double))
    op.add_column("incidents", sa.Column("note", sa.Text, nullable=False, server_default=""))
    op.add_column("incidents", sa.Column("expected_end", sa.Double))
    for table, texts in {"lessons": ("words", "answer"), "notices": ("notice",)}.items():
        op.create_table(
            table,
            sa.Column("id", sa.Integer, primary_key=True),
            *(sa.Column(name, sa.Text, nullable=False) for name in texts),
            sa.Column("at", sa.Double, nullable=False),
            sqlite_autoincrement=True,
        )


def _type_the_topics() -> None:
    """They were words, such as "cluster 4 on schedd default/schedd1, 5.0 on schedd default/schedd2"."""
    connection = op.get_bind()
    for conversation, words in connection.execute(sa.text("SELECT conversation, jobs FROM topics")).all():
        refs = [
            {"cluster": int(cluster), "proc": int(proc) if proc else None, "schedd": schedd}
            for cluster, proc, schedd in re.findall(r"(\d+)(?:\.(\d+))? on schedd (.+?)(?:, |$)", words)
        ]
        update = sa.text("UPDATE topics SET jobs = :jobs WHERE conversation = :conversation")
        connection.execute(update, {"jobs": json.dumps({"refs": refs}), "conversation": conversation})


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


def _create_history() -> None:
    op.create_table(
        "followed_schedds",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("pool", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("position", sa.JSON, nullable=False),
        sa.UniqueConstraint("pool", "name"),
    )
    op.create_table(
        "finished_jobs",
        sa.Column("schedd", sa.Integer, primary_key=True),
        sa.Column("cluster", sa.BigInteger, primary_key=True),
        sa.Column("proc", sa.BigInteger, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("traits", sa.BigInteger, nullable=False),
        sa.Column("RerunOfProc", sa.BigInteger),
        *_columns(
            sa.BigInteger,
            "JobStatus LastJobStatus ExitCode ExitSignal QDate JobCurrentStartDate JobCurrentStartExecutingDate "
            "CompletionDate EnteredCurrentStatus JobFinishedHookDone LastVacateTime RequestMemory MemoryUsage "
            "ResidentSetSize_RAW MemoryProvisioned RequestDisk DiskUsage DiskUsage_RAW DiskProvisioned "
            "RequestCpus RequestGPUs TotalSubmitProcs x509UserProxyExpiration NumJobStarts NumShadowStarts "
            "NumShadowExceptions NumHolds NumJobCompletions HoldReasonCode HoldReasonSubCode LastHoldReasonCode "
            "LastHoldReasonSubCode JobRunCount",
        ),
        *_columns(sa.Double, "RemoteWallClockTime RemoteUserCpu RemoteSysCpu GPUsAverageUsage"),
        *_columns(sa.Boolean, "ExitBySignal"),
        *_columns(
            sa.Text,
            "JobOutcome RemoveReason HoldReason LastHoldReason DAGNodeName LastRemoteHost MATCH_GLIDEIN_Site "
            "MachineAttrGLIDEIN_Site0 MATCH_EXP_JOB_GLIDEIN_Site RoutedToJobId RoutedFromJobId GridJobId Out Err "
            "UserLog FiredClause",
        ),
        sa.Index("finished_jobs_by_time", "schedd", "at"),
        sa.Index("finished_jobs_by_traits", "traits"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "job_traits",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True, autoincrement=False),
        sa.Column("schedd", sa.Integer, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        *_columns(sa.BigInteger, "DAGManJobId JobUniverse RerunOfCluster"),
        *_columns(sa.Text, "Owner User JobBatchName WorkflowRun Cmd Iwd"),
        sa.Column("rest", sa.Text, nullable=False),
        sa.Index("job_traits_by_time", "schedd", "at"),
        sa.Index("job_traits_by_owner", "schedd", "Owner", "at"),
    )
    op.create_table(
        "forgotten_jobs",
        sa.Column("schedd", sa.Integer, primary_key=True),
        sa.Column("key", sa.BigInteger, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
    )


def _columns(kind: Any, names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names.split()]
