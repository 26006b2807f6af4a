-- The work of one thread in threads.c. Returns a line for each task.
local core = require "craps.core"
local craps = require "craps"
local data = require "craps.base.data"

local lines = {}
for i, task in ipairs(require "spec.hosts.tasks") do
  lines[i] = task.name .. " " .. core.hash(data.canonical(task.run()))
end

-- Long enough for the threads to overlap, on the module's own dice and in the tuned loop.
craps.seed(7)
lines[#lines + 1] = data.canonical(craps.game():tally(200000))
lines[#lines + 1] = core.hash(craps.simulate({
  strategy = function(t)
    t:bet("field", 5)
  end,
  sessions = 5000,
}).tally)
return table.concat(lines, "\n")
