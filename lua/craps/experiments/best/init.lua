-- craps.best: the play that gives the best chance of an objective.
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local errors = require "craps.base.errors"
local groups = require "craps.game.groups"
local houses = require "craps.game.house"
local money = require "craps.game.money"
local plan = require "craps.experiments.machinery.plan"
local source = require "craps.experiments.best.source"
local steps = require "craps.experiments.best.steps"

local best = { OBJECTIVES = core.objectives }

best.SESSION_KEYS = { "bankroll", "variant", "rules", "weights", "win_goal", "rolls" }
local KEYS =
  data.concat(best.SESSION_KEYS, { "objective", "bets", "step", "max_memory", "progress" })
local LINE_BETS = { "pass", "dont_pass" }
local PROGRESS_STEPS = 1000

--- What the C core is asked. Money is in cents.
---@class craps.BestQuestion
---@field house userdata
---@field dice craps.Dice
---@field bets { name: string, is_line: boolean }[]
---@field objective string
---@field bankroll integer
---@field win_goal? integer
---@field rolls? integer
---@field step integer
---@field max_memory integer

--- Checked options.
---@class craps.BestPlan
---@field question craps.BestQuestion
---@field house craps.House
---@field session table the options that say what a session is
---@field settings craps.BestSettings
---@field progress? fun(done: integer, total: integer): boolean?

---@param given table
---@return string
local function read_objective(given)
  local objective =
    check.choice(check.default(given.objective, "goal"), "objective", best.OBJECTIVES)
  local needed = objective == "goal" and "win_goal" or "rolls"
  if given[needed] == nil then
    check.fail("the objective '%s' needs %s", objective, errors.option(needed))
  elseif objective ~= "goal" and given.win_goal ~= nil then
    local cause = "%s cannot be given with the objective '%s', which plays every roll"
    check.fail(cause, errors.option "win_goal", objective)
  end
  return objective
end

--- The spots that each spot, family and group stands for.
---@param layout craps.Layout
---@return table<string, string[]>
local function spots_by_name(layout)
  local spots = check.keys(layout)
  local by_name = {}
  for _, group in ipairs(groups(spots)) do
    by_name[group.name] = {}
    for i, number in ipairs(group) do
      by_name[group.name][i] = spots[number]
    end
  end
  return by_name
end

--- The names given, or those of the default that the variant has.
---@param names any
---@param layout craps.Layout
---@return string[]
local function read_names(names, layout)
  local list = {}
  if names == nil then
    for _, name in ipairs(LINE_BETS) do
      list[#list + 1] = layout[name] and name or nil
    end
  else
    for i = 1, check.list(names, "bets") do
      list[i] = check.type(names[i], ("bets[%d]"):format(i), "string")
    end
  end
  if #list == 0 then
    check.fail("%s must name at least one bet", errors.option "bets")
  end
  return list
end

--- In the order in which ties are settled: as given, with each spot once.
---@param names string[]
---@param layout craps.Layout
---@return { name: string, is_line: boolean }[]
local function list_bets(names, layout)
  local by_name, spots, is_listed = spots_by_name(layout), {}, {}
  for _, name in ipairs(names) do
    if not by_name[name] then
      check.unknown("bet", name, check.keys(by_name), "bets")
    end
    for _, spot in ipairs(by_name[name]) do
      spots[#spots + 1] = not is_listed[spot] and spot or nil
      is_listed[spot] = true
    end
  end
  local bets = {}
  for _, name in ipairs(spots) do
    local spot = layout[name]
    local is_line = name == "pass" or name == "dont_pass" or spot.when == "come_out"
    if not is_listed[spot.flat] then -- odds come with their flat bet in any case
      bets[#bets + 1] = { name = name, is_line = is_line and not spot.stays_up }
    end
  end
  return bets
end

--- Checks the options and settles the step, so a problem that is too large is refused here.
---@param options any
---@return craps.BestPlan
function best.plan(options)
  local given = check.options(options, KEYS)
  local objective = read_objective(given)
  given.strategy = function() end -- the rest is checked as for any experiment
  local checked = plan.read(given)
  local house = checked.house
  local names = read_names(given.bets, house.variant.layout)
  local question = {
    house = house.core,
    dice = checked.dice,
    bets = list_bets(names, house.variant.layout),
    objective = objective,
    bankroll = checked.bankroll,
    win_goal = checked.win_goal,
    rolls = checked.rolls,
    max_memory = checked.max_memory,
  }
  local chip = money.cents(house.rules.chip, "chip", money.BET_LIMIT)
  local min = money.cents(house.rules.min, "min", money.BET_LIMIT)
  question.step = steps.choose(question, chip, min, houses.read_stake(house, given.step, "step"))

  local settings = checked.settings --[[@as table]]
  for _, key in ipairs { "strategy", "seed", "runout", "strict" } do
    settings[key] = nil
  end
  settings.objective = objective
  settings.bets = names
  settings.step = core.money(question.step)
  local session = {
    bankroll = settings.bankroll,
    variant = given.variant,
    rules = data.copy(given.rules),
    weights = data.copy(given.weights),
    win_goal = settings.win_goal,
    rolls = settings.rolls,
  }
  return {
    question = question,
    house = house,
    session = session,
    settings = settings,
    progress = checked.progress,
  }
end

---@param checked craps.BestPlan
---@return craps.Best
function best.run(checked)
  local function tell(share)
    local done = math.floor(share * PROGRESS_STEPS)
    if checked.progress and checked.progress(done, PROGRESS_STEPS) == false and share < 1 then
      check.fail "stopped by progress: the search for the best play has no partial result"
    end
  end
  local answer = check.call(core.best, checked.question, tell)
  answer.objective = checked.settings.objective
  answer.step = checked.settings.step
  answer.settings = data.copy(checked.settings)
  answer.source = source(answer, checked)
  answer.strategy = assert(load(answer.source, "=best play", "t", {}))()
  answer.options = data.with(checked.session, { strategy = answer.strategy })
  tell(1)
  return answer
end

return best
