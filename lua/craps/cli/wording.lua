-- Words an error for the command line, where an option is a flag and a call is a command.
local flags = require "craps.cli.flags"
local internal = require "craps.internal"

local wording = {}

local COMMANDS = { simulate = "sim", bankroll_needed = "bankroll" }

--- The flag for an option of the API.
---@param key string
---@return string
function wording.flag(key)
  return "--" .. key:gsub("_", "-")
end

--- How the user gave an option such as win_goal, weights[2] or rules.field[12]; nil if by no flag.
---@param option string
---@param args table
---@return string?
local function typed_as(option, args)
  local key, rest = option:match "^([%l_]*)(.*)$"
  if key == "rules" or key == "vary_rules" then
    local rule = rest:gsub("%[(%d+)%]", ".%1"):sub(2)
    local flag = key == "rules" and "--rule" or "--vary-rule"
    local has_own = key == "rules" and flags.RULES[rule]
    return has_own and wording.flag(rule) or rule ~= "" and flag .. " " .. rule or flag
  elseif key == "vary" and rest ~= "" then
    return "--vary " .. rest:sub(2)
  elseif not flags.NAMED[wording.flag(key)] or rest:find "^[^[]" then
    return nil
  end
  local is_varied = args[key] == nil and args.vary
  return is_varied and "--vary " .. key or wording.flag(key)
end

---@param term string such as craps.simulate, max_memory or 'rolls'
---@return string?
local function advised_as(term)
  local call = term:match "^craps%.(.*)"
  if call then
    return ("'craps %s'"):format(COMMANDS[call] or call)
  end
  local flag = wording.flag((term:gsub("'", "")))
  return flags.NAMED[flag] and flag
end

--- The flags that end a replay after so many rolls, and agree with the run's own.
---@param plan craps.Plan
---@param rolls integer
---@param args table
---@return string
local function cut_after(plan, rolls, args)
  local limit = args.hours and "--hours " .. args.typed.hours
    or args.rolls and "--rolls " .. args.rolls
  if limit or plan.visits > 1 or rolls > (plan.rolls or rolls) then
    return ("%s--stop-after %d"):format(limit and limit .. " " or "", rolls)
  end
  return ("--rolls %d --no-runout"):format(rolls)
end

--- A replay of the whole session would stop with the same error, and show nothing. No replay is
--- suggested that could not get as far.
---@param problem craps.cli.Problem
---@param args? table
---@return string
local function replay_hint(problem, args)
  local rolls = problem.session and problem.roll - 1 or 0
  local plan = (problem.plans or {})[1]
  if not (plan and args) or rolls == 0 or rolls > internal.limits.ledger then
    return ""
  end
  return ("\n'craps replay' shows what led to it: --seed %d --session %d %s%s"):format(
    problem.seed,
    problem.session,
    cut_after(plan, rolls, args),
    plan.bankroll and "" or " --bankroll " .. internal.limits.bankroll
  )
end

--- An option is worded as a flag only if the command line gave it, and not a user's own call.
---@param problem craps.cli.Problem
---@param given? table the command line, if it has been read
---@return string
function wording.of_error(problem, given)
  local args = not problem.place and problem.args
  local prefix = problem.prefix or args and problem.option and typed_as(problem.option, args)
  local message = internal.errors.word(problem, function(part)
    if part.term then
      return advised_as(part.term)
    end
    prefix = problem.prefix -- the message names the flag itself
    return args and typed_as(part.option, args) or nil
  end)
  return (prefix and prefix .. ": " or "") .. message .. replay_hint(problem, given)
end

return wording
