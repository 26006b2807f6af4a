-- Completes the definition of a progression. The system says what the next stake is; this follows
-- the bet to its decision, and deals with the table's limits and with lack of money.
local check = require "craps.base.check"
local data = require "craps.base.data"
local parameters = require "craps.bots.parameters"
local stakes = require "craps.bots.stakes"
local timing = require "craps.bots.timing"

local cents, max, min = stakes.cents, math.max, math.min

--- A decided bet. Money is in cents.
---@class craps.Decision
---@field won boolean
---@field stake integer
---@field profit integer negative after a loss
---@field unit integer
---@field step integer the gap between amounts that pay evenly

---@class craps.System
---@field summary string
---@field bet? string the default; "pass" if left out
---@field parameters? craps.BotParameter[] its own
---@field opening? fun(options: table): integer units in the first bet of a series; 1 if left out
---@field next fun(last: craps.Decision, series: table, options: table): integer? nil starts anew

---@param value any
---@param name string
---@return string
local function read_bet(value, name)
  local bare = check.type(value, name, "string"):gsub("^dont_", "")
  if bare == "pass_odds" or bare:match "^come_odds%d+$" or bare:match "^put_odds%d+$" then
    check.fail("%s cannot be '%s': odds follow their flat bet, so name that instead", name, value)
  elseif bare:match "^come%d+$" then
    check.fail("%s cannot be '%s': name '%s', which travels there", name, value, value:match "^%D+")
  end
  return value
end

local POLICIES = {
  parameters.choice("at_max", { "hold", "restart", "leave" }, "if a stake is over the maximum"),
  parameters.choice("when_short", { "restart", "all_in", "leave" }, "if a stake is over the cash"),
  parameters.choice("when", timing.NAMES, "when to make a new bet"),
}

---@param system craps.System
---@return craps.BotParameter[]
local function parameters_of(system)
  local default = system.bet or "pass"
  local bet = { name = "bet", default = default, summary = "the bet to size", read = read_bet }
  return data.concat({ bet, parameters.unit }, system.parameters or {}, POLICIES)
end

--- What a session remembers. Money is in cents.
---@class craps.ProgressionMemory
---@field unit? integer
---@field step? integer
---@field settled? boolean the unit and step are final
---@field stake? integer what is up, or wanted next; nil at the start of a series
---@field spot? string where the bet is, while it is up
---@field series? table the system's own

--- A system with its options.
---@class craps.Progression
---@field options table
---@field opening integer
---@field next function
---@field is_time fun(t: craps.Table): boolean

---@param t craps.Table
---@param memory craps.ProgressionMemory
---@param self craps.Progression
local function measure(t, memory, self)
  local bet = self.options.bet
  local unit, settled = stakes.unit(t, bet, self.options.unit)
  local step = settled and stakes.step(t, bet, unit) or unit
  memory.unit, memory.step, memory.settled = cents(unit), cents(step), settled
end

--- Where a bet is after a roll that did not decide it; nil if it was handed back.
---@param t craps.Table
---@param bet string
---@param spot string
---@return string?
local function locate(t, bet, spot)
  if t:amount(spot) > 0 then
    return spot
  elseif bet ~= "come" and bet ~= "dont_come" then
    return nil
  end
  local found
  for name, _, number in t:bets(bet) do
    if not found or number == t.last.sum then
      found = name
    end
  end
  return found
end

--- Tells the system if the last roll decided its bet.
---@param t craps.Table
---@param memory craps.ProgressionMemory
---@param self craps.Progression
local function follow(t, memory, self)
  local spot = memory.spot --[[@as string]]
  local won, lost = t:won(spot), t:lost(spot)
  if not won and not lost then
    memory.spot = locate(t, self.options.bet, spot)
    return
  end
  local series = memory.series or {}
  local stake = self.next({
    won = won ~= nil,
    stake = memory.stake,
    profit = cents(won or -lost),
    unit = memory.unit,
    step = memory.step,
  }, series, self.options)
  memory.stake, memory.series, memory.spot = stake, stake and series, nil
end

--- What `when_short` says to do about a stake that was refused for funds.
---@param t craps.Table
---@param memory craps.ProgressionMemory
---@param self craps.Progression
---@param stake integer
local function fall_back(t, memory, self, stake)
  local bet, policy, unit = self.options.bet, self.options.when_short, memory.unit --[[@as integer]]
  local affordable = cents(t:fit(bet, stake / 100))
  if policy == "all_in" and affordable > 0 then
    t:bet(bet, affordable / 100)
  elseif policy == "leave" and affordable >= unit then
    t:leave()
  else -- if even one unit is refused, the session goes bust
    memory.stake, memory.series = nil, nil
    t:bet(bet, max(1, min(self.opening, affordable // unit)) * unit / 100)
  end
end

---@param t craps.Table
---@param memory craps.ProgressionMemory
---@param self craps.Progression
local function wager(t, memory, self)
  local bet, at_max, most = self.options.bet, self.options.at_max, cents(t.rules.max)
  if at_max ~= "hold" and memory.stake and memory.stake > most then
    if at_max == "leave" then
      t:leave()
      return
    end
    memory.stake, memory.series = nil, nil
  end
  local step = memory.step --[[@as integer]]
  local stake = max(1, min(memory.stake or self.opening * memory.unit, most) // step) * step
  local _, _, refusal = t:bet(bet, stake / 100)
  if refusal == "funds" then
    fall_back(t, memory, self, stake)
  end
  if t:amount(bet) > 0 then
    memory.stake, memory.spot = cents(t:amount(bet)), bet
  end
end

---@param t craps.Table
---@param memory craps.ProgressionMemory
---@param self craps.Progression
local function play(t, memory, self)
  if not memory.settled then
    measure(t, memory, self)
  end
  local was_up = memory.spot
  if was_up then
    follow(t, memory, self)
  end
  -- A winner that stays up is resized at once, whatever the moment.
  if not memory.spot and (was_up and t:amount(was_up) > 0 or self.is_time(t)) then
    wager(t, memory, self)
  end
end

---@param system craps.System
---@return craps.BotDefinition
return function(system)
  return {
    summary = system.summary,
    parameters = parameters_of(system),
    build = function(options)
      ---@type craps.Progression
      local self = {
        options = options,
        opening = system.opening and system.opening(options) or 1,
        next = system.next,
        is_time = timing.test(options.bet, options.when),
      }
      return function(t, memory)
        play(t, memory, self)
      end
    end,
  }
end
