local author = require('author')
local equal, holds = author.equal, author.holds

local function names()
  return vim.tbl_map(function(line)
    return line:match('%S+')
  end, vim.fn.getline(3, '$'))
end

return {
  [':SkillList lists, sorts and opens skills with no file open'] = function()
    author.write({ ['skills/release-notes/SKILL.md'] = author.head, ['.claude/skills/zine/SKILL.md'] = '# Zine\n' })
    require('skillgauge').setup()
    vim.cmd.SkillList()
    holds(author.await_float('2 skills, by score'), '.claude/skills/zine')
    equal(names(), { 'zine', 'release-notes' })
    author.press('sss')
    holds(author.text(), 'by name')
    equal(names(), { 'release-notes', 'zine' })
    author.press('<CR>')
    author.await('the score', author.score)
    equal(#vim.lsp.get_clients(), 1)
    holds(author.place()[1], 'SKILL.md')
  end,

  ['the list follows the disk, and has the scores of the status line'] = function()
    local score = author.open('')
    vim.cmd.SkillList()
    holds(author.await_float('1 skill, by score'), ('%.1f %s'):format(score.composite, score.rating))
    author.write({ ['skills/zine/SKILL.md'] = '# Zine\n' })
    author.await_float('2 skills, by score')
  end,
}
