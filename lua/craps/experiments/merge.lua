-- craps.merge: joins the results of one experiment over different sessions.
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local result = require "craps.experiments.machinery.result"

--- Settings that may differ: which sessions, and the hashes, which have a rule of their own.
local FREE = {
  first = true,
  sessions = true,
  ranges = true,
  ["strategy.hash"] = true,
  ["strategy.old_hash"] = true,
}

--- The warnings that are about the strategy itself, and so are in no tally.
local UNTALLIED = { order = true, adjusted = true }

--- The path of the first setting that differs, with its two values.
---@param a any
---@param b any
---@param path? string
---@return string?, any, any
local function first_difference(a, b, path)
  if data.canonical(a) == data.canonical(b) then
    return nil
  elseif type(a) ~= "table" or type(b) ~= "table" then
    return path, a, b
  end
  for _, key in ipairs(data.concat(check.keys(a), check.keys(b))) do
    local function get(t) -- JSON turns the key 2 into "2"
      return check.default(check.default(t[key], t[tostring(key)]), t[tonumber(key) or key])
    end
    local own_path = (path and path .. "." or "") .. tostring(key)
    if not FREE[own_path] then
      local found, x, y = first_difference(get(a), get(b), own_path)
      if found then
        return found, x, y
      end
    end
  end
  return nil
end

--- A result of release 0.1.0 has only the kind of hash that later ones keep as `old_hash`.
---@param strategy craps.StrategySettings
---@param model craps.StrategySettings has an `old_hash`, if any result does
---@return boolean
local function is_same_code(strategy, model)
  return strategy.hash == model.hash
    or not strategy.old_hash and model.old_hash ~= nil and strategy.hash == model.old_hash
end

--- The settings that the merged result is worked out from.
---@param settings table
---@param name string
local function check_settings(settings, name)
  check.type(settings.strategy, name .. ": settings.strategy", "table")
  local rules = check.type(settings.rules, name .. ": settings.rules", "table")
  check.type(rules.min, name .. ": settings.rules.min", "number")
  for _, key in ipairs { "bankroll", "win_goal" } do
    check.type(check.default(settings[key], 0), name .. ": settings." .. key, "number")
  end
end

---@param r any
---@param name string
---@return craps.core.Tally
local function read_tally(r, name)
  if type(r) ~= "table" then
    check.expected(name, "a result of craps.simulate", r)
  elseif r.engine == "exact" then
    check.fail("%s is an exact result, which has no sessions to merge", name)
  elseif type(r.tally) ~= "string" or type(r.settings) ~= "table" then
    check.fail("%s is not a result of craps.simulate: it lacks its tally or its settings", name)
  end
  check_settings(r.settings, name)
  local ok, tally = pcall(core.tally, r.tally)
  if not ok then
    check.fail("%s: %s", name, tally)
  elseif select(2, tally:ranges()) == 0 then
    check.fail("%s has no sessions", name)
  end
  return tally
end

---@param ranges { first: integer, last: integer, name: string }[]
local function check_overlaps(ranges)
  table.sort(ranges, function(a, b)
    return a.first < b.first or a.first == b.first and a.name < b.name
  end)
  for i = 2, #ranges do
    local earlier, later = ranges[i - 1], ranges[i]
    if later.first <= earlier.last then
      local last = math.min(earlier.last, later.last)
      local cause = "%s and %s overlap: both have sessions %d to %d"
      check.fail(cause, earlier.name, later.name, later.first, last)
    end
  end
end

---@param r table
---@param name string
---@param model table
---@param model_name string
local function check_alike(r, name, model, model_name)
  local path, theirs, ours = first_difference(r.settings, model.settings)
  if not is_same_code(r.settings.strategy, model.settings.strategy) then
    local cause = "%s is of another strategy than %s: their code or their constants differ"
    check.fail(cause, name, model_name)
  elseif path then
    local cause = "%s has other settings than %s: %s is %s, not %s"
    check.fail(cause, name, model_name, path, check.show(theirs), check.show(ours))
  end
end

--- A copy of one of a result's lists, whose entries must have fields of these types.
---@param list any
---@param name string
---@param types table<string, string>
---@return table[]
local function read_list(list, name, types)
  local copy = {}
  for i = 1, check.list(check.default(list, {}), name) do
    local entry_name = ("%s[%d]"):format(name, i)
    copy[i] = {}
    for _, key in ipairs(check.keys(types)) do
      local value = check.type(list[i], entry_name, "table")[key]
      copy[i][key] = check.type(value, entry_name .. "." .. key, types[key])
    end
  end
  return copy
end

--- Adds to the merged result what one of its parts says of the strategy itself.
---@param merged craps.Result
---@param r table
---@param name string
local function add_remarks(merged, r, name)
  if r.stakes ~= nil then
    merged.stakes = read_list(r.stakes, name .. ": stakes", { bet = "string", amount = "number" })
  end
  local known = {}
  for _, warning in ipairs(merged.warnings) do
    known[warning.message] = true
  end
  local types = { code = "string", message = "string" }
  for _, warning in ipairs(read_list(r.warnings, name .. ": warnings", types)) do
    if UNTALLIED[warning.code] and not known[warning.message] then
      table.insert(merged.warnings, warning)
    end
  end
end

--- `names` says what to call each result in an error.
---@param results any
---@param names? string[]
---@return craps.Result
return function(results, names)
  if check.list(results, "results") == 0 then
    check.fail "results must list at least one result"
  end
  local function name_of(i)
    return names and names[i] or ("result %d"):format(i)
  end
  local tallies, ranges = {}, {}
  local model = 1 -- whose settings the rest must match: the first with an `old_hash`, if any
  local direct, direct_from -- the earliest result that was not compiled
  for i, r in ipairs(results) do
    tallies[i] = read_tally(r, name_of(i))
    if r.settings.strategy.old_hash and not results[model].settings.strategy.old_hash then
      model = i
    end
    local own = tallies[i]:ranges()
    for _, range in ipairs(own) do
      range.name = name_of(i)
      ranges[#ranges + 1] = range
    end
    if r.engine == "direct" and (not direct or own[1].first < direct_from) then
      direct, direct_from = r, own[1].first
    end
  end
  for i, r in ipairs(results) do
    check_alike(r, name_of(i), results[model], name_of(model))
  end
  check_overlaps(ranges)

  local total <close> = core.tally()
  for _, tally in ipairs(tallies) do
    check.call(core.merge, { total }, { tally })
    tally:close()
  end
  local why = direct and type(direct.why) == "string" and direct.why or nil
  local engine = direct and "direct" or "compiled"
  local merged = result.sampled(total, results[model].settings, engine, why)
  for i, r in ipairs(results) do
    add_remarks(merged, r, name_of(i))
  end
  return merged
end
