#!/usr/bin/env python3
"""Print commit subjects under Breaking, Added, Fixed and Other."""

import argparse
import subprocess


def section_of(subject):
    prefix = subject.partition(":")[0]
    if prefix.endswith("!"):
        return "Breaking"
    return {"feat": "Added", "fix": "Fixed"}.get(prefix.partition("(")[0], "Other")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--since", help="the tag to start after")
    since = parser.parse_args().since
    command = ["git", "log", "--format=%s", f"{since}..HEAD" if since else "HEAD"]
    subjects = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    for section in ("Breaking", "Added", "Fixed", "Other"):
        print(f"{section}:", *(f"- {subject}" for subject in subjects if section_of(subject) == section), sep="\n")


if __name__ == "__main__":
    main()
