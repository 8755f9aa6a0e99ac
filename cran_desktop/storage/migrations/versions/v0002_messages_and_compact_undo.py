"""Log lines keep their messages, the undo history is compressed, and maps have pictures."""

import zlib

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "picture",
        sa.Column("id", sa.String, primary_key=True, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )

    for name in ("brief", "sentences"):
        op.add_column("log", sa.Column(name, sa.String, nullable=False, server_default=""))

    with op.batch_alter_table("change") as table:
        table.alter_column("body", type_=sa.LargeBinary)
    op.get_bind().connection.create_function("compressed", 1, zlib.compress)
    body = sa.column("body", sa.LargeBinary)
    op.execute(
        sa.table("change", body).update().where(body.is_not(None)).values(body=sa.func.compressed(body))
    )
