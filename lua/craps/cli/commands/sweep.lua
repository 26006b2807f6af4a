-- craps sweep
local Progress = require "craps.cli.progress"
local Source = require "craps.cli.source"
local check = require "craps.base.check"
local data = require "craps.base.data"
local errors = require "craps.cli.errors"
local flags = require "craps.cli.flags"
local options = require "craps.cli.options"
local sweep = require "craps.experiments.sweep"
local values = require "craps.cli.values"
local wording = require "craps.cli.wording"

--- A setting of the session is read as its own flag would be, and cannot also be given by that.
---@param args table
---@param key string
---@param text string
---@return any[]
local function read_setting(args, key, text)
  local flag, list = flags.NAMED[wording.flag(key)], values.list(text, "--vary")
  local fixed = args[key] and flag.name or key == "rolls" and args.hours and "--hours"
  if fixed then
    errors.usage("--vary %s cannot be given together with %s", key, fixed)
  end
  for i, part in ipairs(values.split(text)) do
    list[i] = flag.read(part, "--vary " .. key)
  end
  return list
end

---@param args table
---@param source craps.cli.Source
---@return table<string, any[]>
local function read_vary(args, source)
  if #args.vary == 0 then
    errors.usage "give --vary, as in --vary unit=5,10,25"
  end
  local vary = {}
  for _, assignment in ipairs(args.vary) do
    local key, text = values.sides(assignment, "--vary")
    local setting = key:gsub("-", "_")
    key = sweep.SESSION_KEYS[setting] and setting or key
    if key:find "%." then
      errors.usage("--vary takes a whole parameter, and not a part such as '%s'", key)
    elseif vary[key] or source.params[key] ~= nil then
      errors.usage("--vary: '%s' is given more than once", key)
    end
    vary[key] = sweep.SESSION_KEYS[key] and read_setting(args, key, text)
      or values.list(text, "--vary")
  end
  return vary
end

return function(args)
  local source = Source.from_args(args)
  local given, made_with = options.experiment(args, { source }), {}
  given.vary = read_vary(args, source)
  function given.strategy(varied)
    made_with[#made_with + 1] = data.overlay(source.params, varied)
    return source:make(made_with[#made_with])
  end
  local checked = options.check(args, sweep.plan, given)
  for i, plan in ipairs(checked.plans) do
    plan.settings.strategy = source:describe(made_with[i])
  end
  source:warn_of_unused(args, made_with[1])

  return function()
    local rows, status = Progress.run(sweep, checked)
    return rows[1]
      and {
        kind = "sweep",
        name = source.name,
        keys = check.keys(given.vary),
        rows = rows,
        forgetful = status.forgetful,
        partial = status.interrupted or nil,
      }
  end
end
