local author = require('author')
local equal, holds = author.equal, author.holds

local folder = 'skills/release-notes/'
local body = [[
3. Read 😀 [the style guide](references/style.md#tense), and keep `references/style.md` open.

## Rare cases

When a release is pulled, follow [the tense](references/style.md#tense) and say why.

### Hotfixes

```bash
## not a heading
git tag --list
```

## Limits

Never invent a change. See [hotfixes](#hotfixes).
]]
local files = { ['references/style.md'] = '# Style\n\n## Tense\n\nWrite in the past tense.\n' }

local function await_text(part)
  author.await('the text ' .. part, function()
    return author.text():find(part, 1, true)
  end)
end

--- Save everything, and have the command line confirm that nothing is broken.
local function assert_sound()
  vim.cmd('silent wall')
  local checked = vim.system({ 'skillgauge', 'check', '--fail-on', 'warning', 'skills' }, { text = true }):wait()
  assert(checked.code == 0, checked.stdout .. checked.stderr)
  author.await('no error or warning', function()
    return author.score() and author.score().errors + author.score().warnings == 0
  end)
end

return {
  ['renaming a file moves it and every mention'] = function()
    author.open(body, files)
    author.go_to('references/style.md')
    vim.lsp.buf.rename('references/voice.md')
    await_text('references/voice.md')
    equal(author.text(), author.head .. body:gsub('style%.md', 'voice.md'))
    equal(vim.fn.readdir(folder .. 'references'), { 'voice.md' })
    equal(author.read(folder .. 'references/voice.md'), files['references/style.md'])
    assert_sound()
  end,

  ['renaming a heading in a reference file repoints its anchors'] = function()
    author.open(body, files)
    author.edit(folder .. 'references/style.md')
    author.await('the score', author.score)
    author.go_to('Tense')
    vim.lsp.buf.rename('Past tense')
    await_text('## Past tense')
    equal(author.text(folder .. 'SKILL.md'), author.head .. body:gsub('#tense', '#past-tense'))
    assert_sound()
  end,

  ['renaming the skill moves its folder, and the score follows'] = function()
    author.open(body, files)
    author.go_to('release-notes')
    vim.lsp.buf.rename('change-log')
    author.await('the new folder', function()
      return author.place()[1] == 'skills/change-log/SKILL.md'
    end)
    holds(author.text(), 'name: change-log\n')
    equal(vim.fn.readdir('skills'), { 'change-log' })
    assert_sound()
    holds(author.score().uri, '/change-log/SKILL.md')
  end,

  ['a rename onto another file is refused with the reason'] = function()
    author.open(body, { ['references/voice.md'] = '# Voice\n', ['references/style.md'] = files['references/style.md'] })
    author.go_to('references/style.md')
    vim.lsp.buf.rename('references/voice.md')
    author.told('voice.md')
    equal({ author.text(), author.read(folder .. 'references/voice.md') }, { author.head .. body, '# Voice\n' })
  end,

  ['extracting a section moves it whole, and repoints its links'] = function()
    author.open(body, files)
    author.go_to('Rare cases')
    author.act('Move this section to references/')
    await_text('[hotfixes](references/rare-cases.md#hotfixes)')
    holds(author.text(), '(references/rare-cases.md)')
    assert(not author.text():find('git tag'))
    assert_sound()
    local moved = author.read(folder .. 'references/rare-cases.md')
    holds(moved, '[the tense](style.md#tense) and say why')
    holds(moved, '```bash\n## not a heading\ngit tag --list\n```')
  end,

  ['CTRL-] goes to the mentioned heading'] = function()
    author.open(body, files)
    author.go_to('tense)')
    vim.lsp.buf.definition()
    author.await('the jump', function()
      return vim.deep_equal(author.place(), { folder .. 'references/style.md', 3 })
    end)
  end,

  ['a wrong flag is fixed to the one that the script has'] = function()
    local script = 'import argparse\np = argparse.ArgumentParser()\np.add_argument("--since")\np.parse_args()\n'
    author.open('3. Run `python3 scripts/list.py --sinse v1`.\n', { ['scripts/list.py'] = script })
    author.await_finding('unknown-flag')
    author.go_to('--sinse')
    author.act('Use --since')
    author.await_gone('unknown-flag')
    holds(author.text(), 'list.py --since v1')
  end,

  ['a fix reaches a script that is not open'] = function()
    local script = folder .. 'scripts/list.py'
    author.write({ [script] = 'print("v1")\n' })
    vim.fn.setfperm(script, 'rwxr-xr-x')
    author.open('3. Run `./scripts/list.py v1`.\n')
    author.await_finding('script-not-executable')
    author.go_to('scripts/list.py')
    author.act('Add a shebang')
    author.await_gone('script-not-executable')
    equal(author.text(script), '#!/usr/bin/env python3\nprint("v1")\n')
  end,

  ['the code lens shows the score and opens the report'] = function()
    local score = author.open('')
    local lens = author.await('the code lens', function()
      local first = vim.lsp.codelens.get(vim.lsp.codelens.enable and { bufnr = 0 } or 0)[1]
      return first and (first.lens or first)
    end)
    holds(lens.command.title, ('%.1f'):format(score.composite))
    vim.lsp.codelens.run()
    author.await_float('Best next steps')
  end,
}
