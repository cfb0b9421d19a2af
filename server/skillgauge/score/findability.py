"""F: Findability."""

from collections.abc import Callable

from skillgauge.facts.body import NameSearch
from skillgauge.facts.description import Description, description_of, workflow_level
from skillgauge.facts.naming import LONGEST_NAME, is_valid_name, name_flaw, same_name
from skillgauge.model.findings import counted, quoted
from skillgauge.model.report import ItemScore
from skillgauge.score.basis import Basis, Scorer, not_assessed, result


def of_description(score: Callable[[Basis, Description, int], ItemScore]) -> Scorer:
    """An item that reads the description, which lies at the given offset."""

    def scorer(basis: Basis) -> ItemScore:
        frontmatter = basis.skill.frontmatter
        description = description_of(frontmatter, basis.skill.rubric)
        offset = frontmatter.place_of("description").start
        if not description.text:
            return result(0, "There is no description.", offset, "Write the description.")
        return score(basis, description, offset)

    return scorer


def length_band(basis: Basis, description: Description) -> int:
    length = len(description.text)
    return (length <= basis.thresholds.description_length) + (length <= basis.thresholds.description_length_max)


def says_when(basis: Basis, description: Description, offset: int) -> ItemScore:
    if description.trigger:
        return result(2, f"It says when: {quoted(description.trigger)}.", offset)
    if not description.is_assessed:
        return not_assessed(description.language)
    if description.situation:
        return result(1, f"It names a situation, but no clear when: {quoted(description.situation)}.", offset)
    return result(0, 'It has no clause such as "Use when ...".', offset)


def trigger_coverage(basis: Basis, description: Description, offset: int) -> ItemScore:
    if not description.is_assessed:
        return not_assessed(description.language)
    count = description.phrasings
    is_covered = count > basis.thresholds.trigger_phrasings * (1 if description.trigger else 3)
    return result(
        2 if is_covered else min(1, count),
        f"It names {counted(count, 'task or phrasing', 'tasks or phrasings')}.",
        offset,
    )


def keywords(basis: Basis, description: Description, offset: int) -> ItemScore:
    if not description.is_assessed:
        return not_assessed(description.language)
    terms = tuple(sorted(description.terms))
    text = f"It has {counted(len(terms), 'specific term')}"
    if len(terms) < basis.thresholds.domain_terms:
        return result(int(len(terms) > 2), f"{text}.", offset)
    # A term is the skill's own only if the body bears it out. Stems let "fills" meet "filling".
    stems = tuple(term[:5] for term in terms[:60])
    borne_out = _search.found(basis.skill, stems)
    if len(borne_out) < 2 and basis.language == description.language:
        return result(1, f"{text}, but the body uses next to none of them.", offset)
    return result(2, f"{text}, such as {', '.join(map(quoted, sorted(terms, key=len)[-3:]))}.", offset)


_search = NameSearch()


def name(basis: Basis) -> ItemScore:
    skill = basis.skill
    offset, folder = skill.frontmatter.place_of("name").start, skill.bundle.folder
    if not skill.name:
        return result(0, "There is no name.", offset)
    if not same_name(skill.name, folder):
        return result(0, f"{quoted(skill.name)} differs from the folder's name, {quoted(folder)}.", offset)
    if is_valid_name(skill.name):
        return result(2, f"{quoted(skill.name)} is kebab-case and equals the folder's name.", offset)
    flaw = name_flaw(skill.name) or f"is longer than {LONGEST_NAME} characters"
    is_small = len(skill.name) <= LONGEST_NAME and "hyphen" in flaw
    return result(1 if is_small else 0, f"The name {flaw}.", offset)


def cso(basis: Basis, description: Description, offset: int) -> ItemScore:
    wording = workflow_level(description, basis.skill.rubric) if description.is_assessed else 1
    band = length_band(basis, description)
    if band < wording:
        return result(band, f"At {len(description.text):,} characters it says more than what and when.", offset)
    if not description.is_assessed:
        return not_assessed(description.language)
    if wording < 2:
        return result(wording, f"It gives steps in order: {quoted(description.workflow[0])}.", offset)
    return result(2, "It gives no steps in order.", offset)


ITEMS: dict[str, Scorer] = {
    "F1": of_description(says_when),
    "F2": of_description(trigger_coverage),
    "F3": of_description(keywords),
    "F4": name,
    "F5": of_description(cso),
}
