"""A pretended next version of the app, whose migration changes both the tables and every record."""

import shutil
from contextlib import contextmanager
from unittest.mock import patch

from cran_desktop.storage import schema

NEXT = f"{int(schema.REVISION) + 1:04}"
_MIGRATION = f"""
from alembic import op

revision, down_revision = "{NEXT}", "{schema.REVISION}"


def upgrade():
    op.execute("CREATE TABLE extra (name)")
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
