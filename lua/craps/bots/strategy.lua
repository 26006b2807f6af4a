-- Completes the definition of a stock strategy: before `play` first runs, each of its bets is
-- checked against the variant and given a unit that suits the table.
local errors = require "craps.base.errors"
local review = require "craps.bots.review"
local stakes = require "craps.bots.stakes"

---@alias craps.Units table<string, number> by bet

---@class craps.StockStrategy
---@field summary string
---@field parameters craps.BotParameter[]
---@field bets string[] the flat bets that it makes
---@field backed? string[] those that get the `odds`, if not all
---@field check? fun(options: table) raises if its parameters do not go together
---@field flaw? fun(t: craps.Table, options: table): string? why they do not suit this table
---@field asked? fun(t: craps.Table, bet: string, options: table): number? the `unit` by default
---@field opening? fun(t: craps.Table, units: craps.Units): craps.Units its first stakes, if others
---@field play fun(t: craps.Table, units: craps.Units, options: table, memory: table)

--- The first bet that a strategy needs and this variant lacks, if any.
---@param t craps.Table
---@param strategy craps.StockStrategy
---@param options table
---@return string?
local function missing_bet(t, strategy, options)
  for _, bet in ipairs(strategy.bets) do
    local takes_odds = (options.odds or 0) ~= 0 and bet:match "pass$"
    if not pcall(t.limits, t, bet) then
      return bet
    elseif takes_odds and not pcall(t.limits, t, bet .. "_odds") then
      return bet .. "_odds"
    end
  end
  return nil
end

---@param t craps.Table
---@param strategy craps.StockStrategy
---@param options table
---@param name string
---@return craps.Units units
---@return craps.Units asked what the parameters ask for, if they give an amount
local function measure(t, strategy, options, name)
  local missing = missing_bet(t, strategy, options)
  if missing then
    errors.tell(
      errors.new("%s needs the bet '%s', which this variant does not have", name, missing)
    )
  end
  local flaw = strategy.flaw and strategy.flaw(t, options)
  if flaw then
    errors.tell(errors.new("%s: %s", name, flaw))
  end
  local units, asked = {}, {}
  for _, bet in ipairs(strategy.bets) do
    asked[bet] = strategy.asked and strategy.asked(t, bet, options) or options.unit
    units[bet] = stakes.unit(t, bet, asked[bet])
  end
  return units, asked
end

---@param strategy craps.StockStrategy
---@return craps.BotDefinition
return function(strategy)
  local play = strategy.play
  return {
    summary = strategy.summary,
    parameters = strategy.parameters,
    build = function(options, name)
      if strategy.check then
        strategy.check(options)
      end
      return function(t, memory)
        memory.units = memory.units or measure(t, strategy, options, name)
        play(t, memory.units, options, memory)
      end
    end,
    flaw = strategy.flaw
      and function(t, options)
        return not missing_bet(t, strategy, options) and strategy.flaw(t, options) or nil
      end,
    review = function(t, bot)
      local units, asked = measure(t, strategy, bot.options, bot.name)
      local opening = strategy.opening and strategy.opening(t, units) or units
      local listed, changes = {}, {}
      for _, bet in ipairs(strategy.bets) do
        if opening[bet] then
          listed[#listed + 1] = { bet = bet, amount = opening[bet] }
          changes[#changes + 1] = asked[bet] and review.stake(t, bet, asked[bet], units[bet])
        end
      end
      local odds = bot.given.odds and bot.options.odds or 0
      if odds ~= 0 and odds ~= math.huge then
        for _, bet in ipairs(strategy.backed or strategy.bets) do
          changes[#changes + 1] = review.odds(t, bet, units[bet], odds)
        end
      end
      return listed, changes
    end,
  }
end
