local command = require "spec.support.command"
local craps = require "craps"
local data = require "craps.base.data"
local designs = require "spec.support.designs"
local expect = require "spec.support.expect"

local ROUND = { 1, 2, 3, 4, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 250, 500, 1000 }

local function design(options)
  options.variant = designs.named
  return craps.design(options)
end

local function edge_of(options, pays)
  local rules = data.copy(options.rules or {})
  rules.pays = rules.pays or {}
  rules.pays[options.bet] = pays
  return craps.edge(
    options.bet,
    { variant = designs.named, rules = rules, weights = options.weights }
  )
end

local function compare(a, b)
  return a < b and -1 or a > b and 1 or 0
end

--- Every table that keeps the order, each with the figures that craps.edge gives it.
local function brute_force(options)
  local rows, tables = {}, {}
  for _, row in ipairs(edge_of(options).outcomes) do
    rows[#rows + 1] = row.pay > 0 and row or nil
  end
  local function choose(at, pays)
    if not rows[at] then
      local found = edge_of(options, pays)
      tables[#tables + 1] = { pays = data.copy(pays), edge = found.edge, sd = found.sd }
      return
    end
    local choices = options.choices[1] and options.choices or options.choices[rows[at].name]
    for _, pay in ipairs(choices) do
      local last = rows[at - 1]
      if not last or compare(pay, pays[last.name]) == compare(rows[at].pay, last.pay) then
        pays[rows[at].name] = pay
        choose(at + 1, pays)
      end
    end
  end
  choose(1, {})
  return tables
end

local function within(range, value)
  return not range or value >= range[1] - 1e-12 and value <= range[2] + 1e-12
end

local function assert_as_brute_force(options)
  local all, fitting, middle = brute_force(options), {}, (options.edge[1] + options.edge[2]) / 2
  for _, each in ipairs(all) do
    fitting[#fitting + 1] = within(options.edge, each.edge) and within(options.sd, each.sd) and each
      or nil
  end
  table.sort(fitting, function(a, b)
    local nearer = math.abs(b.edge - middle) - math.abs(a.edge - middle)
    return nearer > 1e-12 or nearer > -1e-12 and a.sd < b.sd
  end)
  local found = design(options)
  assert.is_true(#fitting > 1 and #fitting < #all)
  assert.same(
    { #all, #fitting, math.min(#fitting, options.top or 20) },
    { found.tried, found.count, #found.tables }
  )
  for i, each in ipairs(found.tables) do
    assert.near(fitting[i].edge, each.edge, 1e-12)
    assert.near(fitting[i].sd, each.sd, 1e-11)
    for name, pay in pairs(fitting[i].pays) do
      assert.equal(pay, each.pays[name])
    end
  end
end

describe("craps.design", function()
  it("finds the 62 tables of Long Hand", function()
    local found = design { bet = "long_hand", edge = { 0.04, 0.06 }, choices = ROUND }
    assert.same({ 62, 11628, 20 }, { found.count, found.tried, #found.tables })
    assert.is_nil(found.nearest)
  end)

  describe("agrees with brute force", function()
    it("on equal pays, ties, and edges at the very ends", function()
      local choices = { 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 15, 16, 20 }
      assert_as_brute_force { bet = "pairs", edge = { 0, 10 / 36 }, choices = choices, top = 7 }
    end)

    it("with a range for sd, and loaded dice", function()
      local weights = expect.weights(function(a, b)
        return a + b == 7 and 9 or 10
      end)
      local choices = { 1, 2, 3, 5, 10, 25, 100 }
      assert_as_brute_force {
        bet = "long_hand",
        edge = { -0.5, 0.6 },
        sd = { 1.5, 4 },
        choices = choices,
        weights = weights,
      }
    end)

    it("on a stock bet, with a list for each level", function()
      local choices =
        { [4] = { 25, 40, 200 }, [5] = { 300, 25, 200, 250 }, [6] = { 250, 500, 1000, 2000 } }
      assert_as_brute_force { bet = "fire", edge = { -0.1, 0.25 }, choices = choices }
    end)

    it("on a bet that is paid along the way", function()
      assert_as_brute_force {
        bet = "toll",
        edge = { -0.3, 0.2 },
        choices = { 0.1, 0.3, 0.7, 1, 2, 5 },
        sd = { 1, 9 },
      }
    end)

    it("on the field and the horn's kin", function()
      for _, bet in ipairs { "field", "world", "c_and_e" } do
        local choices = { 1, 2, 3, 4, 5.5, 7 }
        assert_as_brute_force { bet = bet, edge = { -0.3, 0.5 }, choices = choices, top = 1 }
      end
    end)

    it("on bets with commission, and bets that travel", function()
      for bet, rules in pairs {
        buy6 = { commission_rate = 0.3 },
        lay6 = { commission = "bet" },
        come = {},
        dont_come = {},
      } do
        local choices = { 0.25, 0.5, 0.75, 1, 1.25, 2 }
        assert_as_brute_force { bet = bet, rules = rules, edge = { 0, 0.3 }, choices = choices }
      end
    end)

    it("on a bet with one pay", function()
      assert_as_brute_force {
        bet = "dont_pass",
        edge = { 0, 0.3 },
        choices = { 0.25, 0.5, 0.75, 1, 2 },
      }
    end)
  end)

  it("gives pays that are ready for the house rule, with unpaid levels at 0", function()
    for bet, choices in pairs {
      fire = { 20, "31 for 1", 250, 500 },
      replay = { 60, 80, 100, 150, 400, 900, 999 },
      any7 = { 4.5 },
    } do
      local best = design({ bet = bet, edge = { -9, 1 }, choices = choices }).tables[1]
      local found = edge_of({ bet = bet }, best.pays)
      assert.near(found.edge, best.edge, 1e-12)
      assert.near(found.sd, best.sd, 1e-10)
    end
    local choices = { 20, "20:1", "31 for 1", 250 }
    local found = design { bet = "fire", edge = { -9, 1 }, choices = choices }
    assert.same({ 1, { 0, 0, 0, 20, "31 for 1", 250 } }, { found.count, found.tables[1].pays })
  end)

  it("keeps the order of the pays in force", function()
    local rules = { pays = { pairs = { boxcars = 20, low = 0 } } }
    local found = design { bet = "pairs", rules = rules, edge = { 0, 1 }, choices = { 10, 15 } }
    assert.same({ aces = 10, boxcars = 15, low = 0 }, found.tables[1].pays)
  end)

  it("gives the nearest tables on both sides when none fits", function()
    local options =
      { bet = "long_hand", edge = { 0.2, 0.2001 }, choices = { 1, 2, 3, 5, 10, 25, 100 } }
    local below, above = -math.huge, math.huge
    for _, each in ipairs(brute_force(options)) do
      below = each.edge < 0.2 and math.max(below, each.edge) or below
      above = each.edge > 0.2 and math.min(above, each.edge) or above
    end
    local found = design(options)
    assert.same({ 0, {} }, { found.count, found.tables })
    assert.near(below, found.nearest.below.edge, 1e-12)
    assert.near(above, found.nearest.above.edge, 1e-12)
  end)

  it("tells when it is sd that nothing fits, or that no table can be made", function()
    local found = design { bet = "any7", edge = { 0, 0.2 }, sd = { 0, 1 }, choices = { 4, 5 } }
    assert.near(craps.edge("any7").sd, found.nearest.sd[1], 1e-12)
    assert.near(math.sqrt(5), found.nearest.sd[2], 1e-12)
    found = design { bet = "fire", edge = { 0, 1 }, choices = { 4, 5 } }
    assert.same({ count = 0, tried = 0, tables = {}, nearest = {} }, found)
  end)

  local many = {}
  for i = 1, 200 do
    many[i] = i
  end

  it("refuses a search that is too large, with its size", function()
    local options = { bet = "long_hand", edge = { 0, 0.1 }, choices = many }
    expect.error("the search has 2535650040 tables, over the limit of 1000000000", design, options)
  end)

  it("can be interrupted", function()
    expect.interrupted(
      design,
      { bet = "long_hand", edge = { -99, 1 }, choices = { table.unpack(many, 1, 100) } }
    )
  end)

  it("names what is wrong with its options", function()
    for text, changes in pairs {
      ["unknown bet 'fyre'"] = { bet = "fyre" },
      ["bet must be a string"] = { bet = 6 },
      ["odds are always true"] = { bet = "put_odds4" },
      ["none of its outcomes pays"] = {
        rules = { pays = { pairs = { low = 0, aces = 0, boxcars = 0 } } },
      },
      ["edge must be a range of two numbers"] = { edge = 0.05 },
      ["such as { 0.04, 0.06 }, not 4"] = { edge = { 4, 6 } },
      ["edge must give its lower end first"] = { edge = { 0.2, 0.1 } },
      ["sd must be a range"] = { sd = { 0, 0 / 0 } },
      ["top must be a whole number"] = { top = 0 },
      ["choices must have at least one"] = { choices = {} },
      ["choices[2] must be a pay"] = { choices = { 1, 0 } },
      ["choices.ace is not among the outcomes that pay"] = { choices = { ace = { 1 } } },
      ["no list for the outcome 'boxcars'"] = { choices = { aces = { 9 }, low = { 2 } } },
      ["unknown option 'amount'"] = { amount = 5 },
    } do
      local options = { bet = "pairs", edge = { 0, 0.1 }, choices = ROUND }
      for key, value in pairs(changes) do
        options[key] = value
      end
      expect.error(text, design, options)
    end
  end)
end)

describe("the command", function()
  local folder
  local FILE = [[
return { name = "mine", extends = "casino", bets = { pairs = {
  about = "A pair <b>on one roll</b>.",
  pays = { low = 3, ["=aces"] = "12 for 1" },
  on_roll = function(roll)
    if not roll.hard then return "lose" end
    return "win", roll.sum == 2 and "=aces" or "low"
  end } } }]]

  lazy_setup(function()
    folder = command.folder()
    folder:write("mine.lua", FILE)
  end)
  lazy_teardown(function()
    folder:remove()
  end)

  local function output(arguments)
    local ran = folder:run(arguments .. " --variant mine.lua")
    assert.equal(0, ran.status, ran.err)
    return ran.out
  end

  it("edge prints the designer's table in every format, and a user's text stays text", function()
    assert.matches(
      "=aces +11 to 1 +0%.027778 +1 in 36 +0%.305556\n.*Return to player +88%.889%%",
      output "edge pairs"
    )
    assert.matches(",11,0%.02777+6,'=aces,36,0%.3055", output "edge pairs --format csv")
    assert.matches("A pair &lt;b&gt;", output "edge pairs --format html", 1, true)
    local json = folder:json "edge pairs --variant mine.lua --rule 'pays.pairs.low=5 for 1'"
    assert.same({ "low", 4 }, { json.outcomes[2].name, json.outcomes[2].pay })
    assert.matches("pairs +A pair <b>on one roll", output "list bets")
  end)

  it("edge takes a point and lengths", function()
    local json = folder:json "edge pass --point 4 --lengths 2"
    assert.same({ "1/3", 4, 3 }, { json.fraction, json.settings.point, #json.lengths })
  end)

  it("edge lists fair odds in a sentence, after the bets that can be chosen", function()
    local text = output "edge"
    assert.matches("Swing\n +dont_come .*\nOdds %(come_odds, ", text)
    assert.not_matches("come_odds4", text)
    assert.matches("\n  come_odds4 ", output "edge --srr 7")
  end)

  it("design gives craps.design, however the range is typed", function()
    local wanted =
      craps.design { bet = "fire", edge = { 0.1, 0.15 }, choices = { 25, 40, 250, 300, 500, 1000 } }
    for _, range in ipairs { "10%,15%", "10-15%", "0.1..0.15" } do
      local json = folder:json("design fire --choices 25,40,250,300,500,1000 --edge " .. range)
      assert.same({ wanted.count, wanted.tables[1].pays }, { json.count, json.tables[1].pays })
    end
    local ran = folder:run "design fire --choices 25,40,250 --edge 10,15"
    assert.matches("--edge must be a range such as 4%,6%", ran.err, 1, true)
  end)

  it("design takes a list for one outcome, and shows the nearest when nothing fits", function()
    local search = "design pairs --choices 8,10,12 --choices low=3 --edge "
    assert.matches("\npairs,true,[^\n]*,3,12\n$", output(search .. "8%,9% --format csv"))
    assert.matches(
      "below is%s8%.333%%.%sThe%snearest%sedge%sabove%sis%s13%.889%%",
      output(search .. "9%,10%")
    )
    assert.matches("<table", output(search .. "0,50% --format html"))
  end)
end)
