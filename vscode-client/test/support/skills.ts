export const FLAWED = `---
name: csv-cleaner
description: Cleans CSV files. Use when the user asks to tidy a spreadsheet export.
---

# CSV cleanup

1. Read [the column rules](references/rules.md) before you change a file.
2. Trim every cell, then verify that the number of rows is unchanged.
3. Return the cleaned file.
`;

export const CLEAN = FLAWED.replace('csv-cleaner', 'csv-cleanup');
export const RULES = '# Column rules\n\nDates are written as YYYY-MM-DD.\n';
export const CLEAN_SKILL = { 'csv-cleanup/SKILL.md': CLEAN, 'csv-cleanup/references/rules.md': RULES };
