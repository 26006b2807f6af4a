-- The cancellation system. Bet the first and last numbers of a list: a win crosses both off, and a
-- loss writes the stake at the end. At even money, clearing the list gains the sum it began with.
local check = require "craps.base.check"
local progression = require "craps.bots.progression"

local LENGTH_LIMIT, UNITS_LIMIT = 100, 1000000

--- The numbers of "1-2-3" or "1, 2, 3"; nil if the text is anything else.
---@param text string
---@return integer[]?
local function split(text)
  local numbers = {}
  local rest = (text .. "-"):gsub("(%d+)[ ,-] *", function(digits)
    numbers[#numbers + 1] = tonumber(digits)
    return ""
  end)
  return rest == "" and numbers or nil
end

--- A list, or the text or single number that a command line gives for one.
---@param value any
---@param name string
---@return integer[]
local function read_sequence(value, name)
  local given = type(value) == "string" and split(value) or value
  if type(given) == "number" then
    given = { given }
  elseif type(given) ~= "table" then
    check.expected(name, "a list of units, such as { 1, 2, 3 } or '1-2-3'", value)
  end
  local sequence = {}
  for i = 1, check.integer(check.list(given, name), "the length of " .. name, 1, LENGTH_LIMIT) do
    sequence[i] = check.integer(given[i], ("%s[%d]"):format(name, i), 1, UNITS_LIMIT)
  end
  return sequence
end

---@param list integer[]
---@return integer
local function ends(list)
  return #list > 1 and list[1] + list[#list] or list[1]
end

return progression {
  summary = "bet the ends of a list; a win crosses them off, and a loss is added to it",
  parameters = {
    {
      name = "sequence",
      default = "1-2-3-4",
      summary = "the list that a series starts with, in units",
      read = read_sequence,
    },
  },
  opening = function(options)
    return ends(options.sequence)
  end,
  next = function(last, list, options)
    if #list == 0 then
      for i, units in ipairs(options.sequence) do
        list[i] = units * last.unit
      end
    end
    if last.won then
      list[#list] = nil
      table.remove(list, 1)
    else
      list[#list + 1] = last.stake
    end
    return #list > 0 and ends(list) or nil
  end,
}
