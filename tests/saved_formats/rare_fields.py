"""Records for the samples, which use the stored fields that no starter and no short evening does."""

from dataclasses import replace

from cran_desktop.rules.combat.fight import FOES, PARTY, Combatant, Distance, Fight, Pending, Position
from cran_desktop.rules.core.engine import GivenAnswer
from cran_desktop.rules.core.messages import Amount, Aside, Named, Person, message
from cran_desktop.rules.cran import body as cran_body
from cran_desktop.rules.d100.character.sheet import CareerTerm, Practice
from cran_desktop.rules.ground.maps import Zone
from cran_desktop.rules.ground.state import FightZone, FogMark, Ground
from cran_desktop.rules.interface.turn import Command, Harm, Stance
from cran_desktop.rules.model.effects import Condition, DamageEffect, ResistanceRoll
from cran_desktop.rules.model.impact import Begun, Blow, Hurts, Impact, OnHit, Revision
from cran_desktop.rules.model.items import Looted
from cran_desktop.rules.model.log import LogLine
from cran_desktop.rules.model.sheet import HistoryLine
from cran_desktop.rules.model.wishes import Wish

FIGHTERS = ("rider", "carrier", "lurker")
_TRIANGLE = ((0, 0), (4, 0), (4, 3))
_SPARKS = (DamageEffect(dice="1", damage_type="fire", ignores_armour=True),)
_ROLL = ResistanceRoll(stat="HT", modifier=-1)
_GRIP = Condition(
    name="In the coils",
    turns=2,
    minutes=1,
    held_by="rider",
    holding="carrier",
    each_turn=_SPARKS,
    cannot_act=True,
    cannot_defend=True,
    cannot_move=True,
    ends_on_harm=True,
)


def _first(campaign, kind):
    return next(one for one in campaign.entries.values() if one.kind == kind)


def rare_entries(campaign):
    """Copies of entries, with the fields that the starter leaves alone."""

    def copy(kind, **changes):
        return replace(_first(campaign, kind), id=f"rare-{kind}", name=f"A rare {kind}", **changes)

    condition = _first(campaign, "condition").id
    shared = [
        copy("gear", not_for_sale=True, retired=True, secret=True, holds=5),
        copy("condition", duration=2, duration_unit="hours", brings=(condition,), is_hold=True),
    ]
    if campaign.info.system == "cran":
        spell = _first(campaign, "spell")
        belly = cran_body.BodyLocation(name="body", part="body", dr=-1)
        return [
            *shared,
            copy("body", locations=(belly,), most_damage=5),
            copy("situation", at_against=-1),
            copy("spell", nature="physical", improvised=True),
            copy("template", spell_book=(spell.id,)),
        ]
    skill = "punch"
    return [
        *shared,
        copy("culture", language_skill=skill, language_points=7),
        copy("manoeuvre", defence=10, skill=skill),
        copy("situation", shots_by=-10),
        copy("template", language="Basque"),
        copy("weapon", ammunition=_first(campaign, "gear").id),
    ]


def rare_sheet(campaign, hero):
    """A retired hero with a companion, a past and plans."""
    bag, other, *_ = hero.items
    skill = _first(campaign, "style" if campaign.info.system == "cran" else "skill").id
    line = HistoryLine(
        id="bought",
        kind="gear",
        text="Bought 2 torches.",
        points=1,
        unit="days",
        date="2026-03-01",
        message=message("gear.bought", "Bought {count} torches.", count=2),
        money=-2,
        thing="torch",
        count=2,
    )
    sheet = replace(
        hero,
        id="veteran",
        name="The veteran",
        role="foe",
        player="Ada",
        retired=True,
        companions=("carrier",),
        conditions=(_GRIP,),
        wishes=(Wish(skill=skill, speciality="Rivers", level=9),),
        history=(line,),
    )
    if campaign.info.system == "cran":
        injury = cran_body.Injury(location="left arm", damage=3, permanent=True)
        return replace(
            sheet,
            items=(bag, replace(other, inside=bag.id, shattered=True, turns_to_load=1, recharging=2)),
            prices={skill: 3},
            style=skill,
            main_hand="left hand",
            wounds=cran_body.Wounds(general=30, injuries=(injury,), fainted=True, dead=True),
        )
    return replace(
        sheet,
        items=(bag, replace(other, inside=bag.id, dropped=True, armour_lost=1, fired=2)),
        edits={"Agility": 2},
        culture_specialities={skill: "Rivers"},
        terms=(CareerTerm(career=hero.terms[0].career, specialities={skill: "Rivers"}),),
        years_since=1,
        days_since=40,
        practice=(
            Practice(skill=skill, speciality="Rivers", points=2, edit=1, hours={"work": 8}, used=True),
        ),
        damage=300,
        treated=2,
        dead=True,
        armour=2,
        armour_lost=1,
        structure=5,
    )


def rare_fight(campaign):
    """A paused fight of the FIGHTERS, in the middle of everything at once."""
    weapon = _first(campaign, "weapon").id
    command = Command(
        manoeuvre="attack",
        target="carrier",
        style="a style",
        weapon=weapon,
        location="head",
        spell="a spell",
        ready=weapon,
        use="a thing",
        then="choose",
        distance=3,
        situations=("prone",),
        modifier=1,
        defence_modifier=-1,
        more_targets=("rider",),
        path=((1, 1), (2, 1)),
        steered=True,
        face=90,
        boards=True,
        opens="a door",
        unticked=("cover",),
        point=(3, 3),
        auto_aimed=True,
    )
    stance = Stance(
        manoeuvre="attack",
        defences_used=1,
        stunned=True,
        aim=1,
        spell="a spell",
        casting_turns=1,
        situations=("prone",),
        attacks_left=(weapon,),
    )
    place = Position(at=(1, 2), facing=90)
    rider = Combatant(
        id="rider",
        side=PARTY,
        turn="begun",
        stance=stance,
        last_command=command,
        position=place,
        first_position=place,
        checks_morale=True,
        morale_due=("hurt",),
        morale_rolled=("losses",),
        manner="keeps away",
    )
    carrier = Combatant(
        id="carrier",
        side=FOES,
        hidden=True,
        auto_roll=True,
        auto_defend=True,
        position=place,
        out="awaited",
        arrives=4,
        aboard=("rider",),
        first_aboard=("rider",),
        moves_from=3,
        pace=6,
    )
    lurker = Combatant(id="lurker", side=FOES, position=Position(at=(900, 900)), unseen=True)
    embers = Zone(id="embers", name="Embers", corners=_TRIANGLE, resistance=_ROLL, secret=True)
    ground = Ground(
        on=True,
        map="mill",
        open_doors=("d",),
        arranged=True,
        explored=True,
        fog="by hand",
        fog_marks=(FogMark(kind="look", points=((1, 2),), open_doors=("d",)),),
        zones=(FightZone(zone=embers, source=weapon, maker="rider", ends_in_round=5),),
        last_blast=_TRIANGLE,
    )
    pending = Pending(
        who="rider",
        command=command,
        harm=Harm(amount=2, location="head", ignores_armour=True, damage_type="fire"),
        roll=_ROLL,
        others=("carrier",),
        opening=True,
        morale="hurt",
        plays_on=True,
        given=(GivenAnswer("attack", 9),),
    )
    return Fight(
        id="skirmish",
        name="Skirmish",
        notes="At the mill.",
        status="paused",
        round=2,
        acting="rider",
        combatants=(rider, carrier, lurker),
        distances=(Distance(between=("rider", "carrier"), metres=2),),
        pending=pending,
        looted=(Looted(id="money", taker="rider", amount=3),),
        ground=ground,
    )


def rare_line(corrects=0):
    """A line of the log that tells of a blow. It may correct the line of another number."""
    curse = Named("curse", "The curse", secret=True, stand_in="a chill")
    blow = Blow(
        kind="hit",
        before=Hurts(),
        after=Hurts(damage=(("head", 2),), marks=("fainted",)),
        amount=2,
        rolled=3,
        dice="1d6",
        location="head",
        damage_type="fire",
        stuns=True,
        rolls=(("Stay conscious", 14),),
        ended=(_GRIP,),
    )
    impact = Impact(
        "rider",
        (blow,),
        (Begun(curse, is_situation=True, renewed=True),),
        cause="curse",
        turns=1,
        on_hit=(OnHit(curse, (DamageEffect(dice="1d4"), _GRIP), needs_wound=True),),
    )
    sentence = message(
        "sample.blow",
        "{who} takes {damage} from {what} {remark}.",
        who=Person("rider", "The rider"),
        damage=Amount(2, "rider"),
        what=curse,
        remark=Aside("again", important=True),
    )
    return LogLine(
        (replace(sentence, public="{who} is hurt."),),
        (message("sample.sum", "2{terms}", terms=Aside("3 rolled − 1 DR")),),
        tone="harm",
        impact=impact,
        revision=Revision(struck=(corrects,), impacts=((corrects, impact),)) if corrects else None,
    )
