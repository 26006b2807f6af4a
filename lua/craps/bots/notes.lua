-- What a result says of a stock bot: its stakes, and where the house changed what it was asked for.
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local errors = require "craps.base.errors"
local origin = require "craps.bots.origin"

local notes = {}

---@alias craps.Stake { bet: string, amount: number }

--- One message for each cause, in the order in which they first appear.
---@param name string
---@param changes craps.Change[]
---@return string[]
local function word(name, changes)
  local messages, place_of = {}, {}
  for _, change in ipairs(changes) do
    local place = place_of[change.cause] or #messages + 1
    local start = messages[place] and messages[place] .. "; "
      or ("%s changed what %s was asked to bet: it puts "):format(change.cause, name)
    messages[place] = start .. change.effect
    place_of[change.cause] = place
  end
  return messages
end

--- A table to ask questions of, with all the cash that leaves room to win.
---@param house craps.House
---@return craps.Table
local function trial_table(house)
  return core.table(house.core, core.limits.bankroll * 100 // 2, core.dice(1, "standard", 1))
end

--- Raises if a stock bot's parameters do not suit the house, before any session is played.
---@param strategy function
---@param house craps.House
function notes.check(strategy, house)
  local known = origin.known[strategy] or {}
  local find_flaw = known.definition and known.definition.flaw
  local flaw = find_flaw and find_flaw(trial_table(house), known.options)
  if flaw then
    check.fail("%s: %s", known.name, flaw)
  end
  for _, part in ipairs(origin.parts(strategy) or {}) do
    notes.check(part, house)
  end
end

---@param bot craps.Origin
---@param house craps.House
---@return craps.Stake[]?
---@return string[]
local function of_bot(bot, house)
  local ok, stakes, changes = pcall(bot.definition.review, trial_table(house), bot, house)
  if ok then
    for _, stake in ipairs(stakes) do
      stake.amount = math.tointeger(stake.amount) or stake.amount
    end
    return stakes, word(bot.name, changes)
  elseif errors.caught(stakes).code == "raised" then -- such as Ctrl-C
    error(stakes, 0)
  end
  return nil, {} -- the bot does not suit this table, and says so itself when it plays
end

--- Any other strategy has no stakes and no messages.
---@param strategy function
---@param house craps.House
---@return craps.Stake[]? stakes
---@return string[] messages
function notes.of(strategy, house)
  local known = origin.known[strategy] or {}
  if known.definition then
    return of_bot(known, house)
  end
  local parts = origin.parts(strategy)
  local stakes, messages, all_known = {}, {}, parts ~= nil
  for _, part in ipairs(parts or {}) do
    local its_stakes, its_messages = notes.of(part, house)
    all_known = all_known and its_stakes ~= nil
    stakes = data.concat(stakes, its_stakes or {})
    messages = data.concat(messages, its_messages)
  end
  return all_known and stakes or nil, messages
end

return notes
