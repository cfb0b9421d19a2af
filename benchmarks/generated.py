"""Skills made up from a seed, with about the mix of blocks and files that real ones have."""

import random

NOUNS = "invoice ledger schema report cluster bucket commit branch locale widget payload manifest token queue".split()  # noqa: SIM905
VERBS = "Read Check List Group Update Run Compare Write Verify Return".split()  # noqa: SIM905


def _sentence(rng):
    first, second, third = rng.sample(NOUNS, 3)
    return rng.choice(
        [
            f"{rng.choice(VERBS)} the {first} of each {second} before the {third} changes.",
            f"The {first} holds one `{second}_id` for every {third}, as `docs/{first}.md` shows.",
            f"Never change a {first} that another {second} still uses.",
            f"If the {first} is missing, read [the {second} guide](references/guide-{rng.randrange(2)}.md).",
        ]
    )


def _block(rng):
    noun, count = rng.choice(NOUNS), rng.randint(3, 7)
    return rng.choice(
        [
            f"## {rng.choice(VERBS)} the {noun}",
            " ".join(_sentence(rng) for _ in range(3)),
            "\n".join(f"{number + 1}. {_sentence(rng)}" for number in range(count)),
            f"```{rng.choice(['bash', 'bash', 'bash', ''])}\n"
            + f"python3 scripts/tool.py {noun}-{rng.random()}\n" * count
            + "```",
            "| Field | Meaning |\n|---|---|\n"
            + "\n".join(f"| `{rng.choice(NOUNS)}` | {_sentence(rng)} |" for _ in range(count)),
        ]
    )


def body(rng, lines):
    text = ""
    while text.count("\n") < lines:
        text += f"{_block(rng)}\n\n"
    return text


def write_skills(root, count):
    rng = random.Random(1)
    for number in range(count):
        folder = root / f"group-{number // 20}" / f"skill-{number}"
        description = (
            f"{_sentence(rng).split('`')[0]} Use when the user asks about a {' or '.join(rng.sample(NOUNS, 2))}."
        )
        lines = 490 if number % 40 == 0 else rng.randint(40, 260)
        files = {
            "SKILL.md": f'---\nname: {folder.name}\ndescription: "{description}"\n---\n\n{body(rng, lines)}',
            "references/guide-0.md": body(rng, 120),
            "references/guide-1.md": body(rng, 120),
            "scripts/tool.py": "import sys\n\n" + "print(sys.argv)\n" * 100,
        }
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text)
