#!/usr/bin/env python3
"""Record what nvcc and a GPU do with the course's programs: record_lessons.py DIR > recorded.json

DIR is what `warpwalk lesson public/lessons/course.yaml --programs DIR` wrote. Every program is compiled, and the
correct ones are run. Managed memory is replaced by mapped pinned memory, as in record.py.
"""
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from record import MANAGED_AS_PINNED

# Correct programs that are only compiled.
NOT_RUN = {
    "blocks-on-sms/order": "its output depends on the schedule",
    "fences/fenced": "it spins, and so could hang a GPU",
    "fences/locked": "it spins, and so could hang a GPU",
    "pinned-and-managed/variable": "a __managed__ variable has no pinned stand-in",
}
# Buggy programs that are run all the same, because their lesson says what a real GPU does with them.
RUN_WITH_ITS_BUG = {
    "asynchrony/fault",
    "constant-memory/assigned",
    "grid-sync/plain",
    "guards/up",
    "layout/askew",
    "two-memories/reach",
}


def why_not_run(name: str, about: dict) -> str | None:
    if about["starter"]:
        return "it is an exercise's starter"
    if (about["expect"] or about["allow"]) and name not in RUN_WITH_ITS_BUG:
        return "it has a bug on purpose"
    return NOT_RUN.get(name)


def target_flags(targets: list[str]) -> list[str]:
    return [f"-gencode=arch=compute_{target.split('_')[1]},code={target}" for target in targets or ["sm_90"]]


def record(folder: Path) -> tuple[str, dict]:
    name = f"{folder.parent.name}/{folder.name}"
    about = json.loads((folder / "program.json").read_text())
    sources = sorted(folder.glob("*.cu"))
    reason = why_not_run(name, about)
    with tempfile.TemporaryDirectory() as scratch:
        program, shim = Path(scratch, "program"), Path(scratch, "managed.h")
        flags = ["-std=c++17", "-lcuda", *target_flags(about["targets"])]
        if not reason and any("cudaMallocManaged" in source.read_text() for source in sources):
            shim.write_text(MANAGED_AS_PINNED)
            flags += ["-include", str(shim)]
        built = subprocess.run(["nvcc", *(source.name for source in sources), *flags, "-o", program], cwd=folder,
                               capture_output=True, text=True, env={**os.environ, "LC_ALL": "C"})
        if built.returncode:
            return name, {"compiles": False, "nvcc": re.search(r".*error.*", built.stdout + built.stderr)[0]}
        if reason:
            return name, {"compiles": True, "notRun": reason}
        done = subprocess.run([program, *shlex.split(about["args"])], input=about["stdin"], capture_output=True,
                              text=True, timeout=60)
        return name, {"compiles": True, "stdout": done.stdout, "exitCode": done.returncode}


if __name__ == "__main__":
    folders = sorted(path.parent for path in Path(sys.argv[1]).glob("*/*/program.json"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        print(json.dumps(dict(pool.map(record, folders)), indent=2))
