"""The bodies that every campaign has: seven shapes, and the swarm."""

from cran_desktop.rules.cran.body import HUMAN, Body, BodyLocation, BodyShape

_SIDES = ("right", "left")
_TRUNK = BodyLocation(name="body", part="body")
_HEAD = BodyLocation(name="head", part="head")
_TAIL = BodyLocation(name="tail", part="tail", share=20, aim=-5)
_EYES = tuple(BodyLocation(name=f"{side} eye", part="eye", use="seeing") for side in _SIDES)
_WINGS = tuple(
    BodyLocation(name=f"{side} wing", part="wing", use="flying", share=40, aim=-3) for side in _SIDES
)
_SPIDER_LEGS = tuple(
    BodyLocation(name=f"{side} leg {number}", part="leg", use="walking", share=20, aim=-5)
    for side in _SIDES
    for number in (1, 2, 3, 4)
)


def _legs(*pairs: str) -> tuple[BodyLocation, ...]:
    return tuple(
        BodyLocation(name=f"{side} {pair}", part="leg", use="walking") for pair in pairs for side in _SIDES
    )


def _body(figure: BodyShape, description: str, *locations: BodyLocation) -> Body:
    return Body(
        id=figure.replace(" ", "-"),
        name=figure.capitalize(),
        description=description,
        figure=figure,
        locations=(_TRUNK, *locations),
    )


_FOUR_LEGS = (_HEAD, *_legs("foreleg", "hind leg"), _TAIL)

# By the name of each one's drawing, which is also what an encounter file calls it.
BODIES: dict[str, Body] = {
    body.figure: body
    for body in (
        HUMAN,
        _body("four legs", "A wolf, a boar, a bear.", *_FOUR_LEGS, *_EYES),
        _body("winged", "A dragon or a griffin: four legs and two wings.", *_FOUR_LEGS, *_WINGS, *_EYES),
        _body("bird", "An eagle, a bat, a wyvern.", _HEAD, *_WINGS, *_legs("leg"), *_EYES),
        _body("eight legs", "A spider, a scorpion, a crab.", _HEAD, *_SPIDER_LEGS),
        _body("serpent", "A snake, an eel, a great worm.", _HEAD, *_EYES),
        _body("formless", "An ooze or a ghost: there is nothing to aim at."),
    )
}
SWARM = Body(
    id="swarm",
    name="Swarm",
    description="Rats, wasps or bats by the hundred. Only what has an area does them much harm.",
    figure="swarm",
    most_damage=1,
)
