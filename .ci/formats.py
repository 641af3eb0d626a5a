"""Holds the importers to real files in ../shared, read by the program in $LONGODDS."""

import csv
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

FORMATS = Path("../shared/formats").resolve()
MORE_FORMATS = Path("../shared/data/more-formats").resolve()
FULL_DATA_SET = Path("../shared/data/oggdude").resolve()
CASES = Path("src/import/tests/cases").resolve()
ADVERSARIES = 915
NEMESES = 301
# The least shares, of all and of the nemeses, that have nothing unmodelled.
WHOLLY_MODELLED = (0.88, 0.80)
SPECIES_NOT_WHOLE = 0.15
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

# What the small characters in CASES have when they are read with OggDude's own tables: a list of
# weapons, each as skill, damage, crit and qualities.
WITH_REAL_TABLES: dict[str, Record] = {
    "ogg-sling": {"weapons": [("Ranged (Heavy)", 10, 3, {"Auto-fire", "Cumbersome 2"})]},
    "ogg-cortosis": {"talents": ["Cortosis Armor"]},
    "ogg-shoto-hilt": {"damage": [5, 7, 5]},
    "ogg-launcher": {
        "weapons": [("Ranged (Heavy)", 9, 3, {"Stun Setting", "Cumbersome 2"})],
        "unmodelled": ["Under-Barrel Grenade Launcher"],
    },
    "ogg-built-in": {"damage": [8, 9]},
    "ogg-bayonet": {
        "weapons": [
            ("Ranged (Heavy)", 9, 3, {"Stun Setting"}),
            ("Melee", "+1", 2, {"Inaccurate 1", "Pierce 2", "Vicious 1"}),
        ],
        "unmodelled": [],
    },
    "ogg-bo-rifle": {"damage": [8, "+3"], "crit": [4, 4]},
}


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
    qualities = {fold(found[1]): int(found[2] or 1) for found in ratings if found}
    # Our name for a rule that the sources give in prose, which expected.json leaves out.
    qualities.pop("noreload", None)
    return {
        **weapon,
        "name": fold(weapon["name"]),
        "damage": brawn + int(damage) if isinstance(damage, str) else damage,
        "qualities": qualities,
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
    folders = [path for top in (FORMATS, MORE_FORMATS) for path in sorted(top.iterdir())]
    for folder in filter(Path.is_dir, folders):
        profiles, fought = fight(folder)
        print(f"{folder.parent.name}/{folder.name}: {fought} of {profiles} profiles fight")
        sound &= 0 < profiles == fought
    return sound


def check_adversaries() -> bool:
    profiles = json.loads(output("import", FORMATS / "sw-adversaries/adversaries", "--json"))
    print(f"sw-adversaries: {len(profiles)} of {ADVERSARIES} import with no weapon table")
    nemeses = [profile for profile in profiles if profile["kind"] == "nemesis"]
    groups = [("adversaries", profiles, ADVERSARIES), ("nemeses", nemeses, NEMESES)]
    sound = True
    for (name, group, total), least in zip(groups, WHOLLY_MODELLED, strict=True):
        whole = sum(not profile["unmodelled"] for profile in group)
        share = f"{whole} of {total} {name} ({whole / total:.1%})"
        print(f"sw-adversaries: {share} have nothing unmodelled")
        sound &= len(group) == total and whole >= least * total
    return sound


def check_species() -> bool:
    """Each species of the data set, on a sheet of its own."""
    files = sorted((FULL_DATA_SET / "Species").glob("*.xml"))
    keys = [ElementTree.parse(file).findtext("Key") for file in files]
    figures = (CASES / "ogg-sling.xml").read_text().partition("<Weapons>")[0]
    figures = re.sub(r"(?s)<Species>.*</Species>", "", figures)
    sheets = (
        f"{figures}<Species><SpeciesKey>{key}</SpeciesKey></Species></Character>" for key in keys
    )
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "people.xml")
        file.write_text(f"<Characters>{''.join(sheets)}</Characters>")
        profiles = json.loads(output("import", file, "--json"))
    short = [
        str(key)
        for key, profile in zip(keys, profiles, strict=True)
        if profile["unmodelled"] or any("what its species" in note for note in profile["notes"])
    ]
    print(f"species: {len(keys) - len(short)} of {len(keys)} are whole; not {', '.join(short)}")
    return len(short) <= SPECIES_NOT_WHOLE * len(keys)


def check_cases() -> bool:
    wrong = []
    for name, wanted in WITH_REAL_TABLES.items():
        files = [CASES / f"{name}.xml", FORMATS / "oggdude/data"]
        [got] = json.loads(output("import", *files, "--json"))
        weapons = got["weapons"]
        got["weapons"] = [(w["skill"], w["damage"], w["crit"], {*w["qualities"]}) for w in weapons]
        got.update({key: [weapon[key] for weapon in weapons] for key in ("damage", "crit")})
        wrong += [f"{name}: {key} is {got[key]}" for key in wanted if got[key] != wanted[key]]
    print(*wrong, f"cases with the real tables: {len(wrong)} wrong values", sep="\n")
    return not wrong


def unread(profiles: list[Record]) -> list[str]:
    """The notes on fields that no reader took and no list calls harmless."""
    notes = ((profile["name"], note) for profile in profiles for note in profile["notes"])
    return [f"{name}: {note}" for name, note in notes if note.endswith(" is not read")]


def check_fields() -> bool:
    left = unread(json.loads(output("import", FORMATS, MORE_FORMATS, "--json")))
    print(*left, f"real records: {len(left)} fields are not known", sep="\n")
    return not left


def owned(element: str, key: str, more: str = "") -> str:
    return f"<{element}><ItemKey>{key}</ItemKey><Equipped>true</Equipped>{more}</{element}>"


def with_every_mod(attachment: ElementTree.Element) -> str:
    offered = attachment.findall("AddedMods/Mod")
    mods = "".join(ElementTree.tostring(mod, encoding="unicode") for mod in offered)
    return (
        f"<PurchasedAttachments><CharItemAttachment><AttachKey>{attachment.findtext('Key')}"
        f"</AttachKey><PurchasedMods>{mods}</PurchasedMods></CharItemAttachment>"
        "</PurchasedAttachments>"
    )


def check_data_set() -> bool:
    """Each weapon, suit, piece of gear and attachment in the tables, on a sheet of its own."""
    data, ship = FORMATS / "oggdude/data", FORMATS / "oggdude/vehicles/yt-1300-light-freighter.xml"
    hosts = {
        "Weapon": ("Weapons", "CharWeapon", "BLASTRIF", data / "Weapons.xml"),
        "Armor": ("Armor", "CharArmor", "LAM", data / "Armor.xml"),
        "Gear": ("Gear", "CharGear", "COMLINKH", FULL_DATA_SET / "Gear.xml"),
    }
    lists, vehicles = [], []
    for name, element, _, table in hosts.values():
        keys = (entry.findtext("Key", "") for entry in ElementTree.parse(table).getroot())
        lists += [f"<{name}>{owned(element, key)}</{name}>" for key in keys]
    for attachment in ElementTree.parse(FULL_DATA_SET / "ItemAttachments.xml").getroot():
        sort, mods = attachment.findtext("Type", ""), with_every_mod(attachment)
        if sort == "Vehicle":
            vehicles.append(owned("CharVehicle", "YT1300", mods))
        else:
            name, element, key, _ = hosts.get(sort, hosts["Weapon"])
            lists.append(f"<{name}>{owned(element, key, mods)}</{name}>")
    figures = (CASES / "ogg-sling.xml").read_text().partition("<Weapons>")[0]
    sheets = "".join(f"{figures}{items}</Character>" for items in lists)
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, "people.xml"), Path(scratch, "vehicles.xml")]
        files[0].write_text(f"<Characters>{sheets}</Characters>")
        files[1].write_text(f"<CharVehicles>{''.join(vehicles)}</CharVehicles>")
        tables = [*sorted(FULL_DATA_SET.glob("[GIT]*.xml")), data]
        profiles = json.loads(output("import", *files, *tables, ship, "--json"))[:-1]
    left, wanted = unread(profiles), len(lists) + len(vehicles)
    whole = sum(not profile["unmodelled"] for profile in profiles)
    print(*left, f"data set: {len(profiles)} of {wanted} items import,", sep="\n", end=" ")
    print(f"{whole} with nothing unmodelled; {len(left)} fields are not known")
    return len(profiles) == wanted and not left


if __name__ == "__main__":
    checks = [check_expected, check_cases, check_fields, check_data_set, check_adversaries]
    results = [check() for check in (*checks, check_species, check_fights)]
    sys.exit(0 if all(results) else 1)
