"""A verifier: reads the task and the reply as JSON on stdin, and prints a result for each rule of the house style."""

import json
import sys


def letters(tag):
    return "".join(filter(str.isalnum, tag.lower()))


run = json.load(sys.stdin)
given, tags = run["prompt"].partition(":")[2].split(","), run["output"].splitlines()
rules = {
    "No tag is lost or added": set(map(letters, tags)) == set(map(letters, given)),
    "Tags are in lower case": all(tag == tag.lower() for tag in tags),
    "Words are joined by hyphens": not any(" " in tag for tag in tags),
    "Tags are sorted, and none is repeated": tags == sorted(set(tags)),
}
results = [{"text": text, "passed": holds, "evidence": ", ".join(tags)} for text, holds in rules.items()]
print(json.dumps({"assertion_results": results}))
