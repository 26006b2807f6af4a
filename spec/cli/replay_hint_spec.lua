-- The replay that an error suggests, given with the run's own flags, ends just before that error.
local command = require "spec.support.command"
local craps = require "craps"

describe("the replay that an error suggests", function()
  local folder = command.folder()
  teardown(function()
    folder:remove()
  end)

  folder:write("dear.lua", 'return function(t) t:bet("any7", 900) assert(t.rolls < 37) end')
  folder:write("idle.lua", "return function() end")
  folder:write(
    "later.lua",
    [[return function(t, memory)
        memory.start = memory.start or t.worth
        t:bet("pass", 10)
        assert(memory.start == 1000 or t.rolls < 2)
      end]]
  )
  local t = craps.table { bankroll = 1e6 }
  t:roll(2, 2)
  folder:write("table.txt", t:save())

  for name, case in pairs {
    ["with no lack of money"] = { "bankroll", "dear.lua" },
    ["in a later visit"] = { "sim", "later.lua --visits 3 --rolls 5" },
    ["under a limit in hours"] = { "sim", "dear.lua --bankroll 1e6 --hours 2" },
    ["under a limit in rolls"] = { "sim", "dear.lua --bankroll 1e6 --rolls 300" },
    ["from a saved table"] = { "sim", "dear.lua --from table.txt" },
  } do
    it("reaches one that came " .. name, function()
      local err = folder:run(case[1] .. " " .. case[2]).err
      local roll, hint = err:match "roll (%d+).*shows what led to it: ([^\n]*)"
      assert.equal(roll - 1, #folder:json(("replay %s %s"):format(case[2], hint)).ledger)
    end)
  end

  it("is left out where no ledger is long enough", function()
    local err = folder:run("sim idle.lua --win-goal 5 --sessions 1").err
    assert.matches("has not ended after 10000000 rolls; set %-%-rolls[^\n]*\n$", err)
  end)
end)
