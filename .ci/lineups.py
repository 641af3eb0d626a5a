"""Holds `build` to its promise, from the catalogue and from the library named by the argument.

Each stock party gets three unlike lineups of each usual difficulty, and `run` agrees on other dice.
"""

import csv
import itertools
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

PARTIES = ("starting", "seasoned", "veteran")
TARGETS = ("Easy", "Average", "Hard", "Daunting")
LINEUPS = 3
OTHER_DICE = ("--seed", "77", "--fights", "10000")


def longodds(*args: str | Path) -> str:
    command = [os.environ["LONGODDS"], *map(str, args)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def verdict(scenario: str, scratch: Path) -> str:
    file, out = scratch / "lineup.toml", scratch / "run"
    file.write_text(scenario, encoding="utf-8")
    longodds("run", file, *OTHER_DICE, "--out", out)
    with (out / "summary.csv").open(encoding="utf-8-sig") as summary:
        return next(csv.DictReader(summary))["difficulty"]


def faults(lineups: list[dict[str, Any]], target: str, scratch: Path) -> list[str]:
    casts = {frozenset(part["name"] for part in it["adversaries"]) for it in lineups}
    verdicts = [verdict(it["scenario"], scratch) for it in lineups]
    wanted = {
        "too few shapes": len({it["shape"] for it in lineups}) == LINEUPS,
        "too few casts": len(casts) == LINEUPS,
        "a provisional verdict": not any(it["provisional"] for it in lineups),
        f"other dice give {verdicts}": set(verdicts) == {target},
    }
    return [fault for fault, holds in wanted.items() if not holds]


def check(name: str, *options: str) -> bool:
    requests, sound = list(itertools.product(PARTIES, TARGETS)), 0
    with tempfile.TemporaryDirectory() as scratch:
        for party, target in requests:
            out = Path(scratch, "build")
            built = longodds("build", party, "--target", target, *options, "--json", "--out", out)
            found = faults(json.loads(built)["lineups"], target, Path(scratch))
            if found:
                print(f"{name}, {party}, {target}: {'; '.join(found)}")
            sound += not found
    print(f"{name}: {sound} of {len(requests)} builds give {LINEUPS} unlike lineups that hold")
    return sound == len(requests)


if __name__ == "__main__":
    results = [check("catalogue"), check("library", "--library", sys.argv[1])]
    sys.exit(0 if all(results) else 1)
