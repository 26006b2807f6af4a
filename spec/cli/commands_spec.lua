local command = require "spec.support.command"
local craps = require "craps"
local dkjson = require "dkjson"

local FLAT = [[
local params = ...
UNIT = params.unit or 10
return function(t) if not t.point then t:bet("pass", UNIT) end end
]]

local MINE = [[
return require("craps").variant {
  name = "mine",
  extends = "simplified",
  bets = { doubles = function(roll) if roll.hard then return "win", 4 end return "lose" end },
}
]]

local function flat(unit)
  return function(t)
    if not t.point then
      t:bet("pass", unit)
    end
  end
end

local function assert_figures(expected, found)
  for key, value in pairs(expected) do
    if key ~= "settings" then
      assert.same(value, found[key], key)
    end
  end
end

describe("craps", function()
  local folder

  setup(function()
    folder = command.folder()
    folder:write("flat.lua", FLAT)
    folder:write("mine.lua", MINE)
    folder:write("rolls.txt", "3-4 2-2 6-5 1-3 1-1")
  end)

  teardown(function()
    folder:remove()
  end)

  describe("sim", function()
    it("gives the result of craps.simulate, with a flag for each option", function()
      local found = folder:json(
        "sim flat.lua --set unit=15 --sessions 3e2 --first 7 --seed 9223372036854775807 "
          .. "--bankroll 1,000.50 --hours 1.5 --pace 60 --shooters 9 --win-goal 60 --stop-loss 75 "
          .. "--no-runout --variant crapless --min 5 --max 500 --odds 10x --rule field.12=2 "
          .. "--rule pays.small=34 --srr 7 --strict max,chip --max-memory 8M --engine compiled"
      )
      local weights = {}
      for a = 1, 6 do
        weights[a] = { 6, 6, 6, 6, 6, 6 }
        weights[a][7 - a] = 5
      end
      local expected = craps.simulate {
        strategy = flat(15),
        sessions = 300,
        first = 7,
        seed = math.maxinteger,
        bankroll = 1000.5,
        rolls = 90,
        shooters = 9,
        win_goal = 60,
        stop_loss = 75,
        runout = false,
        variant = "crapless",
        rules = { min = 5, max = 500, odds = 10, field = { [12] = 2 }, pays = { small = 34 } },
        weights = weights,
        strict = { "chip", "max" },
      }
      assert_figures(expected, found)
      assert.same({ 1, "flat.lua", { unit = 15 } }, {
        found.format,
        found.settings.strategy.name,
        found.settings.strategy.params,
      })
      expected.settings.strategy = found.settings.strategy
      expected.settings.rules.field = { ["2"] = 2, ["12"] = 2 }
      assert.same(expected.settings, found.settings)
    end)

    it("writes the same bytes for any number of workers", function()
      local line =
        "sim martingale:bet=field,unit=5 --sessions 500 --rolls 30 --format json --workers "
      assert.equal(folder:run(line .. 1).out, folder:run(line .. 3).out)
    end)

    it("keeps what a strategy prints out of the result", function()
      folder:write("loud.lua", 'print "loading" return function() io.write "hello\\n" end')
      local found, ran = folder:json "sim loud.lua --sessions 2 --rolls 1"
      assert.same({ "direct", "loading\nhello\nhello\n" }, { found.engine, ran.err })
    end)

    it("plays a file on the direct engine in order, unless told of workers", function()
      folder:write(
        "late.lua",
        'local n = 0 return function(t) n = n + 1 if n > 99 then t:bet("field", 1) end end'
      )
      assert.equal(
        1,
        folder:json("sim late.lua --sessions 100 --rolls 1 --engine direct").totals.wagered
      )
    end)

    it("repeats a strategy's math.random", function()
      folder:write("whim.lua", 'return function(t) t:bet("field", math.random(99)) end')
      local line = "sim whim.lua --sessions 3 --rolls 5"
      assert.equal(folder:json(line).tally, folder:json(line).tally)
    end)

    it("warns of a parameter that a file never reads", function()
      local _, ran = folder:json "sim flat.lua --sessions 1 --set unti=5"
      assert.matches("flat.lua does not read the parameter 'unti'", ran.err)
    end)

    it("lets a file read its parameters late, or hand them on, and still compiles it", function()
      folder:write(
        "lazy.lua",
        '\u{FEFF}#!/bin/lua\r\nlocal p = ...\r\nreturn function(t) t:bet("field", p.unit) end'
      )
      folder:write("relay.lua", 'return require("craps").progressions.paroli(...)')
      for _, name in ipairs { "lazy.lua", "relay.lua" } do
        local found, ran = folder:json("sim --sessions 1 --rolls 1 --set unit=7 " .. name)
        assert.same({ "compiled", 7, "" }, { found.engine, found.totals.wagered, ran.err })
      end
    end)

    it("gives a file's modules the parameters as they are", function()
      folder:write(
        "maker.lua",
        [[return function(p)
        local unit = setmetatable(p, { __index = { unit = 1 } }).unit
        return function(t) t:bet("field", unit) end
      end]]
      )
      folder:write("made.lua", 'return require "maker"(...)')
      assert.equal(7, folder:json("sim made.lua --sessions 1 --rolls 1 --set unit=7").wagered)
    end)

    it("warns that --odds does not take them", function()
      local _, ran = folder:json "sim pass --sessions 1 --odds 2"
      assert.matches("--set odds=max", ran.err, 1, true)
    end)

    it("draws sample paths, but never plays a side effect twice", function()
      folder:write("once.lua", 'return function(t) print "call" t:bet("field", 1) end')
      local impure = folder:run "sim once.lua --sessions 2 --rolls 1 --format html"
      local pure = folder:run "sim flat.lua --sessions 20 --rolls 9 --format html"
      local function charts(ran)
        return select(2, ran.out:gsub("<figure", ""))
      end
      assert.equal("call\ncall\n", impure.err)
      assert.is_true(charts(pure) > charts(impure))
      assert.matches("craps sim flat.lua --sessions 20 --rolls 9", pure.out, 1, true)
    end)

    it("gives refusals on standard error when the result is for a program", function()
      local _, ran = folder:json "sim flat.lua --sessions 50 --bankroll 15"
      assert.matches("^craps: warning: .*funds", ran.err)
    end)
  end)

  it("exact gives the gambler's ruin, and the long run", function()
    local found, ran = folder:json "exact pass --set unit=10 --bankroll 100 --win-goal 100 --seed 2"
    assert.near(0.4297559008, found.ended.win_goal, 1e-9)
    assert.near(7 / 495, found.long_run.edge, 1e-12)
    assert.matches("--seed has no effect", ran.err, 1, true)
  end)

  describe("compare", function()
    it("gives each strategy its own parameters and globals", function()
      local found =
        folder:json "compare flat.lua:unit=25 flat.lua --set unit=5 --sessions 60 --rolls 9"
      local expected = craps.compare {
        strategies = { ["flat.lua"] = flat(5), ["flat.lua:unit=25"] = flat(25) },
        sessions = 60,
        rolls = 9,
      }
      assert.same({ "flat.lua:unit=25", "flat.lua" }, found.names)
      assert.same(expected.differences, found.differences)
      assert.is_false(found.differences[1].mean == 0)
    end)

    it("tells apart files of one name, and a strategy given twice", function()
      folder:shell "mkdir a b; cp flat.lua a; cp flat.lua b"
      local found = folder:json "compare a/flat.lua b/flat.lua pass pass --sessions 2"
      assert.same({ "a/flat.lua", "b/flat.lua", "pass", "pass #2" }, found.names)
    end)

    it("gives each file the modules beside it", function()
      folder:shell [[mkdir -p 1 2; for n in 1 2; do echo "return $n" > $n/unit.lua
        echo 'local u = require "unit" return function(t) t:bet("field", u) end' > $n/s.lua; done]]
      local results = folder:json("compare 1/s.lua 2/s.lua --sessions 1 --rolls 1").results
      assert.same({ 1, 2 }, { results["1/s.lua"].wagered, results["2/s.lua"].wagered })
    end)

    it("says which strategies --set passes by", function()
      local found, ran = folder:json "compare pass place_6_8 --set odds=2 --rolls 3 --exact"
      assert.matches("--set odds does not apply to place_6_8", ran.err, 1, true)
      assert.same({ odds = 2 }, found.results.pass.settings.strategy.params)
      assert.equal("exact", found.results.place_6_8.engine)
    end)
  end)

  it("sweep varies parameters and settings", function()
    local found =
      folder:json "sweep flat.lua --vary unit=5,10 --vary win-goal=10,20 --rolls 9 --sessions 40"
    local expected = craps.sweep {
      strategy = function(params)
        return flat(params.unit)
      end,
      vary = { unit = { 5, 10 }, win_goal = { 10, 20 } },
      rolls = 9,
      sessions = 40,
    }
    assert.equal(4, #found.rows)
    for i, row in ipairs(found.rows) do
      assert.same(
        { expected[i].params, expected[i].result.tally },
        { row.params, row.result.tally }
      )
      assert.same({ unit = row.params.unit }, row.result.settings.strategy.params)
    end
  end)

  it("bankroll gives craps.bankroll_needed", function()
    local expected = craps.bankroll_needed { strategy = flat(10), sessions = 200, confidence = 0.9 }
    assert.equal(expected, folder:json("bankroll flat.lua --sessions 200 --confidence 90%").needed)
  end)

  describe("edge", function()
    it("gives craps.edge", function()
      assert_figures(craps.edge("place6", { amount = 10 }), folder:json "edge place6 --amount 10")
      assert_figures(craps.edge("come", { odds = 2 }), folder:json "edge come --odds 2")
      assert_figures(craps.edge("pass", { odds = true }), folder:json "edge pass --with-odds")
    end)

    it("lists a variant from a file, best first", function()
      local edges = folder:json("edge --variant mine.lua").edges
      assert.same({ "pass", "doubles", "1/6" }, { edges[1].bet, edges[2].bet, edges[2].fraction })
    end)

    it("lists no spot where nobody can bet, nor any that the dice never decide", function()
      folder:write(
        "few.lua",
        [[local craps, bets = require "craps", {}
        for _, name in ipairs { "small", "tall", "all", "hot_roller", "repeater", "replay" } do
          bets[name] = false
        end
        return craps.variant { extends = "casino", bets = bets }]]
      )
      local found, ran = folder:json "edge --variant few.lua --srr 1"
      local listed = {}
      for _, edge in ipairs(found.edges) do
        listed[edge.bet] = true
      end
      assert.same({ true }, { listed.dont_come, listed.dont_come4, listed.fire })
      assert.matches("left out of the list: [^\n]*'fire'", ran.err)
    end)
  end)

  it("replay follows a file, standard input, or a session of a simulation", function()
    assert.equal(10, folder:json("replay flat.lua rolls.txt").net)
    assert.equal(
      -10,
      folder:json("replay flat.lua - --layout totals", { input = "4 2 6 6 4 3 2" }).net
    )
    local session = craps.simulate { strategy = flat(10), seed = 3, first = 412, sessions = 1 }
    assert.equal(session.totals.net, folder:json("replay flat.lua --seed 3 --session 412").net)
  end)

  it("rolls counts a file", function()
    local found = folder:json "rolls rolls.txt"
    assert.same({ "rolls.txt", 5, 1 }, { found.source, found.rolls, found.sevens })
  end)

  it("list has a line for everything, and one strategy's parameters", function()
    local names = {}
    for _, section in ipairs(folder:json("list").sections) do
      for _, item in ipairs(section.items) do
        names[item.name] = true
        assert.matches("^%w", item.summary)
        assert.not_matches("^nil", item.summary)
      end
    end
    assert.is_true(names.iron_cross and names.paroli and names.new_york and names.hop and names.bar)
    assert.matches("\n  hop  [^\n]*hop66%)\n", folder:run("list").out)
    assert.matches("at_max", folder:run("list martingale").out)
    assert.matches("doubles", folder:run("list bets --variant mine.lua").out)
  end)

  it("takes loaded dice from a file", function()
    folder:write("dice.csv", "# only 6 and 6\n" .. ("0,0,0,0,0,0\r\n"):rep(5) .. "0,0,0,0,0,1\r\n")
    assert.equal(1, folder:json("edge twelve --weights dice.csv").win)
  end)

  it("keeps a user's text as text in JSON", function()
    local name = '=a"<b>\255.lua'
    folder:write(name, FLAT)
    local ran = folder:run { "sim", name, "--sessions", "1", "--format", "json" }
    assert.equal('=a"<b>\u{FFFD}.lua', dkjson.decode(ran.out).settings.strategy.name)
  end)

  for i, line in ipairs {
    "exact pass --rolls 5",
    "compare pass dont_pass --sessions 9",
    "sweep pass --vary unit=1,2 --sessions 9",
    "bankroll pass --sessions 9",
    "edge field",
    "edge --variant high_point",
    "replay pass rolls.txt",
    "rolls rolls.txt",
    "list",
  } do
    it(line .. " writes a page, and text or CSV", function()
      assert.matches("^<!doctype html>", folder:run(line .. " --format html").out:lower())
      local ran = folder:run(line .. (i % 2 == 0 and " --format csv" or ""))
      assert.equal(0, ran.status, ran.err)
      assert.matches("\n.*\n", ran.out)
    end)
  end
end)
