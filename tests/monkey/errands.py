"""Ways to the features that lie too many gestures deep for chance alone, in the words that a user would follow.

An errand only leads there. What is chosen on the way is random, other gestures interrupt it, and a step whose
control is not in sight is passed over.
"""

# A step is a place after @, keys in [ ], a gesture of the monkey's in capitals, or else a pattern for the name of a
# control, a tab or a menu's item. "List: pattern" is a row.
_STARTED = "@fight > Start the fight|Resume* > Cancel"
_PLAYED = "PLAY > PLAY > PLAY"
_GEAR = "@characters > Characters > Gear"
_ITEM = f"{_GEAR} > Gear: * > More for this item"
_ACT_NOW = "Combatant menu > Act now"
_UNPLACED = f"{_STARTED} > Fights > Use the ground in this fight"
ONLY_IN = {"bodies": "cran", "gunfire": "d100", "first aid": "d100"}
ERRANDS = {
    "bodies": [
        "@campaign/body/ > Bodies > All locations > + Add a location|Remove the location|Drawn as > ANY > "
        "Part of|Counts as|Used for > ANY > ROAM > ROAM",
        f"{_STARTED} > Add combatants > *foes and objects: *ragon*|*pider*|*warm*|*bat* > Add to the fight > "
        f"[Esc] > Turn order: *ragon*|*pider*|*warm* > {_ACT_NOW} > Take off*|Land*|Fly* > {_PLAYED}",
    ],
    "areas": [
        f"{_STARTED} > Turn order: *Firebug*|*firebrand*|*Pyre*|*Ysolde*|*Dunstan* > {_ACT_NOW} > Cast spell > "
        f"Weapon|Spell > *flask*|*bomb*|*renade*|*cone*|*circle* > ROAM > {_PLAYED} > PLAY"
    ],
    "conditions": [f"{_STARTED} > Turn order > Condition… > ROAM > ROAM > OK > {_PLAYED}"],
    "effects": [
        "@campaign/condition/ > Conditions > + Add an effect|+ Add a change > ANY > ROAM > ROAM > ROAM",
        f"{_STARTED} > More actions > ANY > {_PLAYED}",
    ],
    "holds": [
        f"{_UNPLACED} > More actions > *Grab* > GM's ruling > Success|Hit*|3 degrees > PLAY > "
        f"Turn order: *[Hh]eld* > {_ACT_NOW} > More actions > *ree*|*Held* > {_PLAYED}"
    ],
    "groups": [
        f"{_STARTED} > Turn order > Combatant menu > Select their whole side > Damage…|Heal…|Roll… > FILL > OK"
    ],
    "automatic foes": [
        f"{_STARTED} > Fights > The app plays the foes > Fights > The app defends for the party > FOES > FOES"
    ],
    "morale": [f"{_STARTED} > Fights > Roll the foes* > PLAY > FOES"],
    "reinforcements": [
        "@fight > Turn order: *Foes* > Combatant menu > Arrival > In round 2 > Start the fight > ROUND > ROUND"
    ],
    "mounts and vehicles": [
        f"{_STARTED} > Turn order > Combatant menu > Put aboard|Take aboard|Get o* > ANY > {_ACT_NOW} > "
        f"More actions > *Full speed*|*Drive*|*Mount*|*Get *|*reins* > ANY > {_PLAYED}"
    ],
    "gunfire": [f"{_STARTED} > Weapon > *left* > ROAM > {_PLAYED}"],
    "first aid": ["@session > First aid > ROAM > OK > PLAY", f"{_UNPLACED} > Give first aid > {_PLAYED}"],
    "corrections": [f"{_STARTED} > FOES > FOES > [Ctrl+Shift+K] > [Return] > FILL > OK > PLAY"],
    "starter updates": [
        "@campaign/overview/ > Review the updates > ROAM > ROAM > OK",
        "@campaign/weapon/ > Weapons > Delete|Retire > @campaign/overview/ > Campaigns > Updates from* > ROAM > OK",
    ],
    "tuning": [
        "@fight > Fights > Prepare a copy* > Tune this fight > WAIT > Apply*",
        "@fight > Fights > Prepare a copy* > Tune this fight > Easy|Hard|Deadly > WAIT > Apply*",
    ],
    "sample fights": [
        "@playtest > Sample fight > WAIT > Next fight|Next defeat > Step on > Play > ROAM > ROAM"
    ],
    "templates": [
        "@characters > New > Character… > ROAM > ROAM > OK > ROAM > ROAM",
        "@characters > Characters > This character > Make a template… > ROAM > OK",
    ],
    "plans": ["@characters > Plans > Plan ahead… > ROAM > OK > Close > Buy the wish|Remove the wish"],
    "buying and selling": [f"{_GEAR} > Add gear > ROWS > Buy > Close", f"{_ITEM} > Sell… > OK"],
    "gifts": [f"{_ITEM} > Give… > ROAM > OK", f"{_GEAR} > Pay, receive or give money > ANY > FILL > OK"],
    "containers and stacks": [
        f"{_GEAR} > Add gear > ROWS > FILL > Take > Close > More for this item > Split…|Stack* > OK",
        f"{_GEAR} > Gear: * > Where > ANY",
    ],
    "companions": ["@characters > Characters > This character > Add a * > ROWS > OK > ROAM > ROAM"],
    "stash": [
        "@characters > New > Party stash > Characters: *tash* > Add gear > ROWS > Take|Add* > Close > ROAM > ROAM"
    ],
    "loot": [
        "@fight > Treasure > Add gear > ROWS > Take|Add* > Close > Done > Start the fight > Fights > End this fight > "
        "Also search* > Loot > Give to|Sell > ANY > Loot > Give to|Sell > ANY"
    ],
    "notes": ["@characters > Characters > Notes > On the sheet|GM only > WRITE > Format > ANY > PAUSE"],
    "search": ["[Ctrl+K] > What to find > PAUSE > [Down] > [Down] > [Return]"],
    "recap": ["@session > Recap > ROAM > Copy the recap|Save as > ANY"],
    "passing time": ["@session > Time > ROAM > Let it pass|+ * > PLAY"],
    "handouts": [
        "@session > Handouts > Write a text|Add a picture…|Add a handout > ANY > WRITE > [F5] > OK > ROAM"
    ],
}
