-- Version 2 of the tally, which users have stored: never rewrite its fixture.
local command = require "spec.support.command"
local craps = require "craps"
local dkjson = require "dkjson"
local expect = require "spec.support.expect"
local sign = require "spec.support.sign_tally"

local FIXTURE = "spec/fixtures/results/tally-2.json"
local FIGURES = { "totals", "distribution", "broke", "warnings", "bets", "drawdown", "hands" }

local function today(first, sessions)
  return craps.simulate {
    strategy = function(t)
      t:bet("place6", 15)
      t:bet("field", 5)
    end,
    details = true,
    rolls = 8,
    bankroll = 40,
    seed = 23,
    first = first,
    sessions = sessions,
  }
end

describe("a tally of version 2", function()
  local stored = dkjson.decode(command.read_file(FIXTURE))

  local function read(tally)
    return craps.merge { { tally = tally, settings = stored.settings } }
  end

  it("opens whole, from the command too", function()
    assert.matches("^craps%-tally 2 .* warning .* drawdowns .* bet .* hand ", stored.tally)
    local shown = dkjson.decode(command.run({ "merge", FIXTURE, "--format", "json" }).out)
    for _, key in ipairs(FIGURES) do
      assert.same(stored[key], read(stored.tally)[key], key)
      assert.same(stored[key], shown[key], key)
    end
    assert.equal(stored.tally, shown.tally)
  end)

  it("merges with one written now", function()
    local late, whole = today(13, 20), today(1, 32)
    local merged = craps.merge { { tally = stored.tally, settings = late.settings }, late }
    merged.warnings[1].message = whole.warnings[1].message -- its wording is free to change
    for _, key in ipairs(FIGURES) do
      assert.same(whole[key], merged[key], key)
    end
  end)

  it("is refused if its sections make no sense, whatever its checksum", function()
    local body = stored.tally:gsub(" %d+$", "")
    for old, new in pairs {
      ["^craps%-tally 2"] = "craps-tally 1",
      [" warning 0 "] = " warning 99 ",
      [" drawdowns %d+"] = " drawdowns 1",
      [" bet 5 102 "] = " bet 5 122 ", -- out of order
      [" hand %d+"] = " hand 0",
      [" hand "] = " foot ",
    } do
      expect.error("the tally is damaged", read, sign((body:gsub(old, new, 1))))
    end
  end)

  it("is written only where version 1 would not do", function()
    assert.matches("^craps%-tally 1 ", craps.simulate({ strategy = type, sessions = 1 }).tally)
  end)
end)

describe("a result of release 0.1.0", function()
  it("gains reached_goal, broke and warnings", function()
    local stored = dkjson.decode(command.read_file "spec/fixtures/released/file.json")
    local reached, broke = 0, 0
    for _, entry in ipairs(stored.distribution) do
      reached = reached + (entry.net >= 120 and entry.share or 0)
      broke = broke + (100 + entry.net < 5 and entry.share or 0)
    end
    local r = craps.merge { stored }
    assert.is_true(reached > 0 and broke > 0)
    assert.near(reached, r.reached_goal, 1e-12)
    assert.near(broke, r.broke, 1e-12)
    assert.same({}, r.warnings)
  end)
end)
