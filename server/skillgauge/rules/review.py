"""What a model's review suggests. No check raises it: it comes from a stored review."""

from skillgauge.model.findings import Rule, Severity

REVIEW_SUGGESTION = Rule(
    "review-suggestion",
    None,
    Severity.INFO,
    "A model that reviewed the skill suggests a change here",
    "It comes from `skillgauge review`, is one model's opinion, and goes away when the skill is edited.",
    "3. Clean the data.",
    "3. Drop the rows that have no email address, and report how many there were.",
)
