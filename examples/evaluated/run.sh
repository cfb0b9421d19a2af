#!/bin/sh
# Evaluates the skill, then trains it with one edit written by hand. The skill itself is left as it is.
# The results go to the folder given, or else to a temporary one.
set -eu
here=$(dirname "$0")
out=${1:-$(mktemp -d)}
agent="python3 '$here/agent.py'"
verifier="python3 '$here/verify.py'"

skillgauge eval "$here/tidy-tags" --model-command "$agent" --verifier "$verifier" --samples 1 --out "$out/eval"

optimize() {
  skillgauge optimize "$here/tidy-tags" --objective eval --runner-command "$agent" --verifier "$verifier" \
    --samples 1 --epochs 1 --out "$out/optimize" "$@"
}
optimize --generate-prompt-only
cp "$here/edits_epoch1.json" "$out/optimize/"
optimize --resume
