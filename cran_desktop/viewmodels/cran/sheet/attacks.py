"""AT, DEF and damage for each style and weapon."""

from dataclasses import replace

from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.cran.character import arms
from cran_desktop.rules.cran.character.attack_lines import AttackLine, attack_lines, in_use, unequipped
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat.effect_hooks import EFFECT_HOOKS
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.model.area import range_words
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.states import Listing
from cran_desktop.viewmodels.shared.rows import Row


def _sums(line: AttackLine, effects: str) -> dict[int, str]:
    """How AT, DEF and damage add up, by column."""
    untaught = bool(line.way.item) and not line.way.is_missile and not line.training.covers(line.way)
    parry = " (a parry with it is at level 0)" if untaught else ""
    added = "".join(f", {term.label} {signed(term.value)}" for term in line.blow.bonus.terms[1:])
    traits = "".join(f"; {one}" for one in (*line.way.weapon.traits, effects) if one)
    return {
        2: f"AT: {line.attack}",
        3: f"DEF: {line.defence}{parry}",
        4: f"Damage: {line.blow.dice}{added}; at most {line.blow.highest}{traits}",
    }


class Attacks(SheetPart[Character]):
    """The Attacks page."""

    def state(self) -> Listing[str]:
        """Each weapon with each style for it, then the styles whose weapons are not carried. Each has its sums."""
        current = in_use(self.campaign, self.sheet)
        rows = []
        for line in attack_lines(self.campaign, self.sheet):
            if line == current:
                rows.append(replace(self._row(line, " (in use)"), strong=True))
            else:
                rows.append(self._row(line))
        for line in unequipped(self.campaign, self.sheet):
            rows.append(replace(self._row(line, " (not carried)"), muted=True))
        return Listing.of((row, " · ".join(row.tips.values())) for row in rows)

    def _row(self, line: AttackLine, remark: str = "") -> Row:
        way = line.way
        training = line.training
        if way.item and way.item.shattered:
            remark = " (shattered)"
        elif arms.is_lost(self.campaign, self.sheet, way.weapon):
            remark = " (lost)"
        cells = (
            way.name + remark,
            f"{training.name} {training.level}" if training.covers(way) else "none: level 0",
            plain(line.attack.value),
            plain(line.defence.value),
            line.blow.short,
            self._range(way),
        )
        effects = words_for(EFFECT_HOOKS, self.campaign).on_hit(
            way.weapon.effects, way.weapon.effects_need_wound
        )
        return Row(f"{way.key} {training.name}", cells, _sums(line, effects), {1: "muted"})

    def _range(self, way: arms.Wielded) -> str:
        if not way.is_missile:
            return ""
        metres = range_words(way.weapon.max_range, way.weapon.area)
        if not way.weapon.ammunition:
            return metres
        stock = arms.ammunition_for(self.sheet, way.weapon)
        return f"{metres}, {stock.quantity if stock else 0} shots"
