--- A read-only floating window of coloured lines, some of which lead to a place in a file.
local messages = require('skillgauge.messages')

local namespace = vim.api.nvim_create_namespace('skillgauge.page')
local widest = 100

---@class skillgauge.Line
---@field [integer] { [1]: string, [2]: string? } Pieces of text, each with its highlight group.
---@field target? { file: string, line: integer? }

---@class skillgauge.Page
---@field buffer integer
---@field window integer
---@field origin integer The window that it was opened from.
---@field lines skillgauge.Line[]
local Page = {}
Page.__index = Page

local function frame(rows)
  local width = math.max(1, math.min(widest, vim.o.columns - 4))
  local height = math.max(1, math.min(rows, vim.o.lines - vim.o.cmdheight - 5))
  local row = math.max(0, math.floor((vim.o.lines - vim.o.cmdheight - height - 3) / 2))
  return { relative = 'editor', width = width, height = height, row = row, col = (vim.o.columns - width - 2) / 2 }
end

---@param title string
---@param footer string
function Page.open(title, footer)
  local self = setmetatable({ origin = vim.api.nvim_get_current_win(), lines = {} }, Page)
  self.buffer = vim.api.nvim_create_buf(false, true)
  self.window = vim.api.nvim_open_win(
    self.buffer,
    true,
    vim.tbl_extend('error', frame(1), {
      style = 'minimal',
      border = vim.o.winborder == '' and 'rounded' or nil,
      title = ' ' .. messages.one_line(title) .. ' ',
      footer = ' ' .. footer .. ' ',
      footer_pos = 'right',
    })
  )
  local window = vim.wo[self.window][0]
  window.wrap, window.linebreak, window.breakindent, window.cursorline = true, true, true, true
  window.breakindentopt, window.showbreak, window.foldenable = 'list:-1', 'NONE', false
  vim.bo[self.buffer].formatlistpat = [[\v^\s*(\+[0-9.]+ \u\d|[-+→]|Note|Points|Tokens)\s+]]
  vim.bo[self.buffer].bufhidden = 'wipe'
  self:map('<CR>', 'Go to this line', self.follow)
  self:map('<2-LeftMouse>', 'Go to this line', self.follow)
  self:map('<Tab>', 'Next place', self.step, 1)
  self:map('<S-Tab>', 'Previous place', self.step, -1)
  self:map('q', 'Close', self.close)
  self:map('<Esc>', 'Close', self.close)
  vim.bo[self.buffer].filetype = 'skillgauge'
  self:on('VimResized', nil, self.fit)
  self:on('WinEnter', nil, function()
    if vim.api.nvim_get_current_win() ~= self.window then
      self:close()
    end
  end)
  return self
end

function Page:is_open()
  return vim.api.nvim_win_is_valid(self.window) and vim.api.nvim_win_get_buf(self.window) == self.buffer
end

function Page:map(keys, description, action, argument)
  vim.keymap.set('n', keys, function()
    action(self, argument)
  end, { buffer = self.buffer, nowait = true, desc = description })
end

--- For as long as the page is open.
function Page:on(event, pattern, action)
  vim.api.nvim_create_autocmd(event, {
    pattern = pattern,
    callback = function(details)
      if not self:is_open() then
        return true
      end
      action(self, details)
    end,
  })
end

function Page:close()
  if self:is_open() then
    vim.api.nvim_win_close(self.window, true)
  end
end

function Page:fit()
  vim.api.nvim_win_set_config(self.window, frame(1))
  vim.api.nvim_win_set_config(self.window, frame(vim.api.nvim_win_text_height(self.window, {}).all))
end

---@param lines skillgauge.Line[]
function Page:draw(lines)
  local texts, marks = {}, {}
  for row, line in ipairs(lines) do
    local text = ' '
    for _, piece in ipairs(line) do
      local start = #text
      text = text .. messages.one_line(piece[1])
      marks[#marks + 1] = piece[2] and { row - 1, start, { end_col = #text, hl_group = piece[2] } } or nil
    end
    texts[row] = text
  end
  vim.api.nvim_win_call(self.window, function()
    local view = vim.fn.winsaveview()
    vim.bo[self.buffer].modifiable = true
    vim.api.nvim_buf_set_lines(self.buffer, 0, -1, true, texts)
    vim.bo[self.buffer].modifiable = false
    self:fit()
    vim.fn.winrestview(view)
  end)
  vim.api.nvim_buf_clear_namespace(self.buffer, namespace, 0, -1)
  for _, mark in ipairs(marks) do
    vim.api.nvim_buf_set_extmark(self.buffer, namespace, unpack(mark))
  end
  self.lines = lines
end

function Page:row()
  return vim.api.nvim_win_get_cursor(self.window)[1]
end

function Page:step(direction)
  for distance = 1, #self.lines do
    local row = (self:row() - 1 + direction * distance) % #self.lines + 1
    if self.lines[row].target then
      return vim.api.nvim_win_set_cursor(self.window, { row, 0 })
    end
  end
end

function Page:follow()
  local target = (self.lines[self:row()] or {}).target
  if not target then
    return
  end
  self:close()
  if vim.api.nvim_win_is_valid(self.origin) then
    vim.api.nvim_set_current_win(self.origin)
  end
  local buffer = vim.fn.bufadd(target.file)
  vim.bo[buffer].buflisted = true
  vim.cmd("normal! m'")
  vim.cmd.buffer({ buffer, mods = { hide = true } })
  if target.line then
    vim.fn.cursor(target.line, 1)
    vim.cmd('normal! ^zv')
  end
end

return Page
