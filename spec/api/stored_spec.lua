-- What users have stored. Release 0.1.0 wrote the JSON in spec/fixtures/released: never rewrite it.
local command = require "spec.support.command"
local craps = require "craps"
local dkjson = require "dkjson"

local FOLDER = "spec/fixtures/released"

local RUNS = {
  file = "strategy.lua --strict none --min 5 --max 500 --bankroll 100 --win-goal 120 "
    .. "--stop-loss 99 --rolls 20 --sessions 600",
  stock = "iron_cross --min 10 --rolls 10 --sessions 200",
  variant = "martingale --set bet=doubles --variant variant.lua --rolls 10 --sessions 200",
}

local function json_of(script)
  local ran = command.shell(script .. " --format json", { cwd = FOLDER })
  assert.equal(0, ran.status, ran.err)
  return dkjson.decode(ran.out)
end

local function assert_same_figures(wanted, found)
  for _, key in ipairs { "sessions", "totals", "ended", "refused", "distribution", "survival" } do
    assert.same(wanted[key], found[key], key)
  end
end

describe("a shard written by 0.1.0", function()
  for name, run in pairs(RUNS) do
    it("opens whole: " .. name, function()
      local stored = dkjson.decode(command.read_file(("%s/%s.json"):format(FOLDER, name)))
      assert_same_figures(stored, json_of(("craps merge %s.json"):format(name)))
    end)

    it("merges with one written now: " .. name, function()
      local merge = ("craps sim %s --shard 2/2 | craps merge %s.json -"):format(run, name)
      assert_same_figures(json_of("craps sim " .. run), json_of(merge))
    end)
  end

  it("from the library merges with a result of the same function", function()
    local strategy = dofile(FOLDER .. "/strategy.lua")
    local stored = dkjson.decode(command.read_file(FOLDER .. "/library.json"))
    local options = { strategy = strategy, strict = {}, rolls = 5, sessions = 50, first = 51 }
    local merged = craps.merge { stored, craps.simulate(options) }
    options.first, options.sessions = 1, 100
    assert_same_figures(craps.simulate(options), merged)
  end)
end)

describe("a variant keeps its hash:", function()
  local hashes = {
    casino = "ce9138493e76da01",
    crapless = "b652d5a521213cd1",
    high_point = "bc4d761e699f9b67",
    new_york = "82480f09f5f48008",
    simplified = "2f122c0cc1d12b36",
    own = "11ab40f869ccc3cf",
  }
  for name, hash in pairs(hashes) do
    it(name, function()
      local variant = name == "own" and dofile(FOLDER .. "/variant.lua") or name
      local result = craps.simulate { strategy = function() end, variant = variant, sessions = 1 }
      assert.equal(hash, result.settings.variant_hash)
    end)
  end
end)
