"""Holds the importers to real files: ../shared/formats, read by the program in $LONGODDS."""

import csv
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

FORMATS = Path("../shared/formats").resolve()
ADVERSARIES = 915
WHOLLY_MODELLED = 0.55
FIGHTS = 200
BATCH = 50

PARTY = """
[[party]]
name = "Sparring partner"
agility = 3
soak = 4
wounds = 14
strain = 12
skills = { "Ranged (Heavy)" = 2, Gunnery = 2 }
weapons = ["Blaster rifle"]
"""

Record = dict[str, Any]


def longodds(*args: str | Path) -> subprocess.CompletedProcess[str]:
    command = [os.environ["LONGODDS"], *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def output(*args: str | Path) -> str:
    done = longodds(*args)
    if done.returncode != 0:
        sys.exit(f"longodds {args[0]} exited with {done.returncode}:\n{done.stderr[-2000:]}")
    return done.stdout


def fold(name: str) -> str:
    return re.sub(r"\W", "", name.lower())


def expected_weapon(weapon: Record) -> Record:
    wanted = {"crit": None, **weapon}
    wanted.update(name=fold(weapon["name"]), range=weapon["range"].lower())
    if "qualities" in weapon:
        wanted["qualities"] = {fold(name): n for name, n in weapon["qualities"].items()}
    return wanted


def imported_weapon(weapon: Record, brawn: int) -> Record:
    damage = weapon["damage"]
    ratings = (re.fullmatch(r"(.*?)(?: (\d+))?", text) for text in weapon["qualities"])
    return {
        **weapon,
        "name": fold(weapon["name"]),
        "damage": brawn + int(damage) if isinstance(damage, str) else damage,
        "qualities": {fold(found[1]): int(found[2] or 1) for found in ratings if found},
    }


def as_printed(profile: Record) -> Record:
    """The profile in the terms of expected.json, which gives defence as its source prints it."""
    printed = dict(profile)
    for note in profile["notes"]:
        if found := re.match(r"corrected: (melee|ranged) defence (\d+) is now (\d+)", note):
            printed[f"{found[1]}_defense"] += int(found[2]) - int(found[3])
    if profile["kind"] == "vehicle":
        keys = ["silhouette", "speed", "handling", "armor", "system_strain"]
        printed["vehicle"] = {"hull_trauma": profile["hull"], **{k: profile[k] for k in keys}}
    return printed


def differences(entry: Record) -> list[str]:
    tables = [FORMATS / "oggdude/data/Weapons.xml"] if entry["file"].startswith("oggdude") else []
    by_name = ["--name", entry["name"]] if "name" in entry else []
    [profile] = json.loads(output("import", FORMATS / entry["file"], *tables, *by_name, "--json"))
    got = as_printed(profile)
    pairs = [(key, value, got.get(key)) for key, value in entry.items() if key != "file"]
    if "weapons" in entry:
        pairs = [pair for pair in pairs if pair[0] != "weapons"]
        pairs.append(("weapons", len(entry["weapons"]), len(got["weapons"])))
        for wanted, weapon in zip(entry["weapons"], got["weapons"], strict=False):
            read = imported_weapon(weapon, got.get("brawn", 0))
            for key, value in expected_weapon(wanted).items():
                pairs.append((f"{wanted['name']}: {key}", value, read.get(key)))

    def ordered(value: object) -> object:
        return sorted(value) if isinstance(value, list) else value

    return [f"{key} is {b}, not {a}" for key, a, b in pairs if ordered(a) != ordered(b)]


def check_expected() -> bool:
    entries = json.loads((FORMATS / "expected.json").read_text())
    wrong = [(entry, found) for entry in entries if (found := differences(entry))]
    for entry, found in wrong:
        print(f"{entry['file']}, {entry.get('name')}: {'; '.join(found)}")
    print(f"expected.json: {len(entries) - len(wrong)} of {len(entries)} entries match")
    return bool(entries) and not wrong


def scenarios(toml: str) -> list[str]:
    """A scenario for each entry that `import` printed."""
    made = []
    for entry in re.split(r"(?m)^(?=\[\[(?:adversaries|vehicles)\]\]$)", toml)[1:]:
        head = 'range = "short"\n' + PARTY
        if entry.startswith("[[vehicles]]"):
            name = entry.splitlines()[1].removeprefix("name = ")
            head = f'scale = "planetary"\n{head}aboard = "Sparring ship"\n'
            head += '[[vehicles]]\nname = "Sparring ship"\nfrom = "X-wing"\n'
            head += '[[adversaries]]\nname = "Sparring pilot"\nkind = "rival"\n'
            head += f"soak = 2\nwounds = 10\naboard = {name}\n"
        made.append(head + entry)
    return made


def fight(folder: Path) -> tuple[int, int]:
    """How many profiles `folder` holds, and with how many of them attacks were made."""
    texts = scenarios(output("import", folder, "--side", "adversaries"))
    fought = 0
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, f"{number}.toml") for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text)
        out = Path(scratch, "out")
        for start in range(0, len(files), BATCH):
            output("run", *files[start : start + BATCH], "--fights", str(FIGHTS), "--out", out)
            with (out / "summary.csv").open(encoding="utf-8-sig") as summary:
                fought += sum(float(row["mean_attacks"]) > 0 for row in csv.DictReader(summary))
    return len(texts), fought


def check_fights() -> bool:
    sound = True
    for folder in sorted(path for path in FORMATS.iterdir() if path.is_dir()):
        profiles, fought = fight(folder)
        print(f"{folder.name}: {fought} of {profiles} profiles fight")
        sound &= 0 < profiles == fought
    return sound


def check_adversaries() -> bool:
    profiles = json.loads(output("import", FORMATS / "sw-adversaries/adversaries", "--json"))
    whole = sum(not profile["unmodelled"] for profile in profiles)
    print(f"sw-adversaries: {len(profiles)} of {ADVERSARIES} import with no weapon table")
    print(f"sw-adversaries: {whole} ({whole / ADVERSARIES:.1%}) have nothing unmodelled")
    return len(profiles) == ADVERSARIES and whole >= WHOLLY_MODELLED * ADVERSARIES


if __name__ == "__main__":
    results = [check() for check in (check_expected, check_adversaries, check_fights)]
    sys.exit(0 if all(results) else 1)
