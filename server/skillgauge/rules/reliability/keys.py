"""The frontmatter's keys, and the shapes of their values."""

import re
from collections.abc import Iterator
from functools import partial

from skillgauge.facts.skill import Skill
from skillgauge.model.findings import Finding, Fix, Rule, Safety, Severity, quoted, replacing
from skillgauge.model.hosts import Host
from skillgauge.model.spelling import nearest
from skillgauge.rules.consequences import of_facts
from skillgauge.rules.registry import head_check
from skillgauge.rules.yaml_edits import quoting, scalar
from skillgauge.syntax.yaml_values import Entry, Value

WRONG_TYPE = Rule(
    "wrong-type",
    "R1",
    Severity.ERROR,
    "A value has the wrong type.",
    "YAML reads `[text]` as a list and `1.0` as a number. A host that expects a string may drop it, or the skill.",
    "argument-hint: [tag name]",
    'argument-hint: "[tag name]"',
    "Quotes the value as written (safe), or joins a list into one string.",
)
INVALID_VALUE = Rule(
    "invalid-value",
    None,
    Severity.WARNING,
    "A key has a value that it does not take.",
    "The host falls back to its default, so the setting does nothing.",
    "effort: hihg",
    "effort: high",
    "Uses the nearest valid value.",
)
MISSPELT_KEY = Rule(
    "misspelt-key",
    None,
    Severity.WARNING,
    "A key is nearly one that hosts know.",
    "Hosts ignore a key that they do not know, without a word, so the setting has no effect.",
    "user_invocable: false",
    "user-invocable: false",
    "Renames the key.",
)
UNKNOWN_KEY = Rule(
    "unknown-key",
    None,
    Severity.INFO,
    "A target host does not know a key.",
    "claude.ai rejects an upload with any key beyond the specification's six. Other hosts ignore the key, which is a "
    "warning when it was meant to restrict the skill.",
    "author: Example Ltd",
    "metadata:\n  author: Example Ltd",
)

_SHAPE_NAMES = {"boolean": "true or false", "yes or no": "yes or no", "string map": "a map of strings"}


def _fits(value: Value, shape: str) -> bool:
    if shape == "yes or no":
        return value.text.lower() in ("true", "false", "yes", "no", "on", "off", "1", "0")
    if shape == "string map":
        return value.shape == "map" and all(entry.value.shape == "string" for entry in value.entries)
    return value.shape == shape


def misfits(entry: Entry, host: Host) -> bool:
    shapes = host.keys.get(entry.key)
    return bool(shapes) and entry.value.shape != "null" and not any(_fits(entry.value, shape) for shape in shapes or ())


@head_check
def wrong_types(skill: Skill) -> Iterator[Finding]:
    broken = {fault.entry for fault in skill.frontmatter.faults}
    for entry in skill.frontmatter.by_key.values():
        is_required = entry.key in ("name", "description")
        hosts = [host for host in skill.targets if misfits(entry, host)]
        is_number_name = entry.key == "name" and entry.value.shape in ("number", "boolean")
        if not hosts or entry in broken:
            continue
        facts = [
            (host, fact)
            for host in hosts
            if (fact := host.facts.get("wrong_type")) and (not fact.keys or entry.key in fact.keys)
        ]
        follows = of_facts(facts)
        severity = (
            follows.severity if follows else Severity.ERROR if is_required and not is_number_name else Severity.WARNING
        )
        wanted = hosts[0].keys[entry.key][0]
        value = entry.value
        if wanted == "string map" and value.shape == "map":
            value = next(inner.value for inner in value.entries if inner.value.shape != "string")
            found = f"holds a {value.shape}"
        else:
            found = f"is a {value.shape}"
        said = f" {follows.text}" if follows else ""
        message = f"`{entry.key}` {found}, but must be {_SHAPE_NAMES.get(wanted, f'a {wanted}')}.{said}"
        fixes = list(_retype(skill.frontmatter.text, entry.key, value, wanted))
        is_one_line = "\n" not in skill.frontmatter.text[entry.key_span.start : value.span.end]
        span = value.span if is_one_line or value is not entry.value else entry.key_span
        advice = f" {fixes[0].title}." if fixes else " Correct the value."
        yield WRONG_TYPE.at(span, message + advice, severity=severity, fixes=partial(tuple, fixes))


def _retype(text: str, key: str, value: Value, wanted: str) -> Iterator[Fix]:
    raw = value.span.of(text)
    if wanted == "boolean":
        truth = {"true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}
        if meant := truth.get(value.text.lower()):
            yield replacing(f"Write {meant}", Safety.SAFE if meant == value.text else Safety.UNSAFE, value.span, meant)
    elif wanted.startswith("string") and value.shape != "string":
        if key == "allowed-tools" and value.items and all(item.shape == "string" for item in value.items):
            joined = scalar(" ".join(item.text for item in value.items))
            yield replacing(
                "Join the list into one string", Safety.UNSAFE, value.span, joined if raw[0] == "[" else f"  {joined}"
            )
        elif "\n" not in raw and raw[:1] not in "-*&" and (value.shape in ("number", "boolean") or wanted == "string"):
            yield Fix("Quote the value", Safety.SAFE, (quoting(text, value.span),))


@head_check
def invalid_values(skill: Skill) -> Iterator[Finding]:
    for entry in skill.frontmatter.by_key.values():
        key, value = skill.config.known_hosts.keys.get(entry.key), entry.value
        if not key or value.shape != "string" or not any(entry.key in host.keys for host in skill.targets):
            continue
        if key.max_length and len(value.text.strip()) > key.max_length:
            message = f"`{entry.key}` has {len(value.text):,} characters, and may have {key.max_length}. Shorten it."
            yield INVALID_VALUE.at(entry.key_span, message, severity=Severity.ERROR)
        elif key.values and value.text not in key.values:
            match = nearest(value.text.lower(), key.values, 0.7)
            # With no host known, another host may give the key a meaning of its own.
            if match or skill.targets[0].id != "any":
                fixes = [replacing(f"Change to {match}", Safety.UNSAFE, value.span, match)] if match else []
                message = (
                    f"`{entry.key}` cannot be {quoted(value.text)}, so it has no effect. Use {' or '.join(key.values)}."
                )
                yield INVALID_VALUE.at(value.span, message, fixes=partial(tuple, fixes))


def _letters(key: str) -> str:
    return re.sub(r"[-_ ]", "", key).lower()


def meant_key(skill: Skill, written: str) -> str | None:
    """The known key that an unknown one is a slip for."""
    keys = skill.config.known_hosts.keys
    if written in keys or len(written) > 40:
        return None
    by_letters = {_letters(key): key for key in keys}
    letters = _letters(written)
    if letters not in by_letters and len(letters) > 3:
        close = [other for other in by_letters if abs(len(other) - len(letters)) <= 2 and other[0] == letters[0]]
        swapped = next((other for other in close if sorted(other) == sorted(letters)), "")
        match = nearest(letters, close, 0.88) or swapped
        # A short word that only extends or shortens a key, such as `models` or `mode`, is a key in its own right.
        letters = "" if len(match) <= 7 and (match.startswith(letters) or letters.startswith(match)) else match
    meant = by_letters.get(letters)
    return None if not meant or keys[meant].any_case or meant in skill.frontmatter.by_key else meant


@head_check
def unknown_keys(skill: Skill) -> Iterator[Finding]:
    known = skill.config.known_hosts.keys
    for entry in skill.frontmatter.by_key.values():
        strangers = [host for host in skill.targets if entry.key not in host.keys]
        if not strangers:
            continue
        follows = of_facts((host, fact) for host in strangers if (fact := host.facts.get("unknown_key")))
        meant = meant_key(skill, entry.key)
        if meant and any(meant in host.keys for host in skill.targets):
            is_fatal = meant in ("name", "description") or (follows and follows.severity is Severity.ERROR)
            message = (
                f"{quoted(entry.key)} is not a key. {follows.text if follows else 'Hosts ignore it.'} Write `{meant}`."
            )
            fix = replacing(f"Rename to {meant}", Safety.UNSAFE, entry.key_span, meant)
            severity = Severity.ERROR if is_fatal else Severity.WARNING
            yield MISSPELT_KEY.at(
                entry.key_span, message, severity=severity, subject=meant, fixes=partial(tuple, [fix])
            )
        elif follows:
            is_lost = entry.key in known and known[entry.key].matters and entry.value.text != "false"
            is_lost = is_lost and len(strangers) == len(skill.targets) and strangers[0].id != "spec"
            severity = min(follows.severity, Severity.WARNING if is_lost else Severity.INFO)
            advice = "Remove it, or move it under `metadata`."
            yield UNKNOWN_KEY.at(
                entry.key_span, f"{quoted(entry.key)} is unknown. {follows.text} {advice}", severity=severity
            )
