"""The library's tables. A change to them, or to what a record's JSON means, needs a migration."""

from sqlalchemy import ForeignKeyConstraint, Index
from sqlmodel import Field, SQLModel


class Row(SQLModel):
    """A row of any table. sqlmodel does not validate rows, so pydantic need not build its validators at the start."""

    model_config = SQLModel.model_config | {"defer_build": True}


class CampaignRow(Row, table=True):
    """A campaign. `opened` counts up, so the highest is the one last in use."""

    __tablename__ = "campaign"

    id: str = Field(primary_key=True)
    opened: int = 0
    deleted: bool = False


class RecordRow(Row, table=True):
    """A record, as JSON in `body`. `name` and `grouping` repeat parts of it, so that lists need not parse it."""

    __tablename__ = "record"
    __table_args__ = (Index("record_headings", "campaign", "shelf", "grouping", "position", "id", "name"),)

    campaign: str = Field(primary_key=True, foreign_key="campaign.id")
    shelf: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    name: str
    grouping: str
    position: int
    body: str


class PictureRow(Row, table=True):
    """A map's picture, as the bytes of its file. Its id is their SHA-256."""

    __tablename__ = "picture"

    id: str = Field(primary_key=True)
    content: bytes


class StepRow(Row, table=True):
    """One gesture. `screen` and `subject` are the place to show when it is undone or redone."""

    __tablename__ = "step"

    campaign: str = Field(primary_key=True, foreign_key="campaign.id")
    number: int = Field(primary_key=True)
    name: str
    screen: str
    subject: str
    undone: bool


class ChangeRow(Row, table=True):
    """A record as it is on the other side of a step, so undo and redo are the same swap.

    `body` is its JSON, compressed by zlib. With no body, there is no such record on that side.
    """

    __tablename__ = "change"
    __table_args__ = (
        ForeignKeyConstraint(["campaign", "step"], ["step.campaign", "step.number"], ondelete="CASCADE"),
    )

    campaign: str = Field(primary_key=True)
    step: int = Field(primary_key=True)
    shelf: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    name: str | None
    grouping: str | None
    position: int | None
    body: bytes | None


class LogRow(Row, table=True):
    """A line of the log. It outlives its step, which is why `step` is no foreign key.

    `about` and `sentences` are JSON. With the sentences goes what a correction needs. Lines of format 1 have none.
    """

    __tablename__ = "log"
    __table_args__ = (
        Index("log_of_step", "campaign", "step"),
        Index("log_of_fight", "campaign", "fight"),
        Index("log_of_evening", "campaign", "evening"),
    )

    number: int = Field(primary_key=True)
    campaign: str = Field(foreign_key="campaign.id")
    step: int
    undone: bool
    evening: int
    fight: str
    round: int
    time: str
    text: str
    detail: str
    about: str
    tone: str
    secret: bool
    brief: str = Field(sa_column_kwargs={"server_default": ""})
    sentences: str = Field(sa_column_kwargs={"server_default": ""})


class RevisionRow(Row, table=True):
    """Alembic's note of the last migration that was run."""

    __tablename__ = "alembic_version"

    version_num: str = Field(primary_key=True, max_length=32)
