-- craps.table and craps.restore, and the parts of a table's methods that are written in Lua.
local check = require "craps.base.check"
local core = require "craps.core"
local errors = require "craps.base.errors"
local houses = require "craps.game.house"
local money = require "craps.game.money"

local tables = {}

---@param given { bankroll: any, name: any }
---@return integer cents
---@return string? name
local function read_seat(given)
  local bankroll = check.default(given.bankroll, 1000)
  local cents = money.cents(bankroll, "bankroll", core.limits.bankroll)
  return cents, given.name ~= nil and check.type(given.name, "name", "string") or nil
end

--- A new table, with one seat.
---@param options? craps.TableOptions
---@return craps.Table
function tables.new(options, ...)
  check.no_more("table", ...)
  local given = check.options(options, { "bankroll", "name", "variant", "rules", "dice" })
  local cents, name = read_seat(given)
  return (check.call(core.table, houses.find(given).core, cents, given.dice, name))
end

--- The table that `t:save()` wrote down: the seat that saved it.
---@param text string
---@param options? craps.RestoreOptions
---@return craps.Table
function tables.restore(text, options, ...)
  check.no_more("restore", ...)
  check.type(text, "a saved table", "string")
  return require "craps.table.restore"(text, check.options(options, { "variant" }).variant)
end

core.table_helpers {
  copy_dice = core.copy_dice,
  join = errors.worded(function(t, options)
    return (check.call(core.join, t, read_seat(check.options(options, { "bankroll", "name" }))))
  end),
  save = errors.worded(function(t)
    return require "craps.table.save"(t)
  end),
}

return tables
