-- Writes a strategy from a seed, and holds the evaluator against real Lua on it.
local PRELUDE = require "spec.evaluator.programs.prelude"
local craps = require "craps"
local grammar = require "spec.evaluator.programs.grammar"
local internal = require "craps.internal"

local programs = {}

local STRATEGY = [[
return function(t, m)
  local h, i, j, k, x, s, v, l, d, o = 0, 3, -2, 1, 1.5, "6 and 8", nil, { 2, 7 }, {}, box(0)
  local f, g = nothing, 100
  m.mark = m.mark or 100
  local function see(...)
    for n = 1, select("#", ...) do h = fold(h, (select(n, ...))) end
  end
  local function caught(ok, ...) -- all but the text of an error, which only real Lua has
    if ok or type(...) ~= "string" then return ok, ... end
  end
  local function closer(fails)
    return setmetatable({}, { __close = function(_, e) see(type(e)) assert(not fails, o) end })
  end
  %s
  t:bet("field", 1 + h %% %d * %s)
end, function() return calls, unit, LIMIT, #scratch end
]]

local function pick(list)
  return list[math.random(#list)]
end

--- A piece with its names filled in. Deeper down, more of them are simple.
local function expand(piece, depth)
  return (
    piece:gsub("%$([%l_]+)", function(name)
      local is_simple = math.random(4) <= depth - 1
      return expand(pick(is_simple and grammar[name .. "_"] or grammar[name]), depth + 1)
    end)
  )
end

--- Half of all programs try the language, on a few rolls. The others try money, with small bets on
--- many rolls, so that an answer is used again for other amounts.
---@param seed integer
---@return string source
---@return table options for craps.simulate
function programs.write(seed)
  math.randomseed(seed)
  local tries_money, chip = seed % 2 == 0, pick { 1, 1, 0.25, 0.01 }
  local statements = {}
  for n = 1, tries_money and math.random(4) or math.random(4, 16) do
    local piece = tries_money and "$money" or "$statement"
    if math.random(100) == 1 then
      piece = "if $test then $effect end"
    end
    if math.random(tries_money and 2 or 30) > 1 then
      piece = ("see((pcall(function() %s end)))"):format(piece)
    end
    statements[n] = expand(piece, tries_money and 1 or 0) .. ";"
  end
  local stakes = tries_money and 7 or 999983
  return PRELUDE .. STRATEGY:format(table.concat(statements, "\n  "), stakes, chip),
    {
      seed = seed,
      sessions = tries_money and 40 or 2,
      rolls = tries_money and 12 or 5,
      bankroll = tries_money and pick { 100, 100, 100.25, 20 } or 1e8,
      rules = { chip = chip, commission = pick { "win", "bet" } },
      strict = {},
    }
end

--- Debian 12's Lua crashes if a __concat metamethod makes the stack grow. A stack doubles as it
--- grows, so one that is full of padding soon has room to spare.
local function simulate_padded(options, ...)
  local ok, result = pcall(craps.simulate, options)
  return ok, result, select("#", ...)
end

--- All that a run comes to, as text; and its result, unless it raised an error.
local function outcome(source, options, engine)
  math.randomseed(options.seed)
  local globals = setmetatable({}, { __index = _G })
  if options.seed % 3 == 0 then -- as the command has them
    globals.pairs, globals.next = internal.sorted_pairs, internal.sorted_next
  end
  local strategy, effects = assert(load(source, "@program.lua", "t", globals))()
  options.strategy, options.engine = strategy, engine
  local ok, result = simulate_padded(options, table.unpack({}, 1, 1000))
  local facts = { ok and result.tally or tostring(result), math.random(1 << 40), effects() }
  return table.concat(facts, " "), ok and result or nil
end

--- Raises an error, with the program, unless both engines come to the same.
---@param seed integer
---@return string how "compiled", "error", or why it was not compiled
function programs.check(seed)
  local source, options = programs.write(seed)
  local expected = outcome(source, options, "direct")
  local found, result = outcome(source, options, "auto")
  local how = result and (result.why or result.engine) or "error"
  -- Real Lua does not agree with itself on an address.
  if found ~= expected and not how:find "the address of" then
    error(("program %d:\n%s\ndirect: %s\nauto: %s"):format(seed, source, expected, found), 0)
  end
  return how
end

return programs
