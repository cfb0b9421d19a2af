--- :SkillOptimize, and the diff to accept or discard.
local messages = require('skillgauge.messages')

local M = {}

--- A buffer does not show whether its file ends in a line break.
local function has_text(uri, text)
  local buffer = vim.uri_to_bufnr(uri)
  if not vim.api.nvim_buf_is_loaded(buffer) and not vim.uv.fs_stat(vim.uri_to_fname(uri)) then
    return text == ''
  end
  vim.fn.bufload(buffer)
  local current = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n'):gsub('\r\n?', '\n')
  return text == current or text == current .. '\n'
end

local function apply(result, client)
  for _, change in ipairs(result.changes) do
    if not has_text(change.uri, change.oldText) then
      local name = vim.fs.basename(vim.uri_to_fname(change.uri))
      return messages.warn(('%s was edited meanwhile, so nothing was applied. Run :SkillOptimize again.'):format(name))
    end
  end
  for _, change in ipairs(result.edit.documentChanges or {}) do
    if change.textDocument then
      change.textDocument.version = 0 -- not checked: the text is the same, even if an edit was made and undone
    end
  end
  vim.lsp.util.apply_workspace_edit(result.edit, client.offset_encoding)
  messages.info(('Applied to %s. :wall saves.'):format(messages.counted(#result.changes, 'file')))
end

--- In a split, which stays while the author looks at other windows.
local function propose(result, client)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, vim.split(result.diff, '\n', { trimempty = true }))
  vim.bo[buffer].modifiable, vim.bo[buffer].bufhidden = false, 'wipe'
  local window = vim.api.nvim_open_win(buffer, true, { split = 'below', win = -1, style = 'minimal' })
  vim.bo[buffer].filetype = 'diff'
  vim.wo[window][0].winbar = (' Score %.1f → %.1f%%=ga accept · q discard '):format(result.before, result.after)
  local function on(keys, description, action)
    vim.keymap.set('n', keys, function()
      vim.api.nvim_buf_delete(buffer, { force = true })
      action(result, client)
    end, { buffer = buffer, nowait = true, desc = description })
  end
  on('ga', 'Accept the changes', apply)
  on('q', 'Discard the changes', function()
    messages.info('Discarded.')
  end)
  messages.passing('skillgauge: ' .. result.message)
end

function M.start()
  require('skillgauge.jobs').start('skillgauge/optimize', 'optimizing', function(result, client)
    if result.edit then
      propose(result, client)
    else
      messages.info(result.message)
    end
  end)
end

return M
