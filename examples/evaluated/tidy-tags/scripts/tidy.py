"""Read tags separated by commas, and print one on each line."""

import argparse
import sys

parser = argparse.ArgumentParser(description=__doc__)
for flag in ("--lowercase", "--hyphens", "--unique", "--sort"):
    parser.add_argument(flag, action="store_true")
args = parser.parse_args()

tags = [tag.strip() for tag in sys.stdin.read().split(",") if tag.strip()]
if args.lowercase:
    tags = [tag.lower() for tag in tags]
if args.hyphens:
    tags = ["-".join(tag.split()) for tag in tags]
if args.unique:
    tags = list(dict.fromkeys(tags))
print("\n".join(sorted(tags) if args.sort else tags))
