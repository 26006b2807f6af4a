-- Several players at one table.
local core = require "craps.core"
local craps = require "craps"
local expect = require "spec.support.expect"
local random = require "spec.support.random"
local tables = require "spec.support.tables"

local rolled = expect.rolled

describe("a seat", function()
  it("behaves under any play as a table of its own on the same dice", function()
    math.randomseed(3)
    for trial = 1, 14 do
      local variant, rules, spots = tables.setting(trial)
      local function new_table()
        return craps.table { variant = variant, rules = rules, dice = craps.dice { seed = trial } }
      end
      local first, empty = new_table(), new_table()
      local alone = { [first] = new_table() }
      for roll = 1, 60 do
        if roll % 13 == 0 then -- one who joins late is as one who has watched without a bet
          alone[first:join()] = empty:copy()
        end
        for _, seat in ipairs(first.seats) do
          for _ = 1, 3 do
            assert.equal(tables.move(variant, spots, seat, alone[seat]))
          end
        end
        random.pick(first.seats):roll()
        empty:roll()
        for _, seat in ipairs(first.seats) do
          alone[seat]:roll()
          assert.equal(tables.view(alone[seat]), tables.view(seat))
        end
      end
    end
  end)

  it("that joins during a point sees that point and that hand", function()
    local ann = rolled(craps.table { name = "Ann" }, "22 33")
    local bob = ann:join { bankroll = 200, name = "Bob" }
    assert.same({ 4, 2, 6, 0 }, { bob.point, bob.shooter_rolls, bob.last.sum, bob.shooter_net })
    for _, bet in ipairs { "pass", "fire", "small" } do
      expect.refused("closed", bob:bet(bet, 5))
    end
    assert.same({ "Ann", "Bob", 200 }, { bob.seats[1].name, ann.seats[2].name, bob.bankroll })
  end)

  it("buys in with no win or loss", function()
    local t = craps.table { bankroll = 10 }
    t:bet("field", 10)
    rolled(t, "33")
    assert.is_true(t:buy_in(100.5))
    assert.same({ 100.5, -10 }, { t.worth, t.shooter_net })
    expect.error("amount", t.buy_in, t, -1)
    expect.error("over the limit", t.buy_in, t, core.limits.bankroll)
  end)

  it("leaves with its bets, unless one is a contract", function()
    local ann = craps.table()
    local bob, cy = ann:join(), ann:join()
    ann:bet("pass", 10)
    ann:bet("place6", 6)
    bob:bet("dont_pass", 10)
    rolled(ann, "22")
    bob:odds "dont_pass"
    expect.refused("contract", ann:leave())
    assert.equal(2, ann:count())
    assert.is_true(bob:leave())
    assert.is_true(#cy.seats == 2 and cy.seats[1] == ann and cy.seats[2] == cy)
    rolled(cy, "34")
    assert.equal(1000, bob.bankroll)
    for _, method in ipairs { "roll", "join", "leave", "copy", "save" } do
      expect.error("has left the table", bob[method], bob)
    end
    expect.error("has left the table", bob.bet, bob, "field", 5)
    assert.is_true(ann:leave())
    assert.equal(2, cy:join().shooter)
  end)

  it("stays at the table though nothing else refers to it", function()
    local t = craps.table()
    t:join():bet("field", 5)
    table.remove(t.seats)
    collectgarbage()
    assert.equal(1010, rolled(t, "11").seats[2].worth)
  end)

  it("is checked before it is given", function()
    local t = craps.table()
    expect.error("name", t.join, t, { name = 5 })
    expect.error("bankroll", t.join, t, { bankroll = -1 })
    expect.error("'rules'", t.join, t, { rules = {} })
    assert.equal(1, #t.seats)
  end)
end)

describe("a table", function()
  it("changes no seat, and uses no throw, in a roll that fails for one", function()
    local ann = craps.table { dice = craps.dice { throws = craps.parse_rolls "4 8 9" } }
    local bob = ann:join()
    ann:bet("field", 5)
    bob:bet("hop22", 1)
    local before = ann:save()
    expect.error("depends on the faces", ann.roll, ann)
    assert.equal(before, ann:save())
    bob:take_down "hop22"
    assert.equal(4, ann:roll().sum)
  end)

  it("refuses a seat past its limit", function()
    local t = craps.table()
    for _ = 2, core.limits.seats do
      t:join()
    end
    expect.error("the limit is 1000 seats", t.join, t)
    assert.equal(1000, #craps.restore(t:copy():save()).seats)
  end)

  for _, engine in ipairs { "direct", "auto" } do
    it("is a strategy's alone, on the engine " .. engine, function()
      local function play(strategy)
        return craps.simulate { strategy = strategy, engine = engine, sessions = 1, rolls = 2 }
      end
      local result = play(function(t)
        t:bet("field", t.name == nil and t.seats[1] == t and 5 * #t.seats or 0)
      end)
      assert.equal(10, result.wagered)
      for _, method in ipairs { "join", "buy_in", "copy", "save" } do
        expect.error("a strategy cannot call t:" .. method, play, function(t)
          t[method](t)
        end)
      end
    end)
  end
end)

describe("the example for several players", function()
  it("narrates results that add up to what each player has", function()
    local net, has = { Ann = 1000, Bob = 200, Cy = 300 }, {}
    local function print(line)
      local name, profit = line:match "^  (%a+): .* (%S+)$"
      if name then
        net[name] = net[name] + profit
      elseif line:find " has " then
        has[line:match "%a+"] = tonumber(line:match "%d+")
      end
    end
    assert(
      loadfile("lua/examples/players.lua", "t", setmetatable({ print = print }, { __index = _G }))
    )()
    assert.same({ Ann = 980, Bob = 220, Cy = 270 }, has)
    assert.same(has, net)
  end)
end)
