-- craps design
local craps = require "craps"
local errors = require "craps.cli.errors"
local glossary = require "craps.cli.glossary"
local internal = require "craps.internal"
local options = require "craps.cli.options"
local values = require "craps.cli.values"

--- The two ends of "4,6", "4..6", "4 to 6" or "4-6".
---@param text string
---@return string?, string?
local function ends_of(text)
  for _, separator in ipairs { ",", "%.%.", "to", "%-" } do
    local low, high = text:match("^%s*(.-[%d%%])%s*" .. separator .. "%s*(.-)%s*$")
    if low then
      return low, high
    end
  end
  return nil
end

--- "4%,6%", "4-6%" or "0.04,0.06". A bare 1 or more was meant as a percentage, if anything.
---@param text string
---@return number[]
local function read_edge(text)
  local ends = { ends_of(text) }
  local in_percent = text:find "%%%s*$"
  local range = {}
  for i = 1, 2 do
    local digits, percent = (ends[i] or ""):match "^(.-)%s*(%%?)$"
    local is_percent = in_percent or percent ~= ""
    range[i] = values.decimal(is_percent and digits .. "e-2" or digits)
    if not range[i] or not is_percent and math.abs(range[i]) >= 1 then
      values.expected("--edge", "a range such as 4%,6% or 0.04,0.06", text)
    end
  end
  return range
end

---@param text string
---@return number[]
local function read_sd(text)
  local low, high = ends_of(text)
  local range = { values.decimal(low or ""), values.decimal(high or "") }
  return range[1] and range[2] and range or values.expected("--sd", "a range such as 2,5", text)
end

--- One list, or a list for each outcome, in which a list with no name serves all the others.
---@param texts string[]
---@param outcomes fun(): craps.Outcome[]
---@return table?
local function read_choices(texts, outcomes)
  local shared, lists = nil, {}
  for _, text in ipairs(texts) do
    local name, list = text:match "^%s*(.-)%s*=(.*)$"
    if name and lists[name] or not name and shared then
      local what = name and internal.check.show(name) or "a list"
      errors.usage("--choices: %s is given more than once", what)
    elseif name then
      lists[name] = values.list(list, "--choices")
    else
      shared = values.list(text, "--choices")
    end
  end
  if shared and next(lists) then
    for _, outcome in ipairs(outcomes()) do
      local name = tostring(outcome.name)
      lists[name] = lists[name] or outcome.pay > 0 and shared or nil
    end
  end
  return next(lists) and lists or shared
end

return function(args)
  if not args.edge or #args.choices == 0 then
    errors.usage "craps design needs --edge and --choices, as in --edge 4%%,6%% --choices 2,5,10,25"
  end
  local given, house = options.checked_house(args)
  given.point = args.point
  local present
  local function outcomes()
    present = present or options.check(args, craps.edge, args.bet, given)
    return present.outcomes
  end
  local search = {
    edge = read_edge(args.edge),
    sd = args.sd and read_sd(args.sd),
    choices = read_choices(args.choices, outcomes),
    top = args.top,
  }
  local settings = internal.data.overlay(search, {
    variant = house.variant.name,
    rules = house.rules,
    weights = given.weights,
    point = args.point,
  })

  return function()
    search.bet = args.bet
    local design = options.check(args, craps.design, internal.data.with(search, given))
    return {
      kind = "design",
      bet = args.bet,
      about = glossary.about(args.bet, house.variant.layout[args.bet]),
      design = design,
      outcomes = outcomes(),
      settings = settings,
    }
  end
end
