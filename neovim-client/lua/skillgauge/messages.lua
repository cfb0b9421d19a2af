--- Text for the user. A skill's own text can reach it, so control characters are taken out.
local M = {}

function M.one_line(text)
  return (text:gsub('%c', ' '))
end

local function at(level)
  return function(text)
    vim.notify('skillgauge: ' .. M.one_line(text), level)
  end
end

M.info = at(vim.log.levels.INFO)
M.warn = at(vim.log.levels.WARN)

--- Cut to the command line, so that it never asks for a key press, and kept out of the history.
function M.passing(text)
  local line = M.one_line(text)
  while line ~= '' and vim.fn.strdisplaywidth(line) >= vim.v.echospace do
    line = vim.fn.strcharpart(line, 0, math.min(vim.fn.strchars(line) - 1, vim.v.echospace))
  end
  vim.api.nvim_echo({ { line } }, false, {})
end

function M.counted(number, noun)
  return ('%d %s%s'):format(number, noun, number == 1 and '' or 's')
end

return M
