-- Completes the definition of a progression. The system says what the next stake is; this follows
-- the bet to its decision, and deals with the table's limits and with lack of money.
local check = require "craps.base.check"
local data = require "craps.base.data"
local parameters = require "craps.bots.parameters"
local review = require "craps.bots.review"
local stakes = require "craps.bots.stakes"
local timing = require "craps.bots.timing"
local variants = require "craps.game.variant"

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
---@field least? integer
---@field most? integer
---@field stake? integer what is up, or wanted next; nil at the start of a series
---@field spot? string where the bet is, while it is up
---@field series? table the system's own

--- A system with its options.
---@class craps.Progression
---@field options table
---@field opening integer
---@field next function
---@field is_wanted fun(t: craps.Table): boolean

---@param t craps.Table
---@param memory craps.ProgressionMemory
---@param self craps.Progression
local function measure(t, memory, self)
  local bet = self.options.bet
  memory.unit = cents(stakes.unit(t, bet, self.options.unit))
  memory.least, memory.most, memory.step = stakes.range(t, bet)
  memory.step = memory.step or memory.unit
end

--- Where a bet is after a roll that did not decide it; nil if it was handed back.
---@param t craps.Table
---@param bet string
---@param spot string
---@return string?
local function locate(t, bet, spot)
  if t:amount(spot) > 0 then
    return spot
  end
  for name, _, _, to in t:settled(bet) do
    if name == spot then
      return to
    end
  end
  return nil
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

--- The stake that the system wants next, as the table takes it.
---@param memory craps.ProgressionMemory
---@param self craps.Progression
---@return integer
local function next_stake(memory, self)
  local wanted = min(memory.stake or self.opening * memory.unit, memory.most)
  return max(wanted // memory.step * memory.step, min(memory.least, memory.unit), memory.step)
end

--- Whether the house lets a winner that is still up become this stake at this moment.
---@param t craps.Table
---@param bet string
---@param stake integer
---@return boolean
local function can_resize(t, bet, stake)
  local _, _, refusal = t:can_bet(bet, stake / 100)
  return refusal ~= "closed" and refusal ~= "contract"
end

---@param t craps.Table
---@param memory craps.ProgressionMemory
---@param self craps.Progression
local function wager(t, memory, self)
  local bet, at_max = self.options.bet, self.options.at_max
  if at_max ~= "hold" and memory.stake and memory.stake > cents(select(2, t:limits(bet))) then
    if at_max == "leave" then
      t:leave()
      return
    end
    memory.stake, memory.series = nil, nil
  end
  local stake = next_stake(memory, self)
  if t:amount(bet) == 0 or can_resize(t, bet, stake) then
    local _, _, refusal = t:bet(bet, stake / 100)
    if refusal == "funds" then
      fall_back(t, memory, self, stake)
    end
  end
  if t:amount(bet) > 0 then
    memory.stake, memory.spot = cents(t:amount(bet)), bet
  end
end

---@param t craps.Table
---@param memory craps.ProgressionMemory
---@param self craps.Progression
local function play(t, memory, self)
  if not memory.unit then
    measure(t, memory, self)
  end
  local was_up = memory.spot
  if was_up then
    follow(t, memory, self)
  end
  if memory.spot then
    return
  end
  -- A winner that stays up is resized at once, whatever the moment that the player waits for.
  if was_up and t:amount(was_up) > 0 or self.is_wanted(t) and t:can_bet(self.options.bet) then
    wager(t, memory, self)
  end
end

---@param system craps.System
---@param options table
---@return craps.Progression
local function prepare(system, options)
  return {
    options = options,
    opening = system.opening and system.opening(options) or 1,
    next = system.next,
    is_wanted = timing.IS_NOW[options.when],
  }
end

--- The first stake of a series, and how it differs from what was asked.
---@param t craps.Table
---@param self craps.Progression
---@param house craps.House
---@return craps.Stake[]
---@return craps.Change[]
local function review_opening(t, self, house)
  local bet, unit, when = self.options.bet, self.options.unit, self.options.when
  local memory, changes = {}, {}
  measure(t, memory, self)
  local stake, full = next_stake(memory, self), self.opening * memory.unit
  changes[1] = unit and review.stake(t, bet, unit, memory.unit / 100)
  if stake < full then
    changes[#changes + 1] = review.stake(t, bet, full / 100, stake / 100)
  end
  local moment = timing.clash(house.variant, bet, when)
  if moment then
    local effect = "nothing on %s, which is placed at '%s', since it waits for '%s'"
    changes = { { cause = "the variant", effect = effect:format(bet, moment, when) } }
  end
  return { { bet = bet, amount = stake / 100 } }, changes
end

---@param system craps.System
---@return craps.BotDefinition
return function(system)
  return {
    summary = system.summary,
    parameters = parameters_of(system),
    build = function(options)
      local bet, when = options.bet, options.when
      local moment = when ~= "any" and timing.clash(variants.find("casino", "variant"), bet, when)
      if moment then
        check.fail("when = '%s' never suits '%s', which is placed at '%s'", when, bet, moment)
      end
      local self = prepare(system, options)
      return function(t, memory)
        play(t, memory, self)
      end
    end,
    review = function(t, bot, house)
      return review_opening(t, prepare(system, bot.options), house)
    end,
  }
end
