-- Copying, saving and restoring a table.
local command = require "spec.support.command"
local core = require "craps.core"
local craps = require "craps"
local expect = require "spec.support.expect"
local fuzz = require "spec.fuzz.tables"
local random = require "spec.support.random"
local tables = require "spec.support.tables"

--- Written in format 1: never rewrite it.
local FIXTURE = command.read_file "spec/fixtures/tables/format-1.txt"

local function edited(old, new)
  local from, to = FIXTURE:find(old, 1, true)
  return FIXTURE:sub(1, assert(from, old) - 1) .. new .. FIXTURE:sub(to + 1)
end

--- Options for dice of every kind.
local DICE = {
  { weights = expect.weights(math.max) },
  { throws = craps.parse_rolls(("3-4 2-2 6-2 1-3 5-6 4-4 "):rep(10)) },
}
for _, generator in ipairs(core.generators) do
  DICE[#DICE + 1] = { generator = generator, seed = 5 }
end

describe("a table", function()
  local function restored(t, variant)
    return craps.restore(t:save(), { variant = variant })
  end
  for how, renew in pairs { restored = restored, copied = craps.table().copy } do
    it(how .. " before every roll plays on as one that never was", function()
      math.randomseed(2)
      for trial = 1, 2 * #DICE do
        local variant, rules, spots = tables.setting(trial)
        local function new_table()
          local dice = craps.dice(DICE[trial % #DICE + 1])
          return craps.table({ variant = variant, rules = rules, dice = dice }):join { name = "B" }
        end
        local kept, renewed = new_table(), new_table()
        for _ = 1, 30 do
          for place = 1, 8 do
            local at = place % 2 + 1
            assert.equal(tables.move(variant, spots, kept.seats[at], renewed.seats[at]))
          end
          renewed = how == "copied" and renew(renewed) or renew(renewed, variant)
          assert.equal(tables.whole_view(kept), tables.whole_view(renewed))
          kept:roll()
          renewed:roll()
          assert.equal(kept:save(), renewed:save())
        end
      end
    end)
  end

  it("and its copy do not touch each other, or the module's dice", function()
    craps.seed(4)
    local t = craps.table()
    local twin, before = t:copy(), t:save()
    twin:join():bet("field", 5)
    local roll = twin:roll()
    assert.equal(before, t:save())
    assert.same({ roll.sum, roll.a, roll.b }, { craps.roll_dice() })
  end)

  it("keeps any name, and every house rule", function()
    local rules = {
      limits = { fire = { min = 1, max = 5 }, place6 = { max = 60 } },
      max_pay = 250.5,
      dont_odds = { [4] = 1 / 3 },
      commission_rate = 0.04,
      commission_rounding = "nearest",
      pays = { two = "59:2", replay = { [6] = { [3] = 75 } } },
      working = { hard = true },
    }
    for _, name in ipairs { "", "true", "12", 'a "b"\\\n\r\0\255 é', "\nend 3\n" } do
      local t = craps.table { name = name, rules = rules }
      local again = craps.restore(t:save())
      assert.equal(name, again.name)
      for rule in pairs(rules) do
        assert.same(t.rules[rule], again.rules[rule])
      end
    end
    assert.matches("\nrule commission_rate 0.04\n", craps.table({ rules = rules }):save(), 1, true)
  end)
end)

describe("a saved table", function()
  it("of format 1 opens whole, and plays on", function()
    local bob = craps.restore(FIXTURE)
    local ann = bob.seats[1]
    assert.same({ "Ann", 'Bob "B"', 5, 6 }, { ann.name, bob.name, ann.point, ann.rolls })
    assert.same(
      { { 4 }, { 3, 4, 5, 6 }, 1 },
      { ann:state "fire", ann:state "small", ann:state "repeater6" }
    )
    assert.same(
      { { 4 }, { "1-3", "2-2", "1-4", "3-3", "4-4" } },
      { ann:state "replay", ann:state "hot_roller" }
    )
    assert.same({ 14, false, 5 }, { ann:won "place8", bob:is_working "hard6", bob:amount "come8" })
    assert.equal(FIXTURE, bob:save())
    assert.same({ 7, 10, 5 }, { bob:roll().sum, bob:roll().sum, bob:roll().sum })
  end)

  it("opens as editors save it", function()
    local windows = "\u{FEFF}" .. FIXTURE:gsub("\n", " \r\n\r\n")
    for _, text in ipairs { windows, FIXTURE:sub(1, -2), (FIXTURE:gsub("\n +", "\n\t")) } do
      assert.equal(FIXTURE, craps.restore(text):save())
    end
  end)

  it("is shown rightly in the manual", function()
    local shown = command.read_file("docs/games.md"):match "```text\n(craps table 1.-)```"
    assert.equal(14, craps.restore(shown):won "place6")
  end)

  it("that is cut anywhere says so", function()
    for length = 0, #FIXTURE - 2 do
      expect.error("is cut short", craps.restore, FIXTURE:sub(1, length))
    end
    for line in FIXTURE:gmatch "\n[^\n]+" do
      expect.error("the saved table is ", craps.restore, edited(line, ""))
    end
    expect.error("lacks 1 of the lines", craps.restore, edited("  bet place8 12 on\n", ""))
  end)

  it("of a newer version, or that is none, says so", function()
    expect.error("version 2, newer than", craps.restore, edited("craps table 1", "craps table 2"))
    expect.error("not a saved table", craps.restore, "os.exit(1)")
    expect.error("must be a string", craps.restore, {})
  end)

  it("of another variant says so", function()
    local own = craps.table({ variant = tables.OWN }):save()
    local namesake = craps.variant { name = "own", extends = "casino" }
    expect.error("another variant, 'own': give it as variant", craps.restore, own)
    expect.error("another variant named 'own'", craps.restore, own, { variant = namesake })
    expect.error("another variant: 'casino'", craps.restore, FIXTURE, { variant = "crapless" })
    expect.error("another variant", craps.restore, edited("variant casino", "variant later"))
  end)

  for cause, edit in pairs {
    ["its point does not follow"] = { "\npoint 5", "\npoint 9" },
    ["7 is never the point"] = { "\npoint 5", "\npoint 7" },
    ["rolls and of shooters disagree"] = { "\nshooter 1", "\nshooter 4" },
    ["cash is out of range"] = { "cash ", "cash -" },
    ["pass_odds has no flat bet"] = { "bet pass 10", "bet field 10" },
    ["pass_odds is over its limit"] = { "bet pass_odds 40", "bet pass_odds 45" },
    ["pass is under its minimum"] = { "bet pass 10", "bet pass 4" },
    ["pass cannot be called"] = { "bet pass 10", "bet pass 10 off" },
    ["fire is over its limit"] = { "bet fire 5", "bet fire 6" },
    ["pass is bet twice"] = { "bet pass_odds 40", "bet pass 10" },
    ["unknown bet 'place7'"] = { "bet place8", "bet place7" },
    ["repeater6 has no state"] = { "repeater6 1 locked state 1", "repeater6 1 locked state 6" },
    ["place8 cannot have been settled"] = { "win 14", "win 15" },
    ["come8 is under its minimum"] = { "bet dont_pass 10", "bet dont_pass 10\nbet dont_come8 4" },
    ["come4 is over its limit"] = { "bet hard6 2 off", "bet come4 1000001" },
    ["dont_come8 cannot be up like that"] = {
      "bet hard6 2 off",
      "bet dont_come8 5\nsettled dont_come8 5 lose -5",
    },
    ["small cannot be up like that"] = { 'small 1 locked state "3,4,5,6"', "small 1" },
    ["tall cannot be up like that"] = {
      'small 1 locked state "3,4,5,6"',
      'tall 1 locked state "9"',
    },
    ["hard6 is never locked"] = { "hard6 2 off", "hard6 2 off locked" },
    ["come travelled to a contract that is not"] = { "bet come8", "bet come9" },
    ["no dice can be"] = { "dice standard", "dice standard 1" },
    ["rules.min"] = { "rule min 5", "rule min 0" },
    ["no seat is marked"] = { "seat saved", "seat" },
    ["makes no sense"] = { "\nrolls 6", "\nrolls six" },
  } do
    it("that is impossible says why: " .. cause, function()
      expect.error({ "is impossible", cause }, craps.restore, edited(edit[1], edit[2]))
    end)
  end

  it("with a bet that the last roll would have taken is impossible", function()
    local t = craps.table()
    t:roll(2, 2)
    t:roll(3, 4)
    t:bet("field", 5)
    for _, bet in ipairs { "come6", "dont_come6", "put6", "come", "pass_odds" } do
      expect.error(
        { "impossible", bet },
        craps.restore,
        (t:save():gsub("bet field", "bet " .. bet))
      )
    end
  end)

  it("with words changed at random gives a message, or a table that plays on", function()
    math.randomseed(8)
    local words, opened = { "", "0", "-1", "1e999", "9223372036854775807", '"', "\n" }, 0
    for word in FIXTURE:gmatch "%S+" do
      words[#words + 1] = word
    end
    for _ = 1, 600 do
      local text = FIXTURE:gsub("%S+", function()
        return math.random(120) == 1 and random.pick(words)
      end)
      opened = opened + (fuzz(text) and 1 or 0)
    end
    assert.is_true(opened > 50 and opened < 550)
  end)
end)
