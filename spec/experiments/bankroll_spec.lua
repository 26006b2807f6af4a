local craps = require "craps"
local expect = require "spec.support.expect"
local lab = require "spec.support.lab"
local model = require "spec.support.model"

local column, fails, mixed, with = lab.column, expect.error, lab.mixed, lab.with
local ENGINES = { "direct", "compiled" }

describe("craps.bankroll_needed", function()
  local options = { strategy = mixed, sessions = 100, rolls = 30 }

  it("is that quantile of the most cash that a session needs", function()
    local needs = column(model(with(options, { bankroll = 1e9 })), "need")
    table.sort(needs)
    for _, engine in ipairs(ENGINES) do
      assert.equal(needs[95], craps.bankroll_needed(with(options, { engine = engine })))
    end
    assert.equal(needs[50], craps.bankroll_needed(with(options, { confidence = 0.5, workers = 2 })))
    assert.equal(needs[100], craps.bankroll_needed(with(options, { confidence = 1 })))
  end)

  it("does not depend on a bankroll, and nor does the long run", function()
    local flat = with(options, { strategy = lab.flat("field", 36) })
    assert.equal(craps.bankroll_needed(flat), craps.bankroll_needed(with(flat, { bankroll = 5 })))
    local bounded = with(flat, { bankroll = 5, win_goal = 1, stop_loss = 1, shooters = 1 })
    lab.close(1, craps.long_run(bounded).loss)
  end)

  it("is just enough, commission paid up front included", function()
    local buying =
      with(options, { strategy = lab.flat("buy4", 40), rules = { commission = "bet" } })
    local needed = craps.bankroll_needed(with(buying, { confidence = 0.9 }))
    assert.is_true(craps.simulate(with(buying, { bankroll = needed })).ended.bust <= 0.1)
    assert.is_true(craps.simulate(with(buying, { bankroll = needed - 1 })).ended.bust > 0.1)
  end)

  it("refuses a strategy that reads its money, even under pcall", function()
    for _, field in ipairs { "bankroll", "worth" } do
      local function peek(t)
        pcall(function()
          return t.point and t[field]
        end)
      end
      for _, engine in ipairs(ENGINES) do
        local peeking = with(options, { strategy = peek, engine = engine })
        fails("the strategy reads t.bankroll or t.worth", craps.bankroll_needed, peeking)
      end
    end
  end)
end)
