--- The last score of each open skill.
local M = {}

---@type table<integer, table<string, table>> by client, then by the skill's folder
local scores = {}

function M.folder_of(entry_uri)
  return vim.fs.dirname(vim.fs.normalize(vim.uri_to_fname(entry_uri), { expand_env = false }))
end

function M.receive(_, score, context)
  scores[context.client_id] = scores[context.client_id] or {}
  scores[context.client_id][M.folder_of(score.uri)] = score
  vim.api.nvim_exec_autocmds('User', { pattern = 'SkillgaugeScore', data = score, modeline = false })
  vim.cmd.redrawstatus({ bang = true })
end

function M.forget(client_id)
  scores[client_id] = nil
  vim.cmd.redrawstatus({ bang = true })
end

--- It runs on every redraw, so it does not touch the disk.
---@return table? score, string? folder
function M.of(buffer)
  local client = next(scores) and vim.lsp.get_clients({ name = 'skillgauge', bufnr = buffer })[1]
  local known = client and scores[client.id]
  if known then
    for folder in vim.fs.parents(vim.fs.normalize(vim.api.nvim_buf_get_name(buffer), { expand_env = false })) do
      if known[folder] then
        return known[folder], folder
      end
    end
  end
  return nil
end

return M
