"""The choices of the What if tab: whom to change, and what about them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cran_desktop.rules.analysis import recasting, what_if
from cran_desktop.rules.analysis.recasting import Group
from cran_desktop.rules.analysis.simulator import SimulationSetup
from cran_desktop.rules.analysis.what_if import Experiment
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.shared.selection import Selection

# Subjects that are no group, and the variable that is not on a sheet. Each is both a key and a label.
RULES = "The rules"
OTHER_FOES = "Other foes instead"
APPROACH = "The approach"
NUMBER = "How many"


def groups_of(setup: SimulationSetup) -> dict[str, Group]:
    """The fight's groups, by the id of each one's first member. Enemies come first, as what a GM can change."""
    found = sorted(recasting.groups(setup.scene), key=lambda one: one.side == setup.own_side)
    return {one.members[0]: one for one in found}


class _Offer(NamedTuple):
    label: str
    make: Callable[[], Experiment]


class WhatIfChoices:
    """The subjects and variables on offer for one fight, and the chosen one of each."""

    def __init__(self) -> None:
        self.subject = Selection()
        self.variable = Selection()
        self._foes: dict[str, Sheet] = {}
        self._offers: dict[str, _Offer] = {}
        self._offers_are_for: object = None

    def settle(self, setup: SimulationSetup, foes: list[Sheet], subject: str, variable: str) -> None:
        """Lists what can be changed in a fight. The first on offer stands in for a choice that is not."""
        self._foes = {foe.id: foe for foe in foes if not (foe.is_object or foe.retired)}
        hooks = setup.scene.system.simulation
        subjects = {
            key: group.label
            for key, group in groups_of(setup).items()
            if hooks.variables or setup.scene.sheets[key].role == "copy"
        }
        if setup.scene.on_ground:
            subjects[APPROACH] = APPROACH
        if hooks.fight_rules:
            subjects[RULES] = RULES
        if self._foes:
            subjects[OTHER_FOES] = OTHER_FOES
        self.subject = Selection.of(subjects.items(), subject)

        # A sheet's variables go through every weapon of the campaign, so they are kept.
        basis = (setup, self.subject.chosen, self._foes if self.subject.chosen == OTHER_FOES else None)
        if basis != self._offers_are_for:
            self._offers_are_for = basis
            self._offers = self._offers_for(setup, self.subject.chosen)
        self.variable = Selection.of(((key, one.label) for key, one in self._offers.items()), variable)

    @property
    def inputs(self) -> object:
        """All that the chosen experiment depends on, besides the fight."""
        return (self.subject.chosen, self.variable.chosen, self._foes.get(self.variable.chosen))

    def experiment(self) -> Experiment | None:
        offer = self._offers.get(self.variable.chosen)
        return offer.make() if offer else None

    def _offers_for(self, setup: SimulationSetup, subject: str) -> dict[str, _Offer]:
        scene = setup.scene
        hooks = scene.system.simulation
        offers = {}
        if subject == RULES:
            for key in hooks.fight_rules:
                offers[key] = _Offer(
                    scene.campaign.settings[key].label, partial(what_if.house_rule, scene, key)
                )
        elif subject == APPROACH:
            offers[APPROACH] = _Offer(
                "Nearer or further off", partial(what_if.other_approaches, scene, setup.own_side)
            )
        elif subject == OTHER_FOES:
            for foe in self._foes.values():
                offers[foe.id] = _Offer(
                    foe.name, partial(what_if.how_many_instead, scene, setup.own_side, foe)
                )
        elif subject:
            group = groups_of(setup)[subject]
            sheet = scene.sheets[subject]
            if sheet.role == "copy":
                friendly = group.side == setup.own_side
                offers[NUMBER] = _Offer(NUMBER, partial(what_if.how_many, scene, group, friendly))
            for variable in hooks.variables(scene.campaign, sheet) if hooks.variables else ():
                if len(variable.values) > 1:
                    offers[variable.label] = _Offer(
                        variable.label, partial(what_if.vary, scene, group, variable)
                    )
        return offers
