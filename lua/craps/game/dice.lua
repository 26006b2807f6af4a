-- Checks the options that choose dice.
local check = require "craps.base.check"
local core = require "craps.core"
local throws = require "craps.game.throws"

local dice = { SESSION_LIMIT = 10000000000000 }

local GENERATORS = { "standard", "glibc", "msvc", "macos" }
local WEIGHT_LIMIT = 1 << 32

---@param generator any
---@return string generator
---@return integer largest_seed
local function read_generator(generator)
  generator = generator == nil and "standard" or check.choice(generator, "generator", GENERATORS)
  return generator, generator == "standard" and math.maxinteger or (1 << 32) - 1
end

--- The 36 weights, row by row, and a clean copy of the rows; nothing for fair dice.
---@param weights any
---@return integer[]?, integer[][]?
function dice.read_weights(weights)
  if weights == nil then
    return nil
  elseif check.list(weights, "weights") ~= 6 then
    check.fail("weights must be 6 rows of 6 whole numbers, not %d rows", #weights)
  end
  local flat, rows, total = {}, {}, 0
  for a = 1, 6 do
    local name = ("weights[%d]"):format(a)
    if check.list(weights[a], name) ~= 6 then
      check.fail("%s must be a row of 6 whole numbers, not %d", name, #weights[a])
    end
    rows[a] = {}
    for b = 1, 6 do
      local weight = check.integer(weights[a][b], ("%s[%d]"):format(name, b), 0, WEIGHT_LIMIT)
      rows[a][b], flat[#flat + 1], total = weight, weight, total + weight
    end
  end
  if total < 1 or total > WEIGHT_LIMIT then
    check.fail("weights must total from 1 to %d, not %d", WEIGHT_LIMIT, total)
  end
  return flat, rows
end

--- Seeds the module's own dice; with no seed, from the system.
---@param seed? integer
---@param generator? craps.Generator
---@return integer seed
function dice.seed(seed, generator, ...)
  check.no_more("seed", ...)
  local name, largest = read_generator(generator)
  seed = seed == nil and core.entropy() & largest or check.integer(seed, "seed", 0, largest)
  core.seed(seed, name)
  return seed
end

---@param options table
---@param key string
---@param others string[]
local function refuse_with(options, key, others)
  for _, other in ipairs(others) do
    if options[other] ~= nil then
      check.fail("'%s' cannot be given together with %s", other, key)
    end
  end
end

--- Dice of their own, apart from the module's.
---@param options? craps.DiceOptions
---@return craps.Dice
function dice.new(options, ...)
  check.no_more("dice", ...)
  local given = check.options(options, { "seed", "session", "generator", "weights", "throws" })
  if given.throws ~= nil then
    refuse_with(given, "'throws'", { "seed", "session", "generator", "weights" })
    return core.listed_dice(throws.read(given.throws, "throws"))
  end
  local generator, largest = read_generator(given.generator)
  if generator ~= "standard" then
    refuse_with(given, ("the generator '%s'"):format(generator), { "session", "weights" })
  end
  return core.dice(
    check.integer(check.default(given.seed, 1), "seed", 0, largest),
    generator,
    check.integer(check.default(given.session, 1), "session", 1, dice.SESSION_LIMIT),
    (dice.read_weights(given.weights))
  )
end

return dice
