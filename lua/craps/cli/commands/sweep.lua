-- craps sweep
local Progress = require "craps.cli.progress"
local Source = require "craps.cli.source"
local errors = require "craps.cli.errors"
local flags = require "craps.cli.flags"
local forecast = require "craps.cli.forecast"
local internal = require "craps.internal"
local options = require "craps.cli.options"
local values = require "craps.cli.values"
local wording = require "craps.cli.wording"

local check, data, sweep = internal.check, internal.data, internal.sweep

--- Both say how long a session is.
local SYNONYMS = { rolls = "hours", hours = "rolls" }

--- Settings that a file may also have as parameters: one that reads them gets them.
local YIELDING = { hours = true, visits = true }

--- Values that are read as the flag of that name would read each.
---@param key string
---@param text string
---@param option string
---@return any[]
local function read_as_flag(key, text, option)
  local list = values.list(text, option)
  for i, part in ipairs(values.split(text)) do
    list[i] = flags.NAMED[wording.flag(key)].read(part, option .. " " .. key)
  end
  return list
end

--- A setting of the session cannot also be given by its own flag.
---@param args table
---@param vary table<string, any[]> so far
---@param key string
local function refuse_if_fixed(args, vary, key)
  local synonym = SYNONYMS[key]
  local other = args[key] and wording.flag(key)
    or synonym and args[synonym] and wording.flag(synonym)
    or synonym and vary[synonym] and "--vary " .. synonym
  if other then
    errors.usage("--vary %s cannot be given together with %s", key, other)
  end
end

--- A file may read a parameter of any name, so it gets a warning later if it does not.
---@param source craps.cli.Source
---@param key string
---@param text string
local function refuse_if_rule(source, key, text)
  local name = key:gsub("-", "_"):match "^[^.]*"
  local is_rule = data.places(internal.rules.NAMES)[name]
  if is_rule and (key:find "%." or source.item and not source:parameter(key)) then
    errors.usage("--vary: %s is a house rule: give --vary-rule %s=%s", key, key, text)
  end
end

--- Turns a list of hours into one of rolls, and gives the way back.
---@param args table
---@param list number[]
---@param text string the list as typed
---@return table<integer, number>
local function convert_hours(args, list, text)
  local hours_of = {}
  for i, typed in ipairs(values.split(text)) do
    local rolls = options.rolls_in(args, list[i], "--vary hours", typed)
    hours_of[rolls] = list[i]
    list[i] = rolls
  end
  return hours_of
end

---@param args table
---@param source craps.cli.Source
---@param given table the options, which this may add to
---@return table<string, any[]> lists, table<integer, number>? hours by their rolls
local function read_vary(args, source, given)
  local vary, hours_of = {}, nil
  for _, assignment in ipairs(args.vary) do
    local key, text = values.sides(assignment, "--vary")
    local setting = key:gsub("-", "_")
    local is_setting = sweep.SESSION_KEYS[setting]
      or YIELDING[key] and not source:reads(key, values.any(values.split(text)[1], "--vary"))
    key = is_setting and setting or key
    refuse_if_rule(source, key, text)
    if key:find "%." then
      errors.usage("--vary takes a whole parameter, and not a part such as '%s'", key)
    elseif vary[key] or source.params[key] ~= nil then
      errors.usage("--vary: '%s' is given more than once", key)
    elseif is_setting then
      refuse_if_fixed(args, vary, key)
    end
    vary[key] = is_setting and read_as_flag(key, text, "--vary") or values.list(text, "--vary")
    if is_setting and key == "hours" then
      hours_of = convert_hours(args, vary.hours, text)
    elseif is_setting and key == "visits" then
      given.visits = 1 -- each row has its own
    end
  end
  return vary, hours_of
end

--- A rule that is varied in several of its parts, such as field.2 and field.12, takes every
--- combination of them.
---@param args table
---@param fixed table the rules of the other flags
---@return table<string, any[]>? lists, string[] paths
local function read_vary_rules(args, fixed)
  local lists, paths = {}, {}
  local taken = data.copy(fixed) -- only to refuse a rule that is given twice
  for _, assignment in ipairs(args.vary_rule) do
    local path, text = values.sides(assignment, "--vary-rule")
    local name = path:match "^[^.]*"
    local list = flags.RULES[path] and read_as_flag(path, text, "--vary-rule")
      or values.list(text, "--vary-rule")
    values.store(taken, path, true, "--vary-rule")
    if #list * #(lists[name] or {}) > sweep.COMBINATION_LIMIT then
      errors.usage(
        "--vary-rule has more combinations than the limit of %d",
        sweep.COMBINATION_LIMIT
      )
    end
    local longer = {}
    for i = 1, lists[name] and #lists[name] or 1 do
      for _, value in ipairs(list) do
        local rules = { [name] = lists[name] and data.copy(lists[name][i]) }
        values.store(rules, path, value, "--vary-rule")
        longer[#longer + 1] = rules[name]
      end
    end
    lists[name] = longer
    paths[path] = true
  end
  return next(lists) and lists, check.keys(paths)
end

return function(args)
  if #args.vary + #args.vary_rule == 0 then
    errors.usage "give --vary or --vary-rule, as in --vary unit=5,10,25"
  end
  local source = Source.from_args(args)
  local given = options.experiment(args, { source })
  local vary, hours_of = read_vary(args, source, given)
  local vary_rules, rule_keys = read_vary_rules(args, given.rules or {})
  local keys = check.keys(vary)
  if hours_of then -- the library knows only rolls
    vary.rolls = vary.hours
    vary.hours = nil
  end
  given.vary = vary
  given.vary_rules = vary_rules
  given.rank = args.rank or "mean"
  local made_with = {} -- the parameters of each plan
  function given.strategy(varied)
    made_with[#made_with + 1] = data.overlay(source.params, varied)
    return source:make(made_with[#made_with])
  end
  local checked = options.check(args, sweep.plan, given)
  local plans = {}
  for i, plan in ipairs(checked.plans) do
    plans[i] = source:named(plan, made_with[i])
  end
  source:warn_of_unused(args, plans)

  return function()
    local rows, status =
      Progress.run(sweep, data.with(checked, { plans = forecast.watched(plans) }))
    if hours_of then
      for _, row in ipairs(rows) do
        row.params = data.overlay(row.params, { hours = hours_of[row.params.rolls] })
      end
    end
    return rows[1]
      and {
        kind = "sweep",
        name = source.name,
        keys = keys,
        rule_keys = rule_keys,
        rank = given.rank,
        rows = rows,
        forgetful = status.forgetful,
        partial = status.interrupted or nil,
      }
  end
end
