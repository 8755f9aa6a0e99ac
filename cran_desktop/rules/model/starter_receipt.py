"""What a campaign had from its starter, by which a later starter tells the GM's changes from its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cran_desktop.rules.model.fields import Name
from cran_desktop.rules.model.records import Record

RECEIPT_ID = "starter"  # A campaign has at most one.


@dataclass(frozen=True, kw_only=True)
class StarterReceipt(Record):
    """The fingerprints of all that the starter has `given`, by keys such as "entry/sword".

    The first of each is the starter's own. A fight that was given with another party has that one's too.
    `answered` is the digest of the latest starter that the GM has begun with, taken from or declined.
    """

    shelf = "starter"

    id: str = RECEIPT_ID
    name: Name = "What came from the starter"
    given: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    answered: str = ""
