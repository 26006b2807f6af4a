-- The order in which pairs and next go through a table.
local craps = require "craps"
local internal = require "craps.internal"

local SORTED = { pairs = internal.sorted_pairs, next = internal.sorted_next }

local function load_strategy(source, globals)
  local own = setmetatable({}, { __index = _G })
  for name, value in pairs(globals or {}) do
    own[name] = value
  end
  return assert(load(source, "@bot.lua", "t", own))()
end

local function play(source, engine, globals)
  local strategy = load_strategy(source, globals)
  return craps.simulate { strategy = strategy, bankroll = 200, sessions = 50, engine = engine }
end

local function order_warning(result)
  for _, warning in ipairs(result.warnings) do
    if warning.code == "order" then
      return warning.message
    end
  end
end

--- A strategy whose third line is `body`.
local function bot(body)
  return "local BETS = { field = 10, place5 = 25, place6 = 30, place8 = 30 } local n = 0\n"
    .. ("return function(t, m)\n%s\nend"):format(body)
end

local BET_ALL = "for name, amount in pairs(BETS) do t:bet(name, amount) end"

describe("the warning order", function()
  local DUE = {
    ["bets made as pairs gives them"] = bot(BET_ALL),
    ["the first key"] = bot "t:bet(next(BETS), 30)",
    ["a table made in the call"] = bot "t:bet(next { field = 1, place6 = 1 }, 30)",
    ["a table in memory"] = bot "m.field, m.place6 = 1, 1 t:bet(next(m), 30)",
    ["keys that are tables"] = bot "t:bet('field', next { [{ 5 }] = 1, [{ 9 }] = 1 }[1])",
    ["a strategy with side effects"] = bot("n = n + math.random(2) " .. BET_ALL),
    ["a rare worth"] = bot "t:bet('any7', 1) if t.worth > 240 then t:bet(next(BETS), 30) end",
    ["a rare call"] = bot(("if t.shooter_rolls > 24 then %s end"):format(BET_ALL)),
  }
  for name, source in pairs(DUE) do
    it("names the line, on every engine, for " .. name, function()
      local message = order_warning(play(source, "auto"))
      assert.matches("^bot.lua:3: .*ipairs", message)
      assert.equal(message, order_warning(play(source, "direct")))
    end)
  end

  local NOT_DUE = {
    ["a sum"] = bot "local s = 0 for _, n in pairs(BETS) do s = s + n end t:bet('field', s)",
    ["a list"] = bot "for _, name in pairs { 'field', 'place6' } do t:bet(name, 30) end",
    ["numbers as keys"] = bot "for n in pairs { [6] = 1, [8] = 1 } do t:bet('place' .. n, 30) end",
    ["keys that it sorts"] = bot [[local names = {}
      for name in pairs(BETS) do names[#names + 1] = name end
      table.sort(names)
      for _, name in ipairs(names) do t:bet(name, BETS[name]) end]],
  }
  for name, source in pairs(NOT_DUE) do
    it("is not given for " .. name, function()
      local result = play(source, "auto")
      assert.is_nil(order_warning(result))
      assert.equal("compiled", result.engine)
      assert.equal(play(source, "direct").tally, result.tally)
    end)
  end

  it("is given by exact", function()
    local strategy = load_strategy(bot(BET_ALL))
    assert.is_string(order_warning(craps.exact { strategy = strategy, rolls = 2, bankroll = 100 }))
  end)

  it("is found with no side effect", function()
    local calls = 0
    local function strategy()
      calls = calls + 1
    end
    craps.simulate { strategy = strategy, sessions = 1, rolls = 3 }
    assert.equal(3, calls)
  end)
end)

describe("a scratch table whose order matters only after some sessions", function()
  local SOURCE = [[
    local open = {}
    return function(t)
      for _, _, n in t:bets "come" do if n then open[n] = true end end
      t:bet(t.point and "come" or "pass", 5)
      if t.worth >= 150 and next(open) then t:bet("place" .. next(open), 30) end
      for n in pairs(open) do open[n] = nil end
    end]]

  it("has the order that all of them would have left it in", function()
    for seed = 1, 12 do
      local function tally(engine, workers)
        local options = { sessions = 100, rolls = 25, bankroll = 100, seed = seed }
        options.strategy, options.engine, options.workers = load_strategy(SOURCE), engine, workers
        return craps.simulate(options).tally
      end
      assert.equal(tally "direct", tally("auto", seed % 2 + 1))
    end
  end)
end)

describe("the sorted pairs and next", function()
  local function keys_of(...)
    local keys = {}
    for key in ... do
      keys[#keys + 1] = key
    end
    return keys
  end

  it("give other keys first, and then strings by their bytes", function()
    for _, names in ipairs { { "B", "a" }, { "", "10", "9", "Z", "a", "a\0", "ab", "\xE9" } } do
      local map, expected = { "x", "y" }, { 1, 2, table.unpack(names) }
      for _, name in ipairs(names) do
        map[name] = true
      end
      assert.same(expected, keys_of(SORTED.pairs(map)))
      assert.same(expected, keys_of(SORTED.next, map))
    end
  end)

  it("let keys be removed on the way", function()
    local map, seen = { a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, g = 1, h = 1 }, ""
    for key in SORTED.pairs(map) do
      seen, map[key], map.d = seen .. key, nil, nil
    end
    assert.equal("abcefgh", seen)
  end)

  it("respect __pairs, and refuse what is no table", function()
    assert.same({ 1 }, keys_of(SORTED.pairs(setmetatable({ 5, a = 1 }, { __pairs = ipairs }))))
    assert.error_matches(function()
      keys_of(SORTED.pairs(nil))
    end, "table expected")
  end)

  it("keep a strategy compiled, with no warning", function()
    local in_order =
      bot "t:bet('field', 10) t:bet('place5', 25) t:bet('place6', 30) t:bet('place8', 30)"
    local result = play(bot(BET_ALL), "auto", SORTED)
    assert.same({ "compiled", nil }, { result.engine, order_warning(result) })
    assert.equal(play(in_order, "direct").tally, result.tally)
    assert.equal(play(bot(BET_ALL), "direct", SORTED).tally, result.tally)
  end)
end)

describe("the order of keys", function()
  it("gets no warning where cash cannot run short", function()
    local options = { strategy = load_strategy(bot(BET_ALL)), bankroll = 1e6, sessions = 5 }
    assert.is_nil(order_warning(craps.simulate(options)))
  end)

  it("is not taken to be the same in two tables", function()
    for _, keys in ipairs { { 6, 8 }, { 4, 5, 6, 8, 9, 10 } } do
      local source = bot(([[
        if not m.a then
          local keys = { %s }
          m.a, m.b = {}, {}
          for i = 1, #keys do m.a[keys[i] ], m.b[keys[#keys + 1 - i] ] = 1, 1 end
          return
        end
        t:bet("field", next(m.a) == next(m.b) and 5 or 10)]]):format(table.concat(keys, ",")))
      local auto = play(source, "auto")
      assert.equal("direct", auto.engine)
      assert.equal(play(source, "direct").tally, auto.tally)
    end
  end)

  it("is sorted for integers too, where strings would move them", function()
    for _, keys in ipairs { "10, 5, 'a', -2", "10, 9, 8, 6, 5, 4, -2, 'b', 'a'" } do
      local source = bot(
        ([[
        local set, text = {}, ""
        for _, key in ipairs { %s } do set[key] = true end
        for key in pairs(set) do text = text .. key end
        t:bet("field", (text == "-2510a" or text == "-24568910ab") and 1 or error(text))]]):format(
          keys
        )
      )
      local auto = play(source, "auto", SORTED)
      assert.equal("compiled", auto.engine)
      assert.equal(play(source, "direct", SORTED).tally, auto.tally)
    end
  end)
end)
