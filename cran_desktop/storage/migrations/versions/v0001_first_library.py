"""Campaigns, their records, the undo history and the log."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _columns(kind: Any, names: str, **options: bool) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, **{"nullable": False, **options}) for name in names.split()]  # type: ignore[arg-type]


def _in_campaign() -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["campaign"], ["campaign.id"])


def upgrade() -> None:
    op.execute(f"PRAGMA application_id = {int.from_bytes(b'CRAN')}")
    op.create_table(
        "campaign",
        *_columns(sa.String, "id", primary_key=True),
        *_columns(sa.Integer, "opened"),
        *_columns(sa.Boolean, "deleted"),
    )
    op.create_table(
        "record",
        *_columns(sa.String, "campaign shelf id", primary_key=True),
        *_columns(sa.String, "name grouping body"),
        *_columns(sa.Integer, "position"),
        _in_campaign(),
    )
    op.create_index("record_headings", "record", ["campaign", "shelf", "grouping", "position", "id", "name"])
    op.create_table(
        "step",
        *_columns(sa.String, "campaign", primary_key=True),
        *_columns(sa.Integer, "number", primary_key=True),
        *_columns(sa.String, "name screen subject"),
        *_columns(sa.Boolean, "undone"),
        _in_campaign(),
    )
    op.create_table(
        "change",
        *_columns(sa.String, "campaign", primary_key=True),
        *_columns(sa.Integer, "step", primary_key=True),
        *_columns(sa.String, "shelf id", primary_key=True),
        *_columns(sa.String, "name grouping body", nullable=True),
        *_columns(sa.Integer, "position", nullable=True),
        sa.ForeignKeyConstraint(["campaign", "step"], ["step.campaign", "step.number"], ondelete="CASCADE"),
    )
    op.create_table(
        "log",
        *_columns(sa.Integer, "number", primary_key=True),
        *_columns(sa.String, "campaign fight time text detail about tone"),
        *_columns(sa.Integer, "step evening round"),
        *_columns(sa.Boolean, "undone secret"),
        _in_campaign(),
    )
    for column in ("step", "fight", "evening"):
        op.create_index(f"log_of_{column}", "log", ["campaign", column])
