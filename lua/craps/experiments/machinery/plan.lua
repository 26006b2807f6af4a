-- Checks the options that all experiments share, before any work is done.
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local dice = require "craps.game.dice"
local fingerprint = require "craps.experiments.machinery.fingerprint"
local houses = require "craps.game.house"
local money = require "craps.game.money"
local variant = require "craps.game.variant"

local plan = {}

--- Checked options. Money is in cents, except in `settings`.
---@class craps.Plan
---@field strategy function
---@field fingerprint string
---@field house craps.House
---@field dice craps.Dice
---@field seed integer
---@field first integer
---@field sessions integer
---@field bankroll? integer nil for no lack of money
---@field win_goal? integer
---@field stop_loss? integer
---@field rolls? integer
---@field shooters? integer
---@field runout boolean
---@field strict table<string, boolean>
---@field engine string
---@field workers integer
---@field max_memory integer
---@field tolerance number
---@field progress? fun(done: integer, total: integer): boolean?
---@field settings craps.Settings
---@field label? string tells it, in an error, from the others of a series
---@field measures_need? boolean tally the cash that each session needs, in place of its net
---@field plain? "walk"|"stroll" for tests: keep to a plainer loop of the compiled engine

plan.TABLE_KEYS = { "variant", "rules", "weights", "strict" }
plan.LIMIT_KEYS = { "rolls", "shooters", "win_goal", "stop_loss", "runout" }
local SAMPLING_KEYS = { "sessions", "first", "seed", "engine", "workers", "max_memory", "progress" }
--- All that craps.simulate takes but its strategy.
plan.KEYS = data.concat({ "bankroll" }, plan.TABLE_KEYS, plan.LIMIT_KEYS, SAMPLING_KEYS)

plan.ENGINES = { "auto", "direct", "compiled" }
plan.REFUSAL_CODES = { "closed", "contract", "chip", "min", "max", "odds", "funds" }

local ROLL_LIMIT, WORKER_LIMIT = 1000000000, 1024
local DEFAULTS = {
  sessions = 10000,
  first = 1,
  seed = 1,
  bankroll = 1000,
  runout = true,
  strict = { "chip", "min", "odds" },
  engine = "auto",
  workers = 1,
  max_memory = 256 << 20,
  tolerance = 1e-15,
}

---@param codes any
---@return table<string, boolean>
local function read_strict(codes)
  local strict = {}
  for i = 1, check.list(codes, "strict") do
    strict[check.choice(codes[i], "refusal code in strict", plan.REFUSAL_CODES)] = true
  end
  return strict
end

---@param self table
---@param given table
local function read_limits(self, given)
  self.bankroll = money.cents(given.bankroll, "bankroll", money.BANKROLL_LIMIT)
  for _, key in ipairs { "win_goal", "stop_loss" } do
    if given[key] ~= nil then
      self[key] = money.positive_cents(given[key], key, money.BANKROLL_LIMIT)
    end
  end
  for _, key in ipairs { "rolls", "shooters" } do
    if given[key] ~= nil then
      self[key] = check.integer(given[key], key, 1, ROLL_LIMIT)
    end
  end
  if not (self.rolls or self.shooters or self.win_goal or given.throws) then
    self.rolls = 200
  end
  self.runout = check.type(given.runout, "runout", "boolean")
end

--- A mark for each call of `progress`. Lua clears it before it runs any finalizer near it.
local waiting = setmetatable({}, { __mode = "v" })

--- A progress function may yield. If its coroutine is dropped, the run's memory is freed, so the
--- run must not go on if a finalizer brings the coroutine back.
---@param progress function
---@return function
local function unless_collected(progress)
  return function(done, total)
    local key, mark = {}, {}
    waiting[key] = mark
    local answer = progress(done, total)
    if waiting[key] ~= mark then
      check.fail "this run was collected as garbage while its coroutine was suspended"
    end
    return answer
  end
end

---@param self table
---@param given table
---@param engines string[]
local function read_sampling(self, given, engines)
  self.seed = check.integer(given.seed, "seed", 0, math.maxinteger)
  self.sessions = check.integer(given.sessions, "sessions", 1, dice.SESSION_LIMIT)
  self.first = check.integer(given.first, "first", 1, dice.SESSION_LIMIT - self.sessions + 1)
  self.engine = check.choice(given.engine, "engine", engines)
  self.workers = check.integer(given.workers, "workers", 1, WORKER_LIMIT)
  self.max_memory = check.integer(given.max_memory, "max_memory", 1, math.maxinteger)
  self.tolerance = check.number(given.tolerance, "tolerance", 0, 0.5)
  if given.progress ~= nil then
    self.progress = unless_collected(check.type(given.progress, "progress", "function"))
  end
end

--- All that a result depends on, as plain data.
---@param self table
---@param weights? integer[][]
---@return craps.Settings
local function settings_of(self, weights)
  return {
    strategy = { hash = self.fingerprint },
    seed = self.seed,
    bankroll = core.money(self.bankroll),
    win_goal = self.win_goal and core.money(self.win_goal),
    stop_loss = self.stop_loss and core.money(self.stop_loss),
    rolls = self.rolls,
    shooters = self.shooters,
    runout = self.runout,
    variant = self.house.variant.name,
    variant_hash = variant.hash(self.house.variant),
    rules = data.copy(self.house.rules),
    weights = weights,
    strict = check.keys(self.strict),
  }
end

--- Checks options whose keys are known to be valid.
---@param options table
---@param engines? string[]
---@return craps.Plan
function plan.read(options, engines)
  local given = setmetatable({}, {
    __index = function(_, key)
      return check.default(options[key], DEFAULTS[key])
    end,
  })
  local self = { strategy = check.type(given.strategy, "strategy", "function") }
  read_limits(self, given)
  read_sampling(self, given, engines or plan.ENGINES)
  self.strict = read_strict(given.strict)
  self.house = houses.find(given)
  local flat, rows = dice.read_weights(given.weights)
  self.dice = core.dice(self.seed, "standard", self.first, flat)
  self.fingerprint = fingerprint.of(self.strategy)
  self.settings = settings_of(self, rows)
  return self
end

--- A strategy that changes its own upvalues or globals as it plays is still the same strategy.
---@param batch craps.Batch
function plan.note_changes(batch)
  for i, each in ipairs(batch.plans) do
    if batch.engines[i].name ~= "compiled" then
      fingerprint.keep(each.strategy, each.fingerprint)
    end
  end
end

--- Makes the C core's run. `share` is the part of max_memory that it may have.
---@param self craps.Plan
---@param terms { direct?: boolean, must_be_pure?: boolean, planned?: integer, share?: number }
---@return craps.core.Run
function plan.open(self, terms)
  return core.run {
    house = self.house.core,
    strategy = self.strategy,
    dice = self.dice,
    seed = self.seed,
    bankroll = self.bankroll,
    win_goal = self.win_goal,
    stop_loss = self.stop_loss,
    rolls = self.rolls,
    shooters = self.shooters,
    runout = self.runout,
    strict = self.strict,
    measures_need = self.measures_need,
    plain = self.plain,
    direct = terms.direct,
    must_be_pure = terms.must_be_pure,
    planned = terms.planned,
    -- The rest is left for blocks that the allocator has not yet reused.
    max_memory = math.floor(0.85 * self.max_memory * (terms.share or 1)),
  }
end

return plan
