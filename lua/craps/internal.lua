-- All that the command and the reports may use besides the public API. It is private: it changes
-- from one release to the next, together with them.
local core = require "craps.core"
local dice = require "craps.game.dice"
local house = require "craps.game.house"

--- A seat's house, and the weights of its dice if they are loaded.
---@param t craps.Table
---@return craps.House, integer[][]?
local function setting_of(t)
  local core_house, own_dice = core.table_setting(t)
  return house.of(core_house), dice.weights_of(own_dice)
end

return {
  -- Each checks its options in `plan`, apart from the work in `run`, and survives Ctrl-C.
  simulate = require "craps.experiments.simulate",
  exact = require "craps.experiments.exact",
  best = require "craps.experiments.best",
  compare = require "craps.experiments.compare",
  sweep = require "craps.experiments.sweep",
  replay = require "craps.experiments.replay",
  merge = require "craps.experiments.merge",
  plan = require "craps.experiments.machinery.plan", -- to name its strategy
  statistics = require "craps.experiments.machinery.statistics",
  ranking = require "craps.experiments.machinery.ranking",
  lesson = require "craps.experiments.lesson",
  rolls = require "craps.rolls",

  -- The game, and what the terminal table asks of a seat.
  find_house = house.find,
  variant = require "craps.game.variant",
  rules = require "craps.game.rules",
  pays = require "craps.game.pays",
  family = require("craps.game.bets").family,
  setting_of = setting_of,
  is_off = core.is_off,
  last_refusal = core.last_refusal,

  -- Strategies: the stock ones, and what a user's file is run with.
  catalogue = function() -- loads every stock bot
    return require "craps.bots.catalogue"
  end,
  stock_hash = require("craps.experiments.machinery.stock_hashes").of_name,
  hash = core.hash,
  sorted_next = core.sorted_next,
  sorted_pairs = core.sorted_pairs,

  -- Checking input, and wording what is wrong with it.
  errors = require "craps.base.errors",
  check = require "craps.base.check",
  data = require "craps.base.data",
  slang = require "craps.base.slang",
  limits = core.limits,
  refusals = core.refusals,
  generators = core.generators,
  largest_seeds = core.largest_seeds,
  tally = core.tally,
  precedes = core.precedes,

  -- The machine.
  system = core.system,
  clock = core.clock,
  cores = core.cores,
  entropy = core.entropy,
}
