-- Wrong values for each kind of argument. Each is { value, how an error must quote it }.
local craps = require "craps"
local data = require "craps.base.data"

local NUMBERS =
  { { 0 / 0, "NaN" }, { 1 / 0, "inf" }, { -1 / 0, "-inf" }, { -1, "-1" }, { 1e300, "1e+300" } }
local INTEGERS = { { math.mininteger, "-9223372036854775808" } }
local BOOLEANS = { { false, "false" }, { true, "true" } }
local STRINGS = { { "10", "'10'" }, { "", "''" }, { "a\0\nb", "'a??b'" } }
local TABLES = { { {}, "a table" } }
local FUNCTIONS = { { print, "a function" } }
local OTHERS = { { coroutine.create(print), "a thread" }, { craps.game(), "a craps.game" } }

local SCALARS = data.concat(NUMBERS, INTEGERS, STRINGS, OTHERS)

local wrong = {
  boolean = data.concat(SCALARS, TABLES, FUNCTIONS, { { 0, "0" }, { "true", "'true'" } }),
  table = data.concat(SCALARS, BOOLEANS, FUNCTIONS),
  ["function"] = data.concat(SCALARS, BOOLEANS, TABLES),
  string = data.concat(NUMBERS, BOOLEANS, TABLES, FUNCTIONS, OTHERS),
  --- For a name from a list, or an object of one kind.
  choice = data.concat(SCALARS, BOOLEANS, TABLES, FUNCTIONS),
}

--- For a number: all that is no finite number of 0 or more, and these.
function wrong.number(...)
  local all = data.concat(wrong.choice)
  for _, value in ipairs { ... } do
    all[#all + 1] = { value, tostring(value) }
  end
  return all
end

function wrong.whole(...)
  return data.concat(wrong.number(1.5, ...), { { 3 + 2 ^ -51, "3.0000000000000004" } })
end

function wrong.money(...)
  return wrong.number(0.001, 10.005, -0.01, math.maxinteger, ...)
end

--- A list without the values that are right after all.
function wrong.except(list, is_right)
  local kept = {}
  for _, entry in ipairs(list) do
    kept[#kept + 1] = not is_right(entry[1]) and entry or nil
  end
  return kept
end

return wrong
