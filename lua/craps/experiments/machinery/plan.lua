-- Checks the options that all experiments share, before any work is done.
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local dice = require "craps.game.dice"
local errors = require "craps.base.errors"
local fingerprint = require "craps.experiments.machinery.fingerprint"
local houses = require "craps.game.house"
local money = require "craps.game.money"
local notes = require "craps.bots.notes"
local variant = require "craps.game.variant"

local plan = {}

--- Checked options. Money is in cents, except in `settings`.
---@class craps.Plan
---@field strategy function
---@field fingerprint string
---@field old_fingerprint string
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
---@field visits integer
---@field from? craps.Table a copy, whose worth is `bankroll`
---@field details boolean
---@field strict table<string, boolean>
---@field engine string
---@field workers integer
---@field max_memory integer
---@field tolerance number
---@field progress? fun(done: integer, total: integer): boolean?
---@field watch? fun(outlook: craps.Outlook) is told how an exact analysis is getting on
---@field settings craps.Settings
---@field label? string tells it, in an error, from the others of a series
---@field measures_need? boolean tally the cash that each session needs, in place of its net
---@field plain? "steps"|"shortcuts"|"portable" for tests: a plainer loop of the compiled engine

--- All that says what one session is.
plan.SESSION_KEYS = data.concat(
  { "bankroll", "variant", "rules", "from", "weights", "strict" },
  { "rolls", "shooters", "win_goal", "stop_loss", "runout", "visits" }
)
local SAMPLING_KEYS = { "sessions", "first", "seed", "engine", "workers", "max_memory", "progress" }
--- All that craps.simulate takes but its strategy.
plan.KEYS = data.concat(plan.SESSION_KEYS, SAMPLING_KEYS, { "details" })

plan.ENGINES = { "auto", "direct", "compiled" }

local limits = core.limits
local DEFAULTS = {
  sessions = 10000,
  first = 1,
  seed = 1,
  bankroll = 1000,
  runout = true,
  visits = 1,
  details = false,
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
    strict[check.choice(codes[i], "refusal code in strict", core.refusals)] = true
  end
  return strict
end

---@param self table
---@param given table
local function read_limits(self, given)
  self.bankroll = money.cents(given.bankroll, "bankroll", limits.bankroll)
  for _, key in ipairs { "win_goal", "stop_loss" } do
    if given[key] ~= nil then
      self[key] = money.positive_cents(given[key], key, limits.bankroll)
    end
  end
  for _, key in ipairs { "rolls", "shooters" } do
    if given[key] ~= nil then
      self[key] = check.integer(given[key], key, 1, limits.rolls)
    end
  end
  if not (self.rolls or self.shooters or self.win_goal or given.throws) then
    self.rolls = 200
  end
  self.runout = check.type(given.runout, "runout", "boolean")
  self.visits = check.integer(given.visits, "visits", 1, limits.visits)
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
  self.sessions = check.integer(given.sessions, "sessions", 1, limits.sessions)
  self.first = check.integer(given.first, "first", 1, limits.sessions - self.sessions + 1)
  self.engine = check.choice(given.engine, "engine", engines)
  self.workers = check.integer(given.workers, "workers", 1, limits.workers)
  self.max_memory = check.integer(given.max_memory, "max_memory", 1, math.maxinteger)
  self.details = check.type(given.details, "details", "boolean")
  self.tolerance = check.number(given.tolerance, "tolerance", 0, 0.5)
  if given.progress ~= nil then
    self.progress = unless_collected(check.type(given.progress, "progress", "function"))
  end
end

--- Takes a copy of the seat, since the user's own may move on while the experiment runs.
---@param self table
---@param options table
local function read_from(self, options)
  for _, key in ipairs { "bankroll", "variant", "rules" } do
    if options[key] ~= nil then
      local cause = "%s cannot be given together with %s, whose table has its own"
      check.fail(cause, errors.option(key), errors.option "from")
    end
  end
  if (debug.getmetatable(options.from) or {}).__name ~= "craps.table" then
    check.expected("from", "a table made by craps.table or craps.restore", options.from)
  end
  -- A seat that is a strategy's, or has left, is an error here.
  self.house = houses.of((check.call(core.table_setting, options.from)))
  self.from = options.from:copy()
  local place = core.get_place(self.from)
  self.bankroll = place.cash
  for _, bet in ipairs(place.bets) do
    self.bankroll = self.bankroll + bet.amount
  end
end

---@param t craps.Table
---@return craps.Position
local function position_of(t)
  local bets = {}
  for name, amount in t:bets() do
    bets[name] = amount
  end
  local hash = core.hash(data.canonical { core.get_hand(t), core.get_place(t) })
  return { point = t.point, cash = t.bankroll, bets = bets, hash = hash }
end

--- All that a result depends on, as plain data.
---@param self table
---@param weights? integer[][]
---@return craps.Settings
local function settings_of(self, weights)
  return {
    strategy = { hash = self.fingerprint, old_hash = self.old_fingerprint },
    seed = self.seed,
    bankroll = core.money(self.bankroll),
    win_goal = self.win_goal and core.money(self.win_goal),
    stop_loss = self.stop_loss and core.money(self.stop_loss),
    rolls = self.rolls,
    shooters = self.shooters,
    runout = self.runout,
    visits = self.visits > 1 and self.visits or nil,
    details = self.details or nil,
    from = self.from and position_of(self.from),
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
  if options.from == nil then
    self.house = houses.find(given)
  else
    read_from(self, options)
  end
  notes.check(self.strategy, self.house)
  local flat, rows = dice.read_weights(given.weights)
  self.dice = core.dice(self.seed, "standard", self.first, flat)
  self.fingerprint, self.old_fingerprint = fingerprint.of(self.strategy)
  self.settings = settings_of(self, rows)
  return self
end

--- A copy whose results say this of their strategy.
---@param self craps.Plan
---@param strategy craps.StrategySettings
---@return craps.Plan
function plan.named(self, strategy)
  local settings = data.copy(self.settings)
  settings.strategy = strategy
  return data.with(self, { settings = settings })
end

--- Makes the C core's run, which takes the plan's own fields by their names. `share` is the part of
--- max_memory that it may have.
---@param self craps.Plan
---@param terms { direct?: boolean, must_be_pure?: boolean, planned?: integer, share?: number }
---@return craps.core.Run
function plan.open(self, terms)
  local asked = data.with(self, terms) --[[@as table]]
  asked.house = self.house.core
  -- The rest is left for blocks that the allocator has not yet reused.
  asked.max_memory = math.floor(0.85 * self.max_memory * (terms.share or 1))
  return core.run(asked)
end

return plan
