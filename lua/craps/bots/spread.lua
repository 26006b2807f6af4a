-- Completes the definition of a strategy that spreads place bets over some numbers: "$66 inside,
-- press every other hit, down after four".
local check = require "craps.base.check"
local money = require("craps.table.words").write_money
local parameters = require "craps.bots.parameters"
local plays = require "craps.bots.plays"
local stakes = require "craps.bots.stakes"
local strategy = require "craps.bots.strategy"

local cents = stakes.cents

local ACTIONS = { "collect", "press", "unit", "regress", "down" }
local HITS_LIMIT = 100

--- A list of words, or the text that a command line gives for one.
---@param value any
---@param name string
---@return string[]
local function read_hits(value, name)
  local given, hits = value, {}
  if type(value) == "string" then
    given = {}
    for word in value:gmatch "[^,%s-]+" do
      given[#given + 1] = word
    end
  elseif type(value) ~= "table" then
    check.expected(name, "a list such as { 'collect', 'press' } or 'collect,press'", value)
  end
  for i = 1, check.integer(check.list(given, name), "the length of " .. name, 1, HITS_LIMIT) do
    hits[i] = check.choice(given[i], "word in " .. name, ACTIONS)
  end
  return hits
end

local PARAMETERS = {
  parameters.unit,
  {
    name = "total",
    summary = "in place of unit: all the bets together, such as 66 inside or 96 across",
    read = parameters.unit.read,
  },
  {
    name = "hits",
    summary = "what to do on each of a shooter's wins, the last word holding from then on: "
      .. table.concat(ACTIONS, ", "),
    read = read_hits,
  },
  parameters.skip_point,
}

---@param options table
local function check_options(options)
  if options.unit and options.total then
    check.fail "give either unit, for each number, or total, for all of them together"
  end
end

--- The least total that gives each of these bets one of its steps, in cents.
---@param t craps.Table
---@param bets string[]
---@return integer
local function least_total(t, bets)
  local sum = 0
  for _, bet in ipairs(bets) do
    sum = sum + stakes.step(t, bet)
  end
  return sum
end

--- Why a total cannot give every number as many of its own steps, if it cannot.
---@param t craps.Table
---@param bets string[]
---@param total integer in cents
---@return string?
local function total_flaw(t, bets, total)
  local unit = least_total(t, bets)
  if total % unit == 0 then
    return nil
  end
  local lower = math.max(1, total // unit) * unit
  local cause = "total must be a multiple of %s at this table, not %s: the nearest are %s and %s"
  return cause:format(money(unit), money(total), money(lower), money(lower + unit))
end

--- What a session remembers of the present shooter.
---@class craps.SpreadMemory
---@field hits? integer wins so far, counted no further than the list goes
---@field regressed? craps.Units the least bets, once they stand in for the starting ones
---@field down? boolean

---@param t craps.Table
---@param bets string[]
---@param memory craps.SpreadMemory
local function regress(t, bets, memory)
  memory.regressed = {}
  for _, bet in ipairs(bets) do
    memory.regressed[bet] = stakes.range(t, bet) / 100
    if t:amount(bet) > 0 then
      t:bet(bet, memory.regressed[bet])
    end
  end
end

---@param t craps.Table
---@param bets string[]
---@param units craps.Units
---@param hits string[]
---@param memory craps.SpreadMemory
local function follow_hits(t, bets, units, hits, memory)
  for _, bet in ipairs(bets) do
    if t:won(bet) and not memory.down then
      memory.hits = math.min((memory.hits or 0) + 1, #hits)
      local action, up = hits[memory.hits], t:amount(bet)
      if action == "press" or action == "unit" then
        t:bet(bet, stakes.raised(t, bet, up, action == "press" and up or units[bet]))
      elseif action == "regress" then
        regress(t, bets, memory)
      elseif action == "down" then
        memory.hits, memory.regressed, memory.down = nil, nil, true
        for _, each in ipairs(bets) do
          t:take_down(each)
        end
      end
    end
  end
  if t.new_shooter then
    memory.hits, memory.regressed, memory.down = nil, nil, nil
  end
end

---@param summary string
---@param bets string[] the best first, in case cash runs short
---@return craps.BotDefinition
return function(summary, bets)
  return strategy {
    summary = summary,
    parameters = PARAMETERS,
    bets = bets,
    check = check_options,
    flaw = function(t, options)
      return options.total and total_flaw(t, bets, cents(options.total))
    end,
    asked = function(t, bet, options)
      local steps = options.total and cents(options.total) // least_total(t, bets)
      return steps and steps * stakes.step(t, bet) / 100
    end,
    play = function(t, units, options, memory)
      if options.hits then
        follow_hits(t, bets, units, options.hits, memory)
      end
      if not memory.down then
        plays.place(t, bets, memory.regressed or units, options.skip_point, options.hits ~= nil)
      end
    end,
  }
end
