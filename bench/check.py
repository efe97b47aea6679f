"""Fails where a corpus score is worse than floors.json allows, or LibreOffice Calc disagrees with a formula."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
LOWER_IS_BETTER = {"errors", "corrections", "extra", "falseAlarm", "intervalWidth", "brier"}


def shortfalls(scorer: Path, job: str, floors: dict[str, dict[str, float]]) -> list[str]:
    command = [sys.executable, str(scorer), job]
    report = json.loads(subprocess.run([*command, "--full", "--json"], check=True, stdout=subprocess.PIPE).stdout)
    found = []
    for group, measures in floors.items():
        for name, floor in measures.items():
            figure = report[group]["product"][name]
            print(f"{job} {group} {name}: {figure:.3f}, against {floor}")
            if figure > floor if name in LOWER_IS_BETTER else figure < floor:
                found.append(f"{job} {group} {name} is {figure:.3f}, which is worse than {floor}")
    if subprocess.run([*command, "--calc"], check=False).returncode:
        found.append(f"{job}: a formula differs in Calc")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds bench/ and corpus/")
    scorer = parser.parse_args().shared / "bench/score.py"
    jobs = json.loads((HERE / "floors.json").read_text())
    sys.exit("\n".join(line for job, floors in jobs.items() for line in shortfalls(scorer, job, floors)) or None)


if __name__ == "__main__":
    main()
