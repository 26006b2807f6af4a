-- Whatever a strategy does, "auto" must give what "direct" gives, side effects included.
local craps = require "craps"

--- Loads a strategy from source with globals of its own. The source returns the strategy, and may
--- return a function that reports its side effects.
local function load_strategy(source)
  local printed = {}
  local globals = setmetatable({
    LIMIT = 30,
    log = function(text)
      printed[#printed + 1] = text
    end,
    craps = craps,
  }, { __index = _G })
  globals._G = globals
  local strategy, effects = assert(load(source, "@bot.lua", "t", globals))()
  return strategy,
    function()
      return { effects and effects(), printed, rawget(globals, "count") }
    end
end

local function play(source, engine, workers)
  math.randomseed(7)
  craps.seed(7)
  local strategy, effects = load_strategy(source)
  local result = craps.simulate {
    strategy = strategy,
    sessions = 200,
    rolls = 25,
    bankroll = 100,
    engine = engine,
    workers = workers,
  }
  return result, { result.tally, effects(), math.random(1 << 40), craps.roll_dice() }
end

--- A strategy that bets `amount` on the pass line, after `before` and beside the upvalues `setup`.
local function bot(setup, before, amount, effects)
  local source = "%s\nreturn function(t, m)\n%s\nif not t.point then t:bet('pass', %s) end\nend, %s"
  return source:format(setup, before, amount or 10, ("function() return %s end"):format(effects))
end

local PURE = {
  ["constants in upvalues"] = bot("local c = { unit = { 7 } }", "", "c.unit[1]"),
  ["constants in globals"] = bot("", "", "LIMIT // 3 + (MISSING or 0) + _G.LIMIT"),
  ["helper functions"] = bot(
    "local function f(n) return n < 2 and 1 or f(n - 1) + 2 end",
    "",
    "f(4)"
  ),
  ["the bankroll"] = bot("", "", "t.bankroll // 10 + 1"),
  ["the worth, to leave"] = bot("", "if t.worth >= 130 then t:leave() end"),
  ["the roll count"] = bot("", "", "t.rolls % 3 + 1"),
  ["the shooter"] = bot("", "", "t.shooter"),
  ["a new shooter"] = bot("", "", "t.new_shooter and 9 or 2"),
  ["the shooter's rolls"] = bot("", "if t.shooter_rolls > 3 then t:bet('field', 2) end"),
  ["the shooter's net"] = bot("", "if t.shooter_net > 5 then t:bet('field', 2) end"),
  ["the faces"] = bot("", "", "t.last and t.last.a + 2 * t.last.b or 1"),
  ["the faces, but seldom"] = bot("", "", "t.bankroll > 150 and t.last.hard and 1 or 10"),
  ["the last roll's point"] = bot("", "", "t.last and t.last.point or 1"),
  ["the last roll as text"] = bot("", "", "#tostring(t.last)"),
  ["the last roll's identity"] = bot(
    "",
    "if t.last and t.last == m.roll then t:leave() end m.roll = t.last"
  ),
  ["a roll as a constant"] = bot(
    "local r = craps.table():roll(3, 4)",
    "",
    "t.last == r and 20 or 1"
  ),
  ["a roll as a constant's key"] = bot(
    "local c = { [craps.table():roll(3, 4)] = 20 }",
    "",
    "c[t.last or 0] or 1"
  ),
  ["the rules"] = bot("", "", "t.rules.min + t.rules.field[12]"),
  ["what was won"] = bot("", "t:bet('field', (t:won 'field' or 0) % 7 + 1)"),
  ["what fits"] = bot("", "t:bet('place6', t:fit('place6', 60))"),
  ["a refusal's message"] = bot("", "local _, why = t:bet('field', 60)", "#(why or 'x') % 9 + 1"),
  ["the bets that are up"] = bot(
    "",
    "t:bet('come', 3) for name in t:bets 'come' do t:odds(name) end"
  ),
  ["nested memory"] = bot(
    "",
    "m.a = m.a or { b = { n = 0 } } m.a.b.n = (m.a.b.n + 1) % 4",
    "m.a.b.n + 1"
  ),
  ["a list in memory"] = bot(
    "",
    "table.insert(m, t.point or 1) if #m > 2 then table.remove(m, 1) end",
    "m[1]"
  ),
  ["an alias in memory"] = bot(
    "",
    "if not m.a then m.a = { n = 0 } m.b = m.a end m.a.n = 1 - m.a.n",
    "m.b.n + 1"
  ),
  ["a cycle in memory"] = bot("", "m.me = m m.me.n = ((m.n or 0) + 1) % 3", "m.n + 1"),
  ["a constant in memory"] = bot(
    "local a, b = { 3 }, { 3 }",
    "m.c = m.c == a and b or a",
    "m.c == a and 2 or 5"
  ),
  ["floats in memory"] = bot("", "m.x = math.type(m.x) == 'float' and 1 or 1.0", "#tostring(m.x)"),
  ["a sum over pairs"] = bot(
    "",
    "m[t.point or 1] = 1 local n = 0 for k in pairs(m) do n = n + k end",
    "n % 5 + 1"
  ),
  ["an error that it catches"] = bot(
    "",
    "local ok = pcall(t.bet, t, 'field', -1)",
    "ok and 1 or 2"
  ),
  ["the string library"] = bot(
    "",
    "for n in ('6 8'):gmatch '%d' do t:bet(('place%d'):format(n), 6) end"
  ),
  ["a sort"] = bot(
    "",
    "local l = { 3, t.point or 9, 5 } table.sort(l, function(a, b) return a > b end)",
    "l[2]"
  ),
  ["an object"] = bot(
    "local o = setmetatable({}, { __index = function() return 4 end })",
    "",
    "o.unit"
  ),
  ["a closure in memory"] = bot(
    "",
    "local n = 0 m.f = m.f or function() n = n + 1 return n end",
    "m.f()"
  ),
  ["a metatable in memory"] = bot(
    "local one = { __index = { n = 3 } }",
    "m.o = m.o or setmetatable({}, one)",
    "m.o.n"
  ),
  ["a metatable on memory"] = bot("", "setmetatable(m, { __index = { n = 3 } })", "m.n"),
  ["t in memory"] = bot("", "m.t = m.t or t m.t:bet('field', 1)"),
  ["pairs over a list in memory"] = bot(
    "",
    "if #m < 2 then m[#m + 1] = t.last and t.last.sum end local n, before = 1 "
      .. "for i, sum in pairs(m) do n = i > 1 and sum > before and 5 or n before = sum end",
    "n"
  ),
  ["the order of a table made in the call"] = bot(
    "",
    "local s = { [4] = 1, [6] = 1, [9] = 1 } s[t.point or 2] = nil s[t.rolls % 9 + 4] = 1",
    "(next(s))"
  ),
  ["a write that changes nothing"] = bot("local n = 5", "n = 5", "n", "n"),
  ["a change that it undoes"] = bot(
    "local s = {}",
    "s[1] = t.point local n = s[1] s[1] = nil",
    "n or 2"
  ),
}

local RARELY = "if t.worth >= 140 and t.last.sum == 11 then %s end"

-- Each with what `why` must say.
local IMPURE = {
  ["a counter in an upvalue"] = {
    bot("local n = 0", "n = n + 1", "n % 5 + 1", "n"),
    "the upvalue 'n'",
  },
  ["a counter in a global"] = {
    bot("", "count = (count or 0) + 1", "count % 5 + 1"),
    "global 'count'",
  },
  ["a counter behind _G"] = { bot("", "_G.count = (_G.count or 0) + 1"), "global 'count'" },
  ["rawset on the globals"] = {
    bot("", "rawset(_G, 'count', (count or 0) + 1)"),
    "global 'count'",
  },
  ["a counter in a global's field"] = {
    bot("S = { n = 0 }", "S.n = S.n + 1", 10, "S.n"),
    "global 'S'",
  },
  ["a deep field"] = {
    bot("local s = { { { 0 } } }", "s[1][1][1] = s[1][1][1] + 1", 10, "s"),
    "upvalue 's'",
  },
  ["a list that grows"] = {
    bot("local s = {}", "table.insert(s, t.rolls)", 10, "s"),
    "upvalue 's'",
  },
  ["a helper's counter"] = {
    bot("local n = 0 local function f() n = n + 1 end", "f()", 10, "n"),
    "upvalue 'n'",
  },
  ["a global helper"] = { bot("", "log(t.rolls)"), "upvalue 'printed'" },
  ["a metamethod's counter"] = {
    bot(
      "local n = 0 local o = setmetatable({}, { __index = function() n = n + 1 return 4 end })",
      "local u = o.u",
      "u",
      "n"
    ),
    "upvalue 'n'",
  },
  ["a toggle"] = { bot("local on = false", "on = not on", "on and 2 or 3", "on"), "upvalue 'on'" },
  ["a cache"] = { bot("local s = {}", "s[t.point or 0] = true", 10, "s"), "upvalue 's'" },
  ["an integer made a float"] = {
    bot("local n = 1", "n = n + 0.0", 10, "math.type(n)"),
    "upvalue 'n'",
  },
  ["a new metatable"] = {
    bot("local s = {}", "setmetatable(s, {})", 10, "getmetatable(s)"),
    "upvalue 's'",
  },
  ["a rare write"] = {
    bot("local n = 0", RARELY:format "n = n + 1", "10 + n", "n"),
    "the upvalue 'n'",
  },
  ["a rare global"] = { bot("", RARELY:format "count = (count or 0) + 1"), "global 'count'" },
  ["a rare random number"] = { bot("", RARELY:format "math.random()"), "math.random" },
  ["a write and then a call"] = {
    bot("local n = 0", "n = n + 1 math.random()", 10, "n"),
    "math.random",
  },
  ["math.random"] = { bot("", "", "math.random(9)"), "bot.lua:4: the strategy calls math.random" },
  ["math.random in an upvalue"] = { bot("local r = math.random", "", "r(9)"), "math.random" },
  ["math.random under pcall"] = {
    bot("", "local _, n = pcall(math.random, 9)", "tonumber(n) or 1"),
    "math.random",
  },
  ["a loop that retries"] = {
    bot("", "repeat local ok = pcall(math.random) until ok"),
    "math.random",
  },
  ["math.random in a handler"] = {
    bot("", "xpcall(error, function() math.random() end)"),
    "math.random",
  },
  ["math.random as a callback"] = {
    bot("", "local _ = ('9'):gsub('%d', math.random)"),
    "math.random",
  },
  ["math.random on close"] = {
    bot(
      "local r = { __close = function() math.random() end }",
      "local _ <close> = setmetatable({}, r)"
    ),
    "math.random",
  },
  ["the module's dice"] = { bot("", "", "(craps.roll_dice())"), "craps.roll_dice" },
  ["other dice"] = { bot("local d = craps.dice {}", "", "(d:roll())", "d:roll()"), "craps.dice" },
  ["another game"] = {
    bot("local g = craps.game()", "g:reset() g:play()", "g.rolls"),
    "craps.game",
  },
  ["another table"] = {
    bot("local o = craps.table {}", "o:roll()", "o.point or 1", "o.rolls"),
    "another craps table",
  },
  ["a file"] = { bot("local f = io.tmpfile()", "f:write 'x'", 10, "f:seek(), f:close()"), "FILE" },
  ["the clock"] = { bot("", "os.clock()"), "os.clock" },
  ["the collector"] = { bot("", "collectgarbage 'count'"), "collectgarbage" },
  ["load"] = { bot("", "", "load 'return 4'()"), "load" },
  ["a coroutine in memory"] = {
    bot(
      "local function f() for i = 1, 99 do coroutine.yield(i) end end",
      "m.f = m.f or coroutine.wrap(f)",
      "m.f()"
    ),
    "coroutine.wrap",
  },
  ["a coroutine in an upvalue"] = {
    bot(
      "local f = coroutine.wrap(function() for i = 1, 1e9 do coroutine.yield(i % 7 + 1) end end)",
      "",
      "f()",
      "f()"
    ),
    "calls a C function in the upvalue 'f'",
  },
  ["an iterator in an upvalue"] = {
    bot("local f = ('12'):rep(9999):gmatch '.'", "", "tonumber(f())"),
    "iterator",
  },
  ["an iterator in memory"] = { bot("", "m.f = m.f or t:bets()"), "holds an iterator" },
  ["the text of Lua's own error"] = {
    bot("", "local _, e = pcall(function() return m.a.b end)", "#e"),
    "text of an error",
  },
  ["a random number, late and among many situations"] = {
    bot("", "m[#m + 1] = t.last and t.last.sum", "t.worth >= 160 and math.random(4) or 10"),
    "math.random",
  },
  ["the order of a constant that it changes and puts back"] = {
    bot(
      "local s = {}",
      "s[t.point or 2], s[t.rolls % 9 + 4] = 1, 1 local n = next(s) "
        .. "for k in pairs(s) do s[k] = nil end",
      "n"
    ),
    "order",
  },
  ["a table as a key"] = { bot("", "m[{}] = 1"), "as a key" },
  ["memory kept outside"] = {
    bot("local last", "local n = last == m and 2 or 9 last = m", "n"),
    "upvalue 'last'",
  },
  ["a constant changed through memory"] = {
    bot("local s = { n = 0 }", "if m.s then m.s.n = m.s.n + 1 end m.s = s", 10, "s"),
    "upvalue 's'",
  },
  ["the order of pairs"] = { bot("", "m[1], m[2] = 3, 4", "select(2, next(m))"), "order" },
  ["the order of pairs, though it is the same backwards"] = {
    bot("", "m[4], m[5], m[6] = 1, 2, 1", "select(2, next(m))"),
    "order",
  },
  ["the length of a list with holes"] = { bot("", "m[1], m[3] = 1, 1", "#m"), "holes" },
  ["an address"] = { bot("", "local _ = tostring(m)"), "into text" },
  ["a finalizer"] = { bot("local mt = { __gc = type }", "setmetatable({}, mt)"), "finalizer" },
  ["a simulation of its own"] = {
    bot(
      "local o = { strategy = function() end, sessions = 1, rolls = 1 }",
      "if t.rolls == 24 and t.point == 4 then craps.simulate(o) end"
    ),
    "the strategy",
  },
}

describe("a pure strategy is compiled, and gives the direct engine's result:", function()
  for name, source in pairs(PURE) do
    it(name, function()
      local result, outcome = play(source, "auto")
      assert.is_nil(result.why)
      assert.equal("compiled", result.engine)
      assert.same(select(2, play(source, "direct")), outcome)
      assert.same(outcome, select(2, play(source, "compiled", 2)))
    end)
  end
end)

describe("an impure strategy is run directly, with the same side effects:", function()
  for name, case in pairs(IMPURE) do
    local source, why = table.unpack(case)
    it(name, function()
      local result, outcome = play(source, "auto")
      assert.equal("direct", result.engine)
      assert.matches(why, result.why, 1, true)
      assert.matches("^[^:]+%.lua:%d+: ", result.why)
      assert.same(select(2, play(source, "direct")), outcome)
      assert.same(outcome, select(2, play(source, "auto", 2)))
      assert.error_matches(function()
        play(source, "compiled")
      end, "cannot be compiled")
    end)
  end
end)

describe("the check of purity", function()
  it("leaves the strategy's globals and the caller's hook in place", function()
    local function hook() end
    local strategy = load_strategy(PURE["constants in globals"])
    local _, globals = debug.getupvalue(strategy, 1)
    debug.sethook(hook, "", 1000)
    local result = craps.simulate { strategy = strategy, sessions = 10 }
    local found = debug.gethook()
    debug.sethook()
    assert.equal("compiled", result.engine)
    assert.equal(hook, found)
    assert.equal(globals, select(2, debug.getupvalue(strategy, 1)))
  end)

  it("is not blinded by a debugger that sets its hook again and again", function()
    local function step()
      debug.sethook(step, "l")
    end
    local source = IMPURE["math.random"][1]
    local _, expected = play(source, "direct")
    step()
    local result, outcome = play(source, "auto")
    debug.sethook()
    assert.equal("direct", result.engine)
    assert.same(expected, outcome)
  end)

  it("notices a constant that changes between runs, or during one", function()
    local unit = 10
    local function strategy(t)
      t:bet("field", unit)
    end
    local changed_at
    local function progress(done)
      unit, changed_at = 20, changed_at or done
    end
    local result =
      craps.simulate { strategy = strategy, sessions = 500, rolls = 1, progress = progress }
    assert.equal(10 * changed_at + 20 * (500 - changed_at), result.totals.wagered)
    assert.equal(20, craps.simulate({ strategy = strategy, rolls = 1 }).wagered)
  end)
end)
