"""The dashboard's fixes, and its diagnosis, for tests in Python."""

import json
import subprocess

from support import ROOT

TSX = ["node", "--import", "tsx"]


def exports_of(module):
    source = f"import('./{module}').then((exports) => console.log(JSON.stringify({{ ...exports }})))"
    return json.loads(subprocess.check_output([*TSX, "-e", source], cwd=ROOT))


def causes_of(events):
    lines = "\n".join(map(json.dumps, events))
    command = [*TSX, "cli/main.ts", "check", "--json", "-"]
    printed = subprocess.run(command, cwd=ROOT, input=lines, stdout=subprocess.PIPE, text=True, check=False).stdout
    return {finding["cause"] for finding in json.loads(printed)["findings"]}


EXAMPLES = exports_of("domain/fixes/examples.ts")
