--- What an author does and sees in Neovim.
local M = { messages = {} }

local patience = 60000

M.head = [[
---
name: release-notes
description: Drafts release notes from merged changes. Use when the user asks for a changelog. Not for commits.
---

# Release notes

1. List the changes merged since the last tag.
2. Group them into features, fixes and breaking changes.
]]

function M.prepare()
  vim.notify = function(text)
    table.insert(M.messages, text)
  end
end

function M.equal(actual, expected)
  assert(vim.deep_equal(actual, expected), ('Expected %s, got %s'):format(vim.inspect(expected), vim.inspect(actual)))
end

function M.holds(text, part)
  assert(text:find(part, 1, true), ('Expected %q in:\n%s'):format(part, text))
end

--- Returns what `condition` gives, once that is true.
function M.await(what, condition)
  local value
  assert(
    vim.wait(patience, function()
      value = condition()
      return value and true or false
    end, 20),
    'Waited in vain for ' .. what
  )
  return value
end

function M.told(part)
  return M.await('the message ' .. part, function()
    return vim.iter(M.messages):find(function(message)
      return message:find(part, 1, true)
    end)
  end)
end

function M.write(files)
  for path, text in pairs(files) do
    vim.fn.mkdir(vim.fs.dirname(path), 'p')
    vim.fn.writefile(vim.split(text, '\n'), path, 'b')
  end
end

function M.read(path)
  return table.concat(vim.fn.readfile(path, 'b'), '\n')
end

function M.text(buffer)
  buffer = type(buffer) == 'string' and vim.fn.bufadd(buffer) or buffer or 0
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n') .. '\n'
end

function M.edit(path)
  vim.cmd.edit(vim.fn.fnameescape(path))
end

function M.status()
  return vim.api.nvim_eval_statusline("%{v:lua.require'skillgauge'.status()}", {}).str
end

function M.score()
  return require('skillgauge').score()
end

--- Write a skill, open its SKILL.md and wait for the score.
function M.open(body, files, options, folder)
  folder = folder or 'skills/release-notes'
  M.write({ [folder .. '/SKILL.md'] = M.head .. body })
  for path, text in pairs(files or {}) do
    M.write({ [vim.fs.joinpath(folder, path)] = text })
  end
  require('skillgauge').setup(options)
  M.edit(folder .. '/SKILL.md')
  return M.await('the score', M.score)
end

function M.finding(code, buffer)
  return vim.iter(vim.diagnostic.get(buffer or 0)):find(function(diagnostic)
    return diagnostic.source == 'skillgauge' and diagnostic.code == code
  end)
end

function M.await_finding(code)
  return M.await('the finding ' .. code, function()
    return M.finding(code)
  end)
end

function M.await_gone(code)
  M.await('the end of the finding ' .. code, function()
    return not M.finding(code)
  end)
end

function M.go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\C\\V' .. text, 'c') > 0, ('%q is not in:\n%s'):format(text, M.text()))
end

function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'mx', false)
end

--- Open the code actions, and pick the one that starts with `title`. Returns its whole title.
function M.act(title)
  local titles, picked
  vim.ui.select = function(items, _, choose)
    titles = {}
    for number, item in ipairs(items) do
      titles[number] = item.action.title
      if not picked and vim.startswith(item.action.title, title) then
        picked = item.action.title
        choose(item, number)
      end
    end
  end
  vim.lsp.buf.code_action()
  M.await('the code actions', function()
    return titles
  end)
  return assert(picked, ('%q is not among %s'):format(title, vim.inspect(titles)))
end

function M.float()
  return vim.iter(vim.api.nvim_list_wins()):find(function(window)
    return vim.api.nvim_win_get_config(window).relative ~= ''
  end)
end

function M.await_float(part)
  return M.await('a floating window with ' .. part, function()
    local text = M.float() and M.text(vim.api.nvim_win_get_buf(M.float()))
    return text and text:find(part, 1, true) and text
  end)
end

function M.place()
  return { vim.fn.expand('%:.'), vim.fn.line('.') }
end

return M
