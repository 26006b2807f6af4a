local craps = require "craps"
local lab = require "spec.support.lab"

local with = lab.with

local TABLE = { rules = { min = 15 }, bankroll = 300, rolls = 25, sessions = 300 }

local function rounded(t)
  if t.point then
    t:bet("place6", 15)
    t:bet("place8", 15)
  end
end

local function fitted(t)
  for _, name in ipairs { "place6", "place8" } do
    if t.point and t:amount(name) == 0 then
      t:bet(name, t:fit(name, 18))
    end
  end
end

--- A martingale on bets from this box, which asks about them by this name.
local function doubling(box, asked)
  return function(t, memory)
    if t:lost(asked) then
      memory.stake = 30
    elseif t:won(asked) then
      memory.stake = nil
    end
    if t.point and t:count(box) == 0 then
      t:bet(box, memory.stake or 15)
    end
  end
end

--- Presses each win, and keeps the bet up with this method.
local function pressing(method)
  return function(t)
    if t.point then
      t[method](t, "place6", 18)
    end
    if t:won "place6" then
      t:press("place6", 18)
    end
  end
end

--- The warnings, which must be the same on every engine and however the sessions are divided.
local function warnings_of(strategy, changes)
  local options = with(with(TABLE, { strategy = strategy }), changes or {})
  local function run(more)
    return craps.simulate(with(options, more))
  end
  local found = run({ engine = "direct" }).warnings
  assert.same(found, run({ engine = "compiled" }).warnings)
  assert.same(found, run({ workers = 2 }).warnings)
  assert.same(
    found,
    craps.merge({ run { first = 2, sessions = 299 }, run { sessions = 1 } }).warnings
  )
  assert.same(found, craps.exact(options).warnings)
  return found
end

describe("a warning", function()
  for name, case in pairs {
    rounding = { "rounding", rounded, "$15 on place6 pays $17. Bet a multiple of $6, such as $18" },
    ["rounding at the maximum"] = { "rounding", rounded, "such as $12", { rules = { max = 15 } } },
    idle = { "idle", fitted, "no affordable bet on place6", { bankroll = 50 } },
    come = { "come", doubling("come", "come"), 'Ask about "come_bets"' },
    ["don't come"] = { "come", doubling("dont_come", "dont_come"), 'about "dont_come_bets"' },
    undone = { "undone", pressing "bet", "raised place6 to $36" },
  } do
    it("is given alike by every engine: " .. name, function()
      local found = warnings_of(case[2], case[4])
      assert.same({ 1, case[1] }, { #found, found[1].code })
      assert.matches(case[3], found[1].message, 1, true)
    end)
  end

  local function also_numbers(t, memory)
    memory.heard = t:lost "come6" ~= nil
    doubling("come", "come")(t, memory)
  end

  for name, case in pairs {
    ["wins are paid in full"] = { lab.flat("place6", 18) },
    ["the chip is small enough"] = { rounded, { rules = { min = 15, chip = 0.5 } } },
    ["the cash never runs short"] = { fitted, { bankroll = 5000 } },
    ["it asks about the numbers too"] = { also_numbers },
    ["it asks about the group"] = { doubling("come", "come_bets") },
    ["a press is left up"] = { pressing "ensure" },
  } do
    it("is not given where " .. name, function()
      assert.same({}, warnings_of(case[1], case[2]))
    end)
  end

  it("is in a replay too", function()
    local throws = assert(craps.parse_rolls "2-2 3-3")
    assert.equal("rounding", craps.replay({ strategy = rounded, throws = throws }).warnings[1].code)
  end)

  it("is never given for a stock bot at an ordinary table", function()
    for kind, items in pairs(require "craps.bots.catalogue") do
      for _, item in ipairs(items) do
        for _, min in ipairs { 1, 5, 10, 15, 25 } do
          local r = craps.simulate {
            strategy = craps[kind][item.name] {},
            rules = { min = min },
            bankroll = 20 * min,
            sessions = 40,
          }
          assert.same({}, r.warnings, ("%s at $%d"):format(item.name, min))
        end
      end
    end
  end)
end)

describe("a session that can never bet again", function()
  local options = { strategy = fitted, rules = { min = 15 }, bankroll = 52, win_goal = 20 }

  it("ends as bust after 1,000 rolls at a bare table", function()
    local r = craps.replay(with(options, { bankroll = 16, seed = 1, session = 1 }))
    assert.same({ "bust", 1000, 0 }, { r.ended, r.rolls, r.net })
  end)

  it("does so on every engine", function()
    local r = craps.simulate(with(options, { sessions = 200, engine = "compiled" }))
    assert.equal(
      r.tally,
      craps.simulate(with(options, { sessions = 200, engine = "direct" })).tally
    )
    local exact = craps.exact(with(options, { tolerance = 1e-9 }))
    assert.near(1, exact.ended.bust + exact.ended.win_goal, 1e-9)
    assert.near(exact.ended.bust, r.ended.bust, 0.1)
    assert.near(exact.survival[900], r.survival[900], 0.1)
    assert.is_true(r.survival[900] > 0.1)
  end)

  it("plays on to a limit on rolls or shooters", function()
    for key, limit in pairs { rolls = 1500, shooters = 200 } do
      local r = craps.replay(with(options, { bankroll = 16, [key] = limit, seed = 1, session = 1 }))
      assert.equal("limit", r.ended)
      assert.is_true(r.rolls > 1000)
    end
  end)

  it("is not one that only waits", function()
    local function patient(t)
      t:bet("field", t.rolls >= 1200 and 15 or 0)
    end
    local r = craps.replay(with(options, { strategy = patient, seed = 1, session = 1 }))
    assert.is_true(r.rolls > 1200)
  end)
end)
