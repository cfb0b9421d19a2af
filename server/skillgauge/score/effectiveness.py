"""E: Effectiveness, as far as the text can show it."""

from skillgauge.model.report import Evidence, ItemScore
from skillgauge.score.basis import Basis, Scorer, result, seen
from skillgauge.score.instruction import distinct_examples, exact_command, instructing, steps


def closed_loop(basis: Basis) -> ItemScore:
    acts = basis.first("command", 3)
    stages = (
        seen("This gathers input.", basis.first("gather"), "Nothing says what to gather."),
        seen("This acts on it.", acts if len(acts) == 3 else [], "There are fewer than three commands."),
        seen("This delivers a result.", basis.first("deliver"), "Nothing says what to hand back."),
    )
    return ItemScore(max(0, sum(stage.offset is not None for stage in stages) - 1), stages)


def output_format(basis: Basis) -> ItemScore:
    formats = basis.first("format", 2)
    if formats:
        return result(len(formats), "The result's form is laid down.", formats[0])
    return result(1 if basis.first("deliver") else 0, "Nothing lays down the result's form.")


def evidence_of_gain(basis: Basis) -> ItemScore:
    commands = basis.first("command", basis.thresholds.instructions)
    if len(commands) == basis.thresholds.instructions or exact_command(basis) or steps(basis):
        advice = "Show a gain over no skill with `skillgauge eval`."
        return result(
            1,
            "It is concrete enough to change behaviour, but no evaluation shows a gain.",
            min(commands, default=None),
            advice=advice,
        )
    return result(0, "It has too few concrete instructions to change what a model does.")


def hard_limits(basis: Basis) -> ItemScore:
    limits = basis.first("limit", basis.thresholds.limits)
    if limits:
        evidence = tuple(Evidence("This says what must not be done.", offset) for offset in limits)
        return ItemScore(
            2 if len(limits) == basis.thresholds.limits else 1,
            evidence,
            "State the other things that must not be done.",
        )
    if soft := basis.first("soft_limit"):
        return result(1, "This sets a boundary, but nothing is forbidden outright.", soft[0])
    return result(0, "Nothing says what must not be done.")


def token_economy(basis: Basis) -> ItemScore:
    languages, thresholds = basis.skill.rubric.names.program_languages, basis.thresholds
    programs = [(number, each) for number, each in distinct_examples(basis) if each.language in languages]
    lines = sum(each.lines for _, each in programs)
    if lines <= thresholds.lecture_lines:
        return result(2, "There is little sample program code or general explanation.")
    offset = basis.skill.document.starts[programs[0][0]] + programs[0][1].start
    return result(
        1 if lines <= thresholds.lecture_lines_max else 0, f"{lines:,} lines are sample program code.", offset
    )


ITEMS: dict[str, Scorer] = {
    "E1": instructing(closed_loop),
    "E2": instructing(output_format),
    "E3": instructing(evidence_of_gain),
    "E4": instructing(hard_limits),
    "E5": instructing(token_economy, reads_wording=False),
}
