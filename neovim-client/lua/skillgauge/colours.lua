--- Highlight groups for scores. They are the diagnostics' own, so they suit any colour scheme.
local M = { good = 'DiagnosticOk', fair = 'DiagnosticWarn', bad = 'DiagnosticError', dim = 'Comment' }

function M.of_share(share)
  return share >= 0.8 and M.good or share >= 0.5 and M.fair or M.bad
end

--- Never green while there is an error.
function M.of_skill(skill)
  return (skill.errors > 0 or skill.verdict == 'Fail') and M.bad or skill.verdict == 'Pass' and M.good or M.fair
end

return M
