"""What it costs `cran check` to refuse a file past each stated limit: `python -m tests.benchmarks.limits`.

Words after it choose the files that have them in their names.
Not for Windows, which has no `wait4`. The exit status is 1 if a file is accepted, or its refusal is over budget.
"""

import json
import os
import subprocess
import sys
from base64 import b64decode, b64encode
from concurrent.futures import ProcessPoolExecutor
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.map_files import as_file, picture, universal_vtt
from tests.pictures import png

SAVED = Path(__file__).parents[1] / "saved_formats" / "1"
SECONDS, MEBIBYTES = 2, 1024


def changed(name, change):
    data = json.loads((SAVED / name).read_bytes())
    change(data)
    return json.dumps(data, separators=(",", ":")).encode()


def character(**changes):
    return changed("cran.cranchar", lambda data: data["character"].update(changes))


def whole(**changes):
    return changed("cran-whole.cranpack", lambda data: data.update(changes))


def encounter(**changes):
    return changed("cran-encounter.json", lambda data: data.update(changes))


def formula(text):
    return changed("cran.cranchar", lambda data: data["campaign"]["house"].update(move=text))


def dice(text):
    return changed("cran-encounter.json", lambda data: data["combatants"][0]["weapon"].update(damage=text))


def portrait(image):
    return changed("cran.cranchar", lambda data: data["portraits"][0].update(image=image))


def skills(count):
    return [{"kind": "skill", "id": f"s{n}", "name": f"Skill {n}"} for n in range(count)]


def log(**tables):
    empty = (
        "pieces",
        "texts",
        "templates",
        "arguments",
        "sentences",
        "people",
        "occasions",
        "manners",
        "lines",
    )
    return whole(log={name: [] for name in empty} | tables)


def nested(depth):
    return {"key": nested(depth - 1)} if depth else 0


def real_sized(kind):
    """A picture of the largest size that real maps are known to have."""
    return as_file(
        Image.new("L", (13_500, 16_200)), kind, compress_level=1, lossless=True, method=0, quality=0
    )


def with_last_pixels_changed(content):
    return content[:-30] + bytes([content[-30] ^ 1]) + content[-29:]


def vtt(**changes):
    return json.dumps(json.loads(universal_vtt()) | changes, separators=(",", ":")).encode()


def walls(count):
    return [{"start": [n % 1000, n // 1000], "end": [n % 1000 + 1, n // 1000]} for n in range(count)]


def maps(*wall_lists):
    return whole(maps=[{"id": f"m{n}", "name": "Map", "walls": one} for n, one in enumerate(wall_lists)])


def pictures(count, last_id=""):
    """A pack with that many pictures of 8 MB."""
    content = bytes(8 * 10**6)
    listed = [{"id": sha256(content).hexdigest(), "base64": b64encode(content).decode()}] * count
    return whole(pictures=[*listed[1:], listed[0] | ({"id": last_id} if last_id else {})])


MAP_FILES = {
    "Map: a file of 161 MiB": lambda: picture() + bytes(161 * 2**20),
    "Map: a picture of 121 MB": lambda: picture() + bytes(121 * 10**6),
    "Map: 900 megapixels": lambda: b64decode(png(30_000)),
    "Map: 400 megapixels that are not there": lambda: b64decode(png(20_000)),
    "Map: a real-sized PNG, changed": lambda: with_last_pixels_changed(real_sized("PNG")),
    "Map: a real-sized JPEG, cut": lambda: real_sized("JPEG")[:-1000],
    "Map: a real-sized WebP, cut": lambda: real_sized("WEBP")[:-10],
    "Map: 9 million empty chunks": lambda: picture()[:33] + b"\0\0\0\0noTe\0\0\0\0" * 9_000_000,
    "Map: 110 MB of a picture, cut": lambda: universal_vtt(picture("JPEG")[:-2] + bytes(110 * 10**6)),
    "Map: 150 MB of escaped base 64": lambda: universal_vtt(b"\xff" * 56_000_000).replace(b"/", b"\\/"),
    "Map: 50,001 walls": lambda: universal_vtt(walls=50_000),
    "Map: 3 million points": lambda: vtt(line_of_sight=[[{"x": 1, "y": 1}] * 3_000_000]),
    "Map: 199,000 points, the last bad": lambda: vtt(line_of_sight=[[{"x": 1, "y": 1}] * 199_000 + [{}]]),
    "Map: a million faulty doors": lambda: vtt(portals=[0] * 10**6),
    "Map: 10,001 squares": lambda: vtt(resolution={"map_size": {"x": 10_001, "y": 1}}),
    "Map: 300,000 walls in a pack": lambda: maps(*[walls(50_000)] * 6),
    "Map: 200,000 in a pack, the last bad": lambda: maps(*[walls(50_000)] * 3, [*walls(49_999), {}]),
    "Map: a million keys in a wall": lambda: maps([{f"k{n}": 0 for n in range(10**6)}]),
    "Map: 256 MB of pictures in a pack": lambda: pictures(32),
    "Map: 248 MB of them, the last bad": lambda: pictures(31, last_id="x"),
    "Positions: 400,000 walls": lambda: encounter(
        ground={"walls": [{"from": [0, 0], "to": [1, 1]}] * 400_000}
    ),
    "Positions: a million keys in a wall": lambda: encounter(
        ground={"walls": [{f"k{n}": 0 for n in range(10**6)}]}
    ),
    "Positions: a million keys in the ground": lambda: encounter(ground={f"k{n}": 0 for n in range(10**6)}),
    "Positions: a move of a million legs": lambda: encounter(
        turns=[{"actor": "A", "move": [[0, 0]] * 10**6}]
    ),
}
FILES = MAP_FILES | {
    "65 MiB": lambda: b" " * 65 * 2**20,
    "20 million values": lambda: b"[" + b"[]," * 20_000_000 + b"0]",
    "Nested a million deep": lambda: b"[" * 10**6 + b"]" * 10**6,
    "A number of a million digits": lambda: b'{"format":"cran-pack","version":' + b"9" * 10**6 + b"}",
    "A million keys": lambda: whole(**{f"k{n}": 0 for n in range(10**6)}),
    "3,900,000 keys": lambda: whole(**{f"k{n}": 0 for n in range(3_900_000)}),
    "3,900,000 objects": lambda: whole(log=[nested(50)] * 78_000),
    "1,450,000 objects in a line of log": lambda: whole(log=[[nested(50)] * 29_000]),
    "20,001 entries": lambda: whole(entries=skills(20_001)),
    "900,000 entries": lambda: whole(entries=skills(900_000)),
    "1,900,000 lines of log": lambda: whole(log=[0] * 1_900_000),
    "A million items on a sheet": lambda: character(items=[{"id": "x"}] * 10**6),
    "60 MB of notes": lambda: character(notes="x" * 60_000_000),
    "A name of 60 MB": lambda: character(name="x" * 60_000_000),
    "A portrait of 45 MB": lambda: portrait(b64encode(bytes(45_000_000)).decode()),
    "A portrait of a million pixels each way": lambda: portrait(png(10**6)),
    "A thousand million dice": lambda: dice("1000000000d1000000000"),
    "Dice of 60 MB": lambda: dice("1d6+" * 15_000_000),
    "A tower of powers": lambda: formula("9**9**9**9"),
    "A formula of 60 MB": lambda: formula("(" * 60_000_000),
    "A million combatants": lambda: encounter(combatants=[{"name": "A"}] * 10**6),
    "A million turns": lambda: encounter(turns=[{"actor": 1}] * 10**6),
    "A million rolls in a turn": lambda: encounter(turns=[{"actor": "A", "rolls": ["x"] * 10**6}]),
    "A million faulty options": lambda: encounter(options={f"k{n}": 0 for n in range(10**6)}),
    "A million keys in a combatant": lambda: encounter(combatants=[{f"k{n}": 0 for n in range(10**6)}]),
    "A million names in a line of log": lambda: whole(log=[{"evening": 1, "line": {"about": [0] * 10**6}}]),
    "A packed log of 7,900,000 pieces": lambda: log(pieces=["ab"] * 7_900_000),
    "A packed line of 7,900,000 places": lambda: log(lines=[[9] * 7_900_000]),
    "A packed log that unpacks to 100 GB": lambda: log(
        pieces=["x" * 10**6], texts=[[0]], people=[[]], occasions=[[1, "", "", 0]], lines=[[0] * 6] * 33_000
    ),
    "Portraits of 17,000 megapixels": lambda: whole(
        characters=[], fights=[], portraits=[{"id": f"p{n}", "image": png(4096)} for n in range(1000)]
    ),
    "A million days of rest": lambda: encounter(rest_days=10**6),
}


def write(name, path):
    path.write_bytes(FILES[name]())


def check(path):
    words = [sys.executable, "-m", "cran_desktop.cli", "check", path]
    with subprocess.Popen(words, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        message = process.stderr.read().decode()
        _, _, usage = os.wait4(process.pid, 0)
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return (
        usage.ru_utime + usage.ru_stime,
        peak,
        message.strip().rpartition("\n")[2],
    )  # A decoder may speak first.


def main():
    failed = False
    wanted = [name for name in FILES if all(word in name for word in sys.argv[1:])]
    # Another process makes the files, since a child's peak memory starts from its parent's.
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1) as maker:
        for name in wanted:
            maker.submit(write, name, path := Path(folder, "file")).result()
            seconds, peak, message = check(path)
            failed |= seconds > SECONDS or peak > MEBIBYTES or not message.startswith("cran: file: ")
            print(f"{name:40} {seconds:5.2f} s of CPU {peak:5.0f} MiB  {message[12:140] or 'ACCEPTED'}")
    return failed


if __name__ == "__main__":
    sys.exit(main())
