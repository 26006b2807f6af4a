-- craps.restore: a table from its saved text, if play could have led to it.
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local dice = require "craps.game.dice"
local errors = require "craps.base.errors"
local houses = require "craps.game.house"
local machines = require "craps.game.machines"
local reader = require "craps.table.reader"
local variants = require "craps.game.variant"

local impossible = reader.impossible

--- Calls `f`, whose own errors show that the table cannot be.
---@param f function
---@param ... any
---@return any
local function attempt(f, ...)
  local ok, value = pcall(f, ...)
  if ok then
    return value
  end
  local problem = errors.caught(value)
  if problem.code == "raised" then -- such as Ctrl-C
    error(value, 0)
  end
  impossible("%s", errors.word { code = problem.code, parts = problem.parts })
end

--- The variant to play: a stock one by the saved name, or else the one given, if it is the same.
---@param saved { name: string, hash: string? }
---@param given any
---@return any
local function choose_variant(saved, given)
  local name = check.show(saved.name)
  if given == nil and saved.hash then
    check.fail("the saved table is of another variant, %s: give it as {variant}", name)
  elseif given == nil then
    if not pcall(variants.find, saved.name, "variant") then
      check.fail("the saved table is of another variant, %s, which is not a stock one", name)
    end
    return saved.name
  end
  local definition = variants.find(given, "variant")
  if definition.name ~= saved.name then
    local other = check.show(definition.name)
    check.fail("the saved table is of another variant: %s, not %s", name, other)
  end
  local is_stock = not saved.hash and variants.is_stock(definition)
  if not is_stock and saved.hash ~= variants.hash(definition) then
    check.fail("the saved table is of another variant named %s, with other bets or line", name)
  end
  return given
end

---@param saved craps.SavedTable
---@param given any the variant
---@return craps.House
local function find_house(saved, given)
  local variant = choose_variant(saved.variant, given)
  local house = attempt(houses.find, { variant = variant, rules = saved.rules })
  -- The saved rules are laid over the variant's, which must add nothing to them.
  for _, rule in ipairs(saved.variant.hash and check.keys(house.rules) or {}) do
    local found = data.canonical(house.rules[rule])
    if found ~= data.canonical(check.default(saved.rules[rule], {})) and saved.missing <= 0 then
      check.fail("the saved table is of another variant, whose rule '%s' differs", rule)
    end
  end
  return house
end

--- Turns the values of a seat's states into their numbers.
---@param house craps.House
---@param seat craps.SavedSeat
local function number_states(house, seat)
  for _, bet in ipairs(seat.bets) do
    if bet.state and house.variant.layout[bet.name] then
      local number = machines.state_number(house, bet.name, bet.state)
      bet.state = number or impossible("%s has no state %s", bet.name, check.show(bet.state))
    end
  end
end

---@param text string
---@param variant any
---@return craps.Table
return function(text, variant)
  local saved = reader.read(text)
  local house = find_house(saved, variant)
  local own_dice = dice.restore(saved.dice) or impossible "no dice can be in that state"
  local first, own
  for _, seat in ipairs(saved.seats) do
    local t = first and core.join(first, 0, seat.name)
      or core.table(house.core, 0, own_dice, seat.name)
    first = first or t
    number_states(house, seat)
    attempt(core.set_place, t, saved, seat)
    if seat.saved then
      own = not own and t or impossible "two seats are marked as the one that saved"
    end
  end
  if saved.missing > 0 then
    reader.cut("it lacks %d of the lines that its 'end' counts", saved.missing)
  end
  return own or impossible "no seat is marked as the one that saved"
end
