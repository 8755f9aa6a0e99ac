"""The keys that format 1 wrote in the sheets of every system. They never change."""

SHEET = (
    "id name role description notes portrait finished is_object size money threat retired conditions history"
)
ENTRY = "id name kind description secret retired order"
ROWS = {
    "conditions": "name effects turns minutes",
    "effects": "stat amount damage_type",
    "history": "id kind text points unit date",
}
