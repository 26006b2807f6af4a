-- Dice from the options that choose them, and from the text that a saved table holds.
local check = require "craps.base.check"
local core = require "craps.core"
local throws = require "craps.game.throws"

local dice = {}

local WEIGHT_LIMIT = core.limits.weight

---@param generator any
---@return string generator
---@return integer largest_seed
local function read_generator(generator)
  generator = check.choice(check.default(generator, "standard"), "generator", core.generators)
  return generator, core.largest_seeds[generator]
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
      rows[a][b] = weight
      flat[#flat + 1] = weight
      total = total + weight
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
    check.integer(check.default(given.session, 1), "session", 1, core.limits.sessions),
    (dice.read_weights(given.weights))
  )
end

--- One line that holds the throws to come: the generator's name, and its state in hexadecimal. For
--- listed dice it is "listed", and the throws that are left.
---@param saved? craps.Dice by default the module's own
---@return string
function dice.save(saved)
  local generator, state = core.dice_state(saved)
  local words = { generator }
  for i = 1, #state do
    words[i + 1] = type(state) == "string" and throws.WORDS[state:byte(i)]
      or ("%x"):format(state[i])
  end
  return table.concat(words, " ")
end

--- The weights of loaded dice, as the option takes them; nil for any others.
---@param loaded? craps.Dice by default the module's own
---@return integer[][]?
function dice.weights_of(loaded)
  local generator, state = core.dice_state(loaded)
  if generator ~= "weighted" then
    return nil
  end
  local rows = {}
  for a = 1, 6 do
    local last = #state - 6 * (6 - a) -- the weights come last
    rows[a] = table.move(state --[[@as table]], last - 5, last, 1, {})
  end
  return rows
end

--- New dice from such a line; nil if no dice can be in that state.
---@param line string
---@return craps.Dice?
function dice.restore(line)
  local generator, words = line:match "^([a-z]*)(.*)$"
  local state = {}
  for word in words:gmatch "[^ ]+" do
    local value
    if generator == "listed" then
      value = throws.BYTES[word]
    elseif #word <= 16 and word:find "^[0-9a-f]+$" then
      value = tonumber(word, 16)
    end
    if not value then
      return nil
    end
    state[#state + 1] = value
  end
  if generator == "listed" then
    return core.listed_dice(table.concat(state))
  end
  return (core.dice_in_state(generator, state))
end

return dice
