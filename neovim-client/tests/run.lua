--- Runs each case of *_spec.lua in a Neovim of its own, in an empty folder, against the `skillgauge` on PATH.
--- Usage: nvim --headless --clean -n -l run.lua [PART OF A NAME]
local script = vim.fn.fnamemodify(arg[0], ':p')
local tests = vim.fs.dirname(script)
vim.opt.runtimepath:prepend(vim.fs.dirname(tests))
package.path = tests .. '/?.lua;' .. package.path

local function say(text)
  io.stdout:write(text, '\n')
  io.stdout:flush()
end

local function run_case(spec, name)
  local author = require('author')
  author.prepare()
  local is_passed, failure = xpcall(require(spec)[name], debug.traceback)
  local shown = vim.fn.execute('messages')
  if is_passed and (shown:find('stack traceback') or shown:find('E%d+:')) then
    is_passed, failure = false, 'Neovim reported an error: ' .. shown
  end
  if not is_passed then
    say(('%s\nMessages: %s'):format(failure, vim.inspect(author.messages)))
    local log = io.open(vim.lsp.log.get_filename())
    say(log and log:read('*a') or '')
  end
  vim.cmd(is_passed and 'qall!' or 'cquit')
end

local function spawn_case(spec, name)
  local root = vim.fn.tempname()
  vim.fn.mkdir(root .. '/work/.git', 'p')
  local env = vim.iter(vim.fn.environ()):fold({}, function(kept, key, value)
    kept[key] = not key:match('^SKILLGAUGE_') and value or nil
    return kept
  end)
  for _, kind in ipairs({ 'CACHE', 'CONFIG', 'DATA', 'STATE' }) do
    env[('XDG_%s_HOME'):format(kind)] = vim.fs.joinpath(root, kind:lower())
  end
  local command = { vim.v.progpath, '--headless', '--clean', '-n', '-l', script, spec, name }
  return vim.system(command, { cwd = root .. '/work', env = env, clear_env = true, text = true }):wait(300000)
end

if arg[2] then
  return run_case(arg[1], arg[2])
end
local passed, failed = 0, 0
for _, file in ipairs(vim.fn.readdir(tests)) do
  local spec = file:match('^(.*_spec)%.lua$')
  for name in vim.spairs(spec and require(spec) or {}) do
    if (spec .. ' ' .. name):find(arg[1] or '', 1, true) then
      local result = spawn_case(spec, name)
      if result.code == 0 and result.signal == 0 then
        passed = passed + 1
        say('ok    ' .. name)
      else
        failed = failed + 1
        say(('FAIL  %s\n%s\n%s'):format(name, result.stdout, result.stderr))
      end
    end
  end
end
say(('Neovim %s: %d passed, %d failed'):format(vim.version(), passed, failed))
vim.cmd((failed > 0 or passed == 0) and 'cquit' or 'qall!')
