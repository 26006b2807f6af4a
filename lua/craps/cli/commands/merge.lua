-- craps merge
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"
local merge = require("craps.internal").merge
local result_file = require "craps.cli.result_file"
local shards = require "craps.cli.shards"

local LISTED = 40 -- the most items in a list of shards
local LONG_RUN = 9 -- so many numbers in a row are one item

--- "2, 5, 6 and 7"; a longer run of numbers is "9 to 30".
---@param numbers integer[]
---@return string
local function listed(numbers)
  local parts, at = {}, 1
  while numbers[at] and #parts < LISTED do
    local last = at
    while numbers[last + 1] == numbers[last] + 1 do
      last = last + 1
    end
    last = last - at + 1 >= LONG_RUN and last or at
    parts[#parts + 1] = numbers[at] .. (last > at and " to " .. numbers[last] or "")
    at = last + 1
  end
  parts[#parts + 1] = numbers[at] and ("%d more"):format(#numbers - at + 1)
  local final = table.remove(parts)
  return #parts > 0 and table.concat(parts, ", ") .. " and " .. final or final
end

--- The run that the files are parts of, in the finest of their divisions; nil if none says.
---@param results table[]
---@param names string[]
---@return craps.cli.Whole?
local function common_whole(results, names)
  local whole, owner
  for i, r in ipairs(results) do
    local own = r.part_of
    if own and whole and (own.first ~= whole.first or own.sessions ~= whole.sessions) then
      errors.fail(
        "%s has other settings than %s: its run has %d sessions from number %d, not %d from %d",
        names[i],
        owner,
        own.sessions,
        own.first,
        whole.sessions,
        whole.first
      )
    elseif own and (not whole or own.shards > whole.shards) then
      whole, owner = own, names[i]
    end
  end
  return whole
end

---@param numbers integer[]
---@param whole craps.cli.Whole
---@param state string
local function warn_of_shards(numbers, whole, state)
  if #numbers > 0 then
    local pattern = #numbers == 1 and "shard %s of %d is %s" or "shards %s of %d are %s"
    errors.warn(pattern, listed(numbers), whole.shards, state)
  end
end

--- Warns of whatever sessions are lacking. Returns true if the whole has them all.
---@param whole? craps.cli.Whole
---@param settings table
---@return boolean
local function check_complete(whole, settings)
  local ranges = settings.ranges
    or { { first = settings.first, last = settings.first + settings.sessions - 1 } }
  local missing, unfinished = {}, {}
  if whole then
    missing, unfinished = shards.lacking(whole, ranges)
  end
  if whole and whole.shards > 1 then
    warn_of_shards(missing, whole, "missing")
    warn_of_shards(unfinished, whole, "unfinished")
  elseif ranges[2] then
    local more = ranges[3] and ", among others" or ""
    errors.warn("sessions %d to %d are missing%s", ranges[1].last + 1, ranges[2].first - 1, more)
  end
  return #missing + #unfinished == 0
end

return function(args)
  local results, names = {}, {}
  for i, path in ipairs(args.files) do
    results[i] = result_file.read(path)
    names[i] = files.name(path)
  end

  return function()
    local report = { kind = "result", result = merge(results, names) }
    local whole = common_whole(results, names)
    report.part_of = not check_complete(whole, report.result.settings) and whole or nil
    for i, r in ipairs(results) do
      if not report.pace and type(r.pace) == "number" and r.pace > 0 and r.pace < math.huge then
        report.pace = r.pace
      end
      if r.partial and (report.part_of or not whole) then
        report.partial = true
        errors.warn("%s is partial: its run was interrupted", names[i])
      end
    end
    if #results > 1 then
      shards.warn_if_impure(report.result)
    end
    return report
  end
end
