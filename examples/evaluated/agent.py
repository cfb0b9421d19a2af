"""Stands in for an agent, so that the example needs no model service.

Given the skill, it runs the skill's script with the flags that SKILL.md shows. Without it, it only splits the list.
"""

import re
import subprocess
import sys

prompt = sys.stdin.read()
tags = prompt.rpartition("Tidy these tags:")[2]
if step := re.search(r"python3 scripts/tidy\.py(.*)", prompt):
    command = [sys.executable, ".skills/tidy-tags/scripts/tidy.py", *step[1].split()]
    subprocess.run(command, input=tags, text=True, check=True)
else:
    print("\n".join(tag.strip() for tag in tags.split(",")))
