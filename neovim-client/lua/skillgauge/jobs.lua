--- Long requests, one a skill at a time, with progress and :SkillCancel.
local messages = require('skillgauge.messages')
local scores = require('skillgauge.scores')

local M = {}

---@type table<string, { client: vim.lsp.Client, activity: string, listener: integer, request: integer? }> by folder
local running = {}

local function finish(folder, job)
  if running[folder] == job then
    running[folder] = nil
    vim.api.nvim_del_autocmd(job.listener)
    vim.cmd.redrawstatus({ bang = true })
  end
end

local function show_progress(token, activity)
  return vim.api.nvim_create_autocmd('LspProgress', {
    callback = function(event)
      local progress = event.data.params
      if progress.token == token and progress.value.kind ~= 'end' and vim.fn.mode() == 'n' then
        local detail = type(progress.value.message) == 'string' and progress.value.message or activity
        messages.passing(('skillgauge: %s… (:SkillCancel stops it)'):format(detail))
      end
    end,
  })
end

--- A window that opens in the middle of typing would take the keys.
local function when_idle(action)
  if vim.api.nvim_get_mode().mode == 'n' and vim.fn.getcmdwintype() == '' then
    action()
  else
    vim.defer_fn(function()
      when_idle(action)
    end, 100)
  end
end

--- Run a request on the current buffer's skill.
---@param receive fun(result: table, client: vim.lsp.Client, uri: string)
function M.start(method, activity, receive)
  local server = require('skillgauge.server')
  local client = server.current()
  if not client then
    return
  end
  local folder = select(2, scores.of(0)) or require('skillgauge.folders').skill_of(vim.api.nvim_buf_get_name(0)) or ''
  if running[folder] then
    return messages.warn(('Still %s this skill. :SkillCancel stops it.'):format(running[folder].activity))
  end
  local uri, token = vim.uri_from_bufnr(0), ('skillgauge-%d'):format(vim.uv.hrtime())
  local job = { client = client, activity = activity, listener = show_progress(token, activity) }
  running[folder] = job
  job.request = server.request(client, method, { uri = uri, workDoneToken = token }, function(result)
    when_idle(function()
      receive(result, client, uri)
    end)
  end, function()
    finish(folder, job)
  end)
  if not job.request then
    finish(folder, job)
  end
  vim.cmd.redrawstatus({ bang = true })
end

---@return string?
function M.activity(folder)
  return running[folder] and running[folder].activity .. '…'
end

--- The current skill's job; with none there, all of them.
function M.cancel()
  local _, current = scores.of(0)
  if not next(running) then
    return messages.info('Nothing is running.')
  end
  for folder, job in pairs(running[current] and { [current] = running[current] } or running) do
    job.client:cancel_request(job.request)
    finish(folder, job) -- Neovim calls no handler for a cancelled request
  end
  messages.info('Cancelled.')
end

--- The server has exited, so no answer will come.
function M.abandon(client_id)
  for folder, job in pairs(running) do
    if job.client.id == client_id then
      finish(folder, job)
      messages.warn(('The server stopped while %s.'):format(job.activity))
    end
  end
end

return M
