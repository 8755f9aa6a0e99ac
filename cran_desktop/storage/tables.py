"""The library's tables. A change to them, or to what a record's JSON means, needs a migration."""

from sqlalchemy import ForeignKeyConstraint, Index
from sqlmodel import Field, SQLModel


class CampaignRow(SQLModel, table=True):
    """`opened` counts up, so the highest is the campaign last in use."""

    __tablename__ = "campaign"

    id: str = Field(primary_key=True)
    opened: int
    deleted: bool


class RecordRow(SQLModel, table=True):
    """`body` is the record as JSON. `name` and `grouping` repeat parts of it, so that lists need not parse it."""

    __tablename__ = "record"
    __table_args__ = (Index("record_headings", "campaign", "shelf", "grouping", "position", "id", "name"),)

    campaign: str = Field(primary_key=True, foreign_key="campaign.id")
    shelf: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    name: str
    grouping: str
    position: int
    body: str


class StepRow(SQLModel, table=True):
    """One gesture. `screen` and `subject` are the place to show when it is undone or redone."""

    __tablename__ = "step"

    campaign: str = Field(primary_key=True, foreign_key="campaign.id")
    number: int = Field(primary_key=True)
    name: str
    screen: str
    subject: str
    undone: bool


class ChangeRow(SQLModel, table=True):
    """A record as it is on the other side of a step, so undo and redo are the same swap. No body: no record."""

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
    body: str | None


class LogRow(SQLModel, table=True):
    """It outlives its step, which is why `step` is no foreign key."""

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


METADATA = SQLModel.metadata
CAMPAIGNS = METADATA.tables[CampaignRow.__tablename__]
RECORDS = METADATA.tables[RecordRow.__tablename__]
STEPS = METADATA.tables[StepRow.__tablename__]
CHANGES = METADATA.tables[ChangeRow.__tablename__]
LOG = METADATA.tables[LogRow.__tablename__]
