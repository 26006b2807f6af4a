-- Chooses the step between stakes that keeps a search for the best play within reach.
local check = require "craps.base.check"
local core = require "craps.core"
local errors = require "craps.base.errors"

local steps = {}

-- In the core's count of seconds: a step of our choosing aims under the first, and any is refused
-- over the second.
local USUAL_SECONDS, MOST_SECONDS = 25, 600

-- In chips. From 30 on they are multiples of 30, which odds on any point pay with no rounding; that
-- leaves fewer amounts of money to tell apart.
local FINE_STEPS = { 1, 2, 3, 5, 10, 15, 25 }
local COARSE_STEPS = { 30, 60, 150 } -- and then ten times those, and so on

--- The steps to try, in cents, ascending. One that is under the table's minimum must divide it, or
--- it would rule out the least bet for little gain.
---@param chip integer
---@param min integer
---@return integer[]
local function candidates(chip, min)
  local list, scale = {}, chip
  for i, chips in ipairs(FINE_STEPS) do
    list[i] = chips * chip
  end
  while scale * COARSE_STEPS[#COARSE_STEPS] <= core.limits.bet * 100 do
    for _, chips in ipairs(COARSE_STEPS) do
      list[#list + 1] = chips * scale
    end
    scale = scale * 10
  end
  local kept = {}
  for _, step in ipairs(list) do
    kept[#kept + 1] = (step > min or -(-min // chip) * chip % step == 0) and step or nil
  end
  return kept
end

---@param question table
---@param step integer
---@return craps.core.Effort
local function effort_of(question, step)
  question.step = step
  return check.call(core.best_effort, question)
end

--- The finest step from `least` on that is quick, or failing that the quickest that is bearable.
--- A step that would leave one of the bets with no stake is never chosen.
---@param question table
---@param tried integer[] the candidates
---@param least integer
---@return integer?
local function find(question, tried, least)
  local bearable
  for _, step in ipairs(tried) do
    local effort = step >= least and effort_of(question, step)
    if effort and not effort.drops_a_bet and effort.bytes <= question.max_memory then
      if effort.seconds <= USUAL_SECONDS then
        return step
      end
      bearable = effort.seconds <= MOST_SECONDS and step or bearable
    end
  end
  return bearable
end

---@param question table
---@param tried integer[] the candidates
---@param step integer
local function refuse(question, tried, step)
  local is_slow = effort_of(question, step).seconds > MOST_SECONDS
  local cause = is_slow and "it would take too long" or "it needs more memory than {max_memory}"
  local coarser = find(question, tried, step + 1)
  local start = "the problem is too large to search in steps of %s: " .. cause
  if coarser then
    check.fail(start .. ". A {step} of %s would do", core.money(step), core.money(coarser))
  end
  local less = question.rolls and "fewer {rolls} or less money"
    or "a smaller {bankroll} and {win_goal}"
  local advice = is_slow and "Give " or "Raise it, or give "
  check.fail(start .. ", and no {step} would do. " .. advice .. less, core.money(step))
end

--- The step to search in, in cents. Raises if the problem is too large.
---@param question table a craps.BestQuestion but for its step
---@param chip integer
---@param min integer the table's
---@param wanted? integer
---@return integer
function steps.choose(question, chip, min, wanted)
  local tried = candidates(chip, min)
  if not wanted then
    local found = find(question, tried, chip) or refuse(question, tried, chip)
    return found --[[@as integer]]
  end
  local effort = effort_of(question, wanted)
  if effort.drops_a_bet and not effort.has_a_bet then
    local cause = "no multiple of a %s of %s is within the table's limits"
    check.fail(cause, errors.option "step", core.money(wanted))
  elseif effort.seconds > MOST_SECONDS or effort.bytes > question.max_memory then
    refuse(question, tried, wanted)
  end
  return wanted
end

return steps
