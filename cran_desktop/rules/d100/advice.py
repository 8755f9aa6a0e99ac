"""What is allowed in a d100 entry, but will not do what its GM probably means."""

from cran_desktop.rules.d100.character import stats
from cran_desktop.rules.d100.entries import Career, Skill, Weapon
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import Entry


def advice(campaign: Campaign, entry: Entry) -> str:
    """A sentence for the GM who is editing the entry, or nothing if all is well."""
    places = len(campaign.table("term_points"))
    match entry:
        case Weapon(skill=""):
            return "Choose its skill, or everyone uses it untrained."
        case Weapon(is_shot=False) if entry.magazine or entry.burst:
            return "Its magazine and burst count for nothing until it has a range."
        case Weapon() if entry.burst == 1 or entry.burst > entry.magazine > 0:
            return "A burst is at least 2 rounds, and at most what the magazine holds."
        case Skill() if entry.aptitude not in stats.characteristic_names(campaign):
            return "Its aptitude counts for nothing until a house rule names the tenth characteristic."
        case Career() if len(entry.skills) != places:
            return f"A term gives points to {places} skills, and this career has {len(entry.skills)}."
    return ""
