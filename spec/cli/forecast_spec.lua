local errors = require "craps.cli.errors"
local forecast = require "craps.cli.forecast"
local internal = require "craps.internal"
local with = require("craps.base.data").with

local PLAN = { visits = 1, tolerance = 1e-15 }
local OUTLOOK = { share = 0.01, rolls = 50, states = 9, amounts = 900, arrivals = 1 }

--- All that is said of an analysis that has this outlook after each of its first three seconds.
local function advice(plan, outlook)
  local said, now = {}, 0
  local say, clock = errors.say, internal.clock
  function errors.say(format, ...)
    said[#said + 1] = format:format(...)
  end
  function internal.clock()
    return now
  end
  local watched = forecast.watched({ with(PLAN, plan) })[1]
  for second = 0, 3 do
    now = second
    watched.watch(with(OUTLOOK, outlook))
  end
  errors.say, internal.clock = say, clock
  return said
end

describe("the forecast of an exact analysis", function()
  for name, case in pairs {
    ["long sessions"] = { { win_goal = 1 }, { rolls = 9000 }, "3 minutes.*9000.*Set a limit" },
    ["many states"] = { { rolls = 200 }, { states = 1e5 }, "100000 ways. Give fewer %-%-rolls" },
    ["many amounts"] = { { shooters = 99 }, {}, "900 combinations.*fewer %-%-shooters" },
    ["many visits"] = { { visits = 500 }, {}, "500 visits.*fewer %-%-visits.*'craps sim'" },
    ["visits with goals"] = { { visits = 3, win_goal = 1 }, { arrivals = 70 }, "begin in 70 ways" },
    ["one of a series"] = { { label = "with unit = 5" }, {}, "^with unit = 5: .*%-%-engine exact" },
  } do
    it("gives the cause and a way out, once: " .. name, function()
      local said = advice(case[1], case[2])
      assert.equal(1, #said)
      assert.matches(case[3], said[1])
    end)
  end

  it("is silent if the wait is short", function()
    assert.same({}, advice({}, { share = 0.5 }))
  end)
end)
