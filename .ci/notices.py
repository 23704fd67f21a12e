"""Prints the notices of the crates that are built into snl. To bring them up to date:

python3 .ci/notices.py > LICENSE-CRATES
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

NOTICE = re.compile(r"(licen[cs]e|copying|copyright|notice)", re.IGNORECASE)
# Where a crate offers a choice: the licence that snl takes, and the files that it then leaves out.
CHOICES = {"MIT": "apache|zlib|unlicense|0bsd", "Apache-2.0": "gpl"}
# `snl licenses` prints these terms once.
APACHE = re.compile(r"Apache License\s+Version 2\.0, January.*?END OF TERMS AND CONDITIONS", re.DOTALL)
HEAD = """The Rust standard library is under MIT or Apache-2.0, copyright The Rust Project Developers.
Each notice below follows the names of the crates that it is for."""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked", "--all-features"], encoding="utf-8")


def notices(crate: dict[str, Any]) -> list[str]:
    licence, folder = crate["license"], Path(crate["manifest_path"]).parent
    files = sorted(file for file in folder.iterdir() if file.is_file() and NOTICE.match(file.name))
    for taken, others in CHOICES.items():
        if taken in licence and "AND" not in licence:
            files = [file for file in files if not re.search(others, file.name, re.IGNORECASE)] or files
    if files:
        return [APACHE.sub("(The terms of Apache-2.0.)", file.read_text(encoding="utf-8-sig")) for file in files]
    if "MIT" not in licence and "Apache-2.0" not in licence:
        sys.exit(f"{crate['name']} has no licence file, and snl has no text for {licence}")
    authors = ", ".join(crate["authors"]) or f"the authors of {crate['repository']}"
    return [f"Copyright {authors}.\nUnder {licence}, in the standard words; the crate has no licence file."]


def main() -> None:
    tree = cargo("tree", "--edges", "normal,no-proc-macro", "--target", "all", "--prefix", "none")
    built_in = {tuple(line.split()[:2]) for line in tree.splitlines()}
    texts: dict[str, str] = {}
    names = defaultdict(set)
    for crate in sorted(json.loads(cargo("metadata", "--format-version", "1"))["packages"], key=lambda one: one["id"]):
        if crate["source"] and (crate["name"], f"v{crate['version']}") in built_in:
            for text in notices(crate):
                words = " ".join(text.split())
                texts.setdefault(words, "\n".join(line.rstrip() for line in text.splitlines()).strip("\n"))
                names[words].add(crate["name"])
    sections = [f"{', '.join(sorted(names[words]))}\n\n{text}" for words, text in texts.items()]
    sys.stdout.buffer.write((f"\n\n{'-' * 80}\n\n".join([HEAD, *sections]) + "\n").encode())


main()
