-- Completes the definition of a stock strategy: before `play` first runs, each of its bets is
-- checked against the variant and given a unit that suits the table.
local stakes = require "craps.bots.stakes"

---@class craps.StockStrategy
---@field summary string
---@field parameters craps.BotParameter[]
---@field bets string[] the flat bets that it makes
---@field play fun(t: craps.Table, units: table<string, number>, options: table, memory: table)

---@param t craps.Table
---@param bet string
---@param name string
local function require_bet(t, bet, name)
  if not pcall(t.amount, t, bet) then
    error(("%s needs the bet '%s', which this variant does not have"):format(name, bet), 0)
  end
end

---@param t craps.Table
---@param memory table
---@param bets string[]
---@param options table
---@param name string
---@return table<string, number>
local function measure(t, memory, bets, options, name)
  local units, all_settled = {}, true
  for _, bet in ipairs(bets) do
    require_bet(t, bet, name)
    if (options.odds or 0) ~= 0 and bet:match "pass$" then
      require_bet(t, bet .. "_odds", name)
    end
    local stake, settled = stakes.unit(t, bet, options.unit)
    units[bet], all_settled = stake, all_settled and settled
  end
  memory.units = all_settled and units or nil
  return units
end

---@param strategy craps.StockStrategy
---@return craps.BotDefinition
return function(strategy)
  local bets, play = strategy.bets, strategy.play
  return {
    summary = strategy.summary,
    parameters = strategy.parameters,
    build = function(options, name)
      return function(t, memory)
        play(t, memory.units or measure(t, memory, bets, options, name), options, memory)
      end
    end,
  }
end
