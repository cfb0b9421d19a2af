- id: skillgauge
  name: skillgauge
  description: Check the repository's Agent Skills.
  entry: skillgauge check
  language: python
  # pre-commit does not name deleted files, and deleting one can break a link in any skill.
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
