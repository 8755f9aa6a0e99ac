"""A pretended next version of the app, whose migration rebuilds a table and changes every record."""

import shutil
from contextlib import contextmanager
from unittest.mock import patch

from cran_desktop.storage import schema

NEXT = f"{int(schema.REVISION) + 1:04}"
_MIGRATION = f"""
import sqlalchemy as sa
from alembic import op

revision = "{NEXT}"
down_revision = "{schema.REVISION}"


def upgrade():
    with op.batch_alter_table("step", recreate="always") as table:
        table.add_column(sa.Column("extra", sa.String))
    op.execute("UPDATE record SET name = name || '!'")
    op.execute(LAST_STATEMENT)
"""


@contextmanager
def next_revision(folder, last_statement="SELECT 1"):
    migrations = shutil.copytree(schema.MIGRATIONS, folder / "migrations")
    (migrations / "versions" / "next.py").write_text(
        _MIGRATION.replace("LAST_STATEMENT", repr(last_statement))
    )
    with patch.multiple(schema, REVISION=NEXT, MIGRATIONS=migrations):
        yield
