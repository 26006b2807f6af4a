local craps = require "craps"
local data = require "craps.base.data"
local designs = require "spec.support.designs"
local expect = require "spec.support.expect"

local function edge_of(on_roll, start, options)
  options = options or {}
  options.variant = craps.variant { bets = { trial = { start = start, on_roll = on_roll } } }
  return craps.edge("trial", options)
end

local function by_sum(weights)
  return expect.weights(function(a, b)
    return weights[a + b] or 0
  end)
end

local function assert_pays(wanted, edge)
  assert.equal(#wanted, #edge.pays)
  for i, entry in ipairs(edge.pays) do
    assert.near(wanted[i][1], entry.pay, 1e-12)
    assert.near(wanted[i][2], entry.probability, 1e-12)
  end
end

describe("craps.edge", function()
  for line in io.lines "spec/fixtures/cases/edges.tsv" do
    local bet, options, field, value, fraction = line:match "^(.-)\t({.*})\t(.-)\t(.-)\t(.*)$"
    if bet then
      it(("gives the %s of %s %s"):format(field, bet, options), function()
        local found = craps.edge(bet, load("return " .. options)())
        assert.near(tonumber(value), found[field], 1e-9)
        if field == "edge" and fraction ~= "" then
          assert.equal(fraction, found.fraction)
        end
      end)
    end
  end

  it("lists the pays, lowest first", function()
    assert_pays(
      { { -1, 20 / 36 }, { 1, 14 / 36 }, { 2, 1 / 36 }, { 3, 1 / 36 } },
      craps.edge "field"
    )
    assert_pays({ { -1, 6 / 11 }, { 7 / 6, 5 / 11 } }, craps.edge "place6")
    assert_pays({ { -1.05, 2 / 3 }, { 1.95, 1 / 3 } }, craps.edge("buy4", { variant = "new_york" }))
    assert.near(1 / 6, craps.edge("world").push, 1e-15)
  end)

  it("rounds pays for an amount, by the house's chip", function()
    assert.equal("1/66", craps.edge("place6", { amount = 600 }).fraction)
    assert.equal("17/1100", craps.edge("place6", { amount = 5, rules = { chip = 0.01 } }).fraction)
    assert.equal("1/66", craps.edge("place6", { rules = { chip = 25 } }).fraction)
  end)

  it("adds odds, which dilute the edge", function()
    assert.equal("7/825", craps.edge("pass", { odds = 1 }).fraction)
    assert.equal("7/1870", craps.edge("come", { odds = true }).fraction)
    assert.equal("3/1100", craps.edge("dont_come", { odds = true }).fraction)
    assert.equal("1/66", craps.edge("put6", { odds = true }).fraction)
    assert.equal("7/495", craps.edge("pass", { odds = 0 }).fraction)
    assert.near(4.915632, craps.edge("pass", { odds = true }).sd, 1e-6)
    assert.is_true(craps.edge("pass", { odds = 1, amount = 1 }).edge > 7 / 825)
  end)

  it("finds none in odds alone", function()
    for _, name in ipairs { "pass_odds", "dont_pass_odds", "come_odds4", "dont_come_odds9" } do
      assert.same({ 0, "0/1" }, { craps.edge(name).edge, craps.edge(name).fraction })
    end
    assert.near(67 / 165, craps.edge("pass_odds").win, 1e-15)
  end)

  it("refuses what makes no sense", function()
    expect.error("did you mean 'place6' or 'place8'", craps.edge, "place7")
    expect.error("by name", craps.edge)
    expect.error("'field' takes no odds", craps.edge, "field", { odds = true })
    expect.error("over the house's limit", craps.edge, "pass", { odds = 4 })
    expect.error("odds must be", craps.edge, "pass", { odds = "2" })
    expect.error("multiple must be", craps.edge, "pass", { odds = -1 })
    expect.error("amount must be more than 0", craps.edge, "pass", { amount = 0 })
    expect.error("a multiple of the chip", craps.edge, "pass", { amount = 1.5 })
    local rules = { odds = 1e9 }
    expect.error("overflow", craps.edge, "pass", { amount = 1e9, odds = true, rules = rules })
  end)
end)

describe("the edge with loaded dice", function()
  it("follows the weights", function()
    local weights = expect.weights(function(a, b)
      return a + b == 7 and 5 or 6
    end)
    local place = craps.edge("place6", { weights = weights })
    assert.same({ "-1/12", 3.5 }, { place.fraction, place.rolls })
    assert.equal("-1/1", craps.edge("pass", { weights = by_sum { [7] = 1 } }).fraction)
  end)

  it("keeps a small chance accurate", function()
    local weights = by_sum { [7] = 1 << 29, [6] = 1 }
    local chance = (5 / (5 + 6 * 2 ^ 29)) ^ 6
    assert.near(1, craps.edge("repeater6", { weights = weights }).win / chance, 1e-12)
  end)

  it("is an error if the bet may never be decided", function()
    local never = "with these dice it may never be decided"
    expect.error({ "'place6'", never }, craps.edge, "place6", { weights = by_sum { [5] = 1 } })
    expect.error(never, craps.edge, "fire", { weights = by_sum { [4] = 1, [11] = 1 } })
    expect.error("never set one", craps.edge, "pass_odds", { weights = by_sum { [7] = 1 } })
  end)
end)

describe("the edge of a new bet", function()
  it("is an exact fraction", function()
    local options = { variant = designs.mine }
    assert.equal("1/6", craps.edge("doubles", options).fraction)
    assert.equal("0/1", craps.edge("two_hards", options).fraction)
    assert.equal("1/54", craps.edge("half_back", options).fraction)
  end)

  it("counts what is paid along the way", function()
    local rent = craps.edge("rent", { variant = designs.mine })
    assert.equal("1/4", rent.fraction)
    assert.near(0.75, rent.lose, 1e-12)
    assert.near(0.75 * math.sqrt(2), rent.sd, 1e-12)
    for n = 0, 20 do
      assert.near(0.75 * n - 1, rent.pays[n + 1].pay, 0)
      assert.near(1, rent.pays[n + 1].probability * 2 ^ (n + 1), 1e-12)
    end
  end)

  it("is still told if such pays come to too many totals", function()
    expect.error({ "its edge is 0.8130021", "too many totals" }, edge_of, function(roll)
      if roll.sum == 7 then
        return "lose"
      end
      return "pay", "1:" .. 20 + roll.sum
    end)
  end)

  it("has no fraction, but is right, if no stake makes every pay whole", function()
    local wanted = 0
    for way = 1, 36 do
      wanted = wanted - 1 / (1000 + way) / 36
    end
    local found = edge_of(function(roll)
      return "win", "1:" .. 994 + 6 * roll.a + roll.b
    end)
    assert.is_nil(found.fraction)
    assert.near(wanted, found.edge, 1e-15)
  end)

  it("is found for a long chain of states, each with its own pay", function()
    local found = edge_of(function(roll, count)
      if roll.sum == 7 or count == 30000 then
        return "win", count
      end
      return "stay", count + 1
    end, 1)
    assert.near(-6, found.edge, 1e-12)
    assert.near(math.sqrt(30), found.sd, 1e-10)
    assert.is_true(found.pays[#found.pays].probability > 0)
  end)

  local function walk(up, top)
    return function(roll, height)
      height = height + (roll.a <= up and 1 or -1)
      if height == top then
        return "win", 1
      elseif height == 0 then
        return "lose"
      end
      return "stay", height
    end
  end

  it("is found for a walk that takes millions of rolls", function()
    local found = edge_of(walk(3, 5000), 2000)
    assert.equal("1/5", found.fraction)
    assert.near(2000 * 3000, found.rolls, 1e-3)
    assert.near(7 / 8, edge_of(walk(4, 5000), 3).win, 1e-11)
  end)

  local function scramble(roll, state)
    if roll.sum == 7 then
      return "win", 1 + state % 2
    end
    return "stay", (31 * state + 6 * roll.a + roll.b) % 2048
  end

  it("is found for tangled states", function()
    -- Only parity counts, and it flips on 15 of the 30 rolls that are not a 7.
    assert.near(-1 - 5 / 12, edge_of(scramble, 0).edge, 1e-12)
  end)

  it("is an error if it all but never ends", function()
    expect.error("takes too long to be decided", edge_of, function(roll, streak)
      if streak == 300 then
        return "lose"
      end
      return "stay", roll.sum == 2 and streak + 1 or 0
    end, 0)
  end)

  it("can be interrupted, and so can making the bet", function()
    local declaration = { bets = { trial = { start = 0, on_roll = scramble } } }
    expect.interrupted(craps.edge, "trial", { variant = craps.variant(declaration) })
    expect.interrupted(craps.variant, declaration)
  end)
end)

describe("the edge of every spot", function()
  local STAKE, SESSIONS = 1320, 6000
  local sampled = {}

  local function mean_pay(found)
    local mean = 0
    for _, entry in ipairs(found.pays) do
      mean = mean + entry.pay * entry.probability
    end
    return mean
  end

  --- Plays one bet, always working, to its decision.
  local function one_bet(name, odds)
    return function(t, memory)
      memory.placed = memory.placed or t:bet(name, STAKE)
      if t:won(name) then
        t:take_down(name)
      end
      if odds then
        t:odds(name)
      end
      for up in t:bets() do
        t:working(up, true)
      end
      if memory.placed and t:count() == 0 then
        t:leave()
      end
    end
  end

  --- Five standard errors leave room for hundreds of comparisons, and for long shots.
  local function assert_sample_agrees(variant, name, odds)
    local found = craps.edge(name, { variant = variant, amount = STAKE, odds = odds })
    local case = name .. data.canonical(found)
    if sampled[case] then -- many bets are the same in several variants
      return
    end
    sampled[case] = true
    local sample = craps.simulate {
      strategy = one_bet(name, odds),
      variant = variant,
      bankroll = 1e6,
      rolls = 1e6,
      sessions = SESSIONS,
    }
    local root = math.sqrt(SESSIONS)
    assert.near(mean_pay(found), sample.net.mean / STAKE, 5 * found.sd / root, name)
    assert.near(found.win, sample.ahead, 5 * math.sqrt(found.win * (1 - found.win)) / root, name)
    assert.near(found.edge, sample.edge.mean, 5 * found.sd / root * STAKE / sample.wagered, name)
  end

  for _, variant in ipairs(designs.ALL) do
    it("of " .. variant.name .. " agrees with sampling", function()
      for _, name in ipairs(variant.bets) do
        local flat = name:gsub("_odds", "")
        if flat:find "come%d" then -- these are reached through the box
          local found = craps.edge(name, { variant = variant })
          assert.near(1, found.win + found.lose + found.push, 1e-12, name)
          assert.is_string(found.fraction)
        else
          assert_sample_agrees(variant, flat, flat ~= name)
          if flat ~= name and flat:find "pass" and variant.name ~= "new_york" then
            assert_sample_agrees(variant, (flat:gsub("pass", "come")), true)
          end
        end
      end
    end)
  end
end)
