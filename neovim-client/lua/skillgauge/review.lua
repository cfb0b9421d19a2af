--- :SkillReview.
local M = {}

function M.start()
  require('skillgauge.jobs').start('skillgauge/review', 'reviewing', function(result)
    require('skillgauge.messages').info(result.message .. ' :SkillScore shows it.')
  end)
end

return M
