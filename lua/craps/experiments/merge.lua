-- craps.merge: joins the results of one experiment over different sessions.
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local result = require "craps.experiments.machinery.result"

local WHICH_SESSIONS = { first = true, sessions = true, ranges = true }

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
    if path or not WHICH_SESSIONS[key] then
      local found, x, y =
        first_difference(get(a), get(b), (path and path .. "." or "") .. tostring(key))
      if found then
        return found, x, y
      end
    end
  end
  return nil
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
      check.fail(
        "%s and %s overlap: both have sessions %d to %d",
        earlier.name,
        later.name,
        later.first,
        last
      )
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
  local tallies, ranges, label, label_first = {}, {}, nil, nil
  for i, r in ipairs(results) do
    tallies[i] = read_tally(r, name_of(i))
    local path, theirs, ours = first_difference(r.settings, results[1].settings)
    if path == "strategy.hash" then
      local cause = "%s is of another strategy than %s: their code or their constants differ"
      check.fail(cause, name_of(i), name_of(1))
    elseif path then
      check.fail(
        "%s has other settings than %s: %s is %s, not %s",
        name_of(i),
        name_of(1),
        path,
        check.show(theirs),
        check.show(ours)
      )
    end
    local own = tallies[i]:ranges()
    for _, range in ipairs(own) do
      range.name, ranges[#ranges + 1] = name_of(i), range
    end
    if r.engine == "direct" and (not label or own[1].first < label_first) then
      label, label_first = r, own[1].first
    end
  end
  check_overlaps(ranges)

  local total <close> = core.tally()
  for _, tally in ipairs(tallies) do
    check.call(core.merge, { total }, { tally })
    tally:close()
  end
  local why = label and type(label.why) == "string" and label.why or nil
  return result.sampled(total, results[1].settings, label and "direct" or "compiled", why)
end
