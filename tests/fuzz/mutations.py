"""Ways to spoil text, bytes and JSON."""

import json
from copy import deepcopy

ODD_VALUES = [
    *(None, True, 0, -1, 1, 2, 80, 100, 999, 1000, -1000, 10**6, 10**9, 2**63, -(10**40), 0.001, 1.5, 1e308),
    *(
        "",
        " ",
        "x",
        "0",
        "\0",
        "<b>&",
        "李明",
        "x" * 201,
        "x" * 300_000,
        "100d20",
        "d1-100000",
        "1/0",
        "../x",
    ),
    *([], {}, [[]], [None], [""], {"": 0}, {"x": {}}, ["x"] * 5000),
]
DICE_WORDS = [*"0123456789dD+-% ", "d6", "d%", "100", "2000", "99999", "−", "–", "²", "٣", "İ", "\n", "x"]
FORMULA_WORDS = [
    *"0123456789()+-*/^%<>, .",
    *("x", "x", "x", "9", "99", "100", "1e308", "1e999", "1e-320", "**", "==", " if ", " else ", "×", "1j"),
    *(
        "max(",
        "min(",
        "floor(",
        "ceil(",
        "round(",
        "sqrt(",
        "log2(",
        "abs(",
        "max",
        "x=",
        "'a'",
        "[",
        "\0",
        "\n",
    ),
]


def phrase(random, words):
    return "".join(random.choices(words, k=random.choice([1, 2, 3, 3, 4, 5, 6, 8, 12, 40, 290])))


def spoiled_bytes(random, content):
    content = bytearray(content)
    for _ in range(random.randint(1, 4)):
        at, length = random.randrange(len(content) + 1), random.choice([1, 1, 2, 8, 200, len(content)])
        part = content[at : at + length]
        content[at : at + length] = random.choice(
            [b"", part * 2, random.randbytes(1), b'"', b",", b"\n", b"9e9"]
        )
    return bytes(content)


def _slots(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from _slots(data[key])


def _part(data, names):
    """The slots under any key with one of the names, and in any entry of such a kind."""
    for holder, key in _slots(data):
        value = holder[key]
        if key in names and value:
            yield holder, key
            yield from _slots(value)
        elif isinstance(value, dict) and value.get("kind") in names:
            yield from _slots(value)


def has_part(data, names):
    return any(isinstance(holder[key], dict | list) and holder[key] for holder, key in _part(data, names))


def spoiled_json(random, content, part=()):
    """Still JSON, and often still nearly right, so that it gets past the first checks. It can keep to one `part`."""
    data = json.loads(content)
    everywhere = list(_slots(data))
    # Entries are most of a file; each top-level key gets an equal share.
    sections = [[(data, key), *_slots(data[key])] for key in data]
    sections = [one for one in sections if len(one) > 1] + [everywhere]
    if part:
        sections = [list(_part(data, part))]
    for _ in range(random.choice([1, 1, 2, 4])):
        holder, key = random.choice(random.choice(sections))
        try:
            _spoil(random, holder, key, everywhere)
        except (KeyError, IndexError):  # An earlier change took it away.
            continue
    return json.dumps(data).encode()


def _spoil(random, holder, key, everywhere):
    way = random.randrange(6)
    if way == 0:
        del holder[key]
    elif way == 1 and isinstance(holder, list):
        holder.append(deepcopy(holder[key]))
    elif way in (1, 2, 3):
        # What the same key holds elsewhere is the most likely to be accepted.
        namesakes = [(held, at) for held, at in everywhere if at == key] if way == 3 else everywhere
        alike = [
            held[at] for held, at in random.choices(namesakes, k=40) if type(held[at]) is type(holder[key])
        ]
        holder[key] = deepcopy(random.choice(alike))
    else:
        alike = [one for one in ODD_VALUES if type(one) is type(holder[key])]
        holder[key] = deepcopy(random.choice(alike if way == 4 else ODD_VALUES))
