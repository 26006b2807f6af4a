-- What a reader should know before trusting the numbers of some results.
local collect = require "craps.report.collect"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"
local internal = require "craps.internal"
local settings = require "craps.report.settings"

local check, data = internal.check, internal.data

local warnings = {}

--- An exact analysis that leaves out less than this changes no digit that is shown.
local NEGLIGIBLE = 1e-9
--- More results than this share their warnings of refusals.
local MOST_NAMED = 3
--- Different messages of one code. A sweep may have one for each of a thousand rows.
local MOST_MESSAGES = 6

local REFUSALS = {
  closed = "it could not be made at that moment",
  contract = "it could not be lowered or called off",
  chip = "it was not in whole chips",
  min = "it was under the minimum",
  max = "it was over the maximum",
  odds = "it was over the limit on odds",
  funds = "the money ran short",
}

---@param code string
---@param extent string such as "in 3% of sessions"
---@param example string
---@return string
function warnings.refusal(code, extent, example)
  local reason = REFUSALS[code] and " because " .. REFUSALS[code] or ""
  return ("%s a bet was refused%s (%s). For example: %s"):format(extent, reason, code, example)
end

---@param names string[] empty for a single result
---@param most? integer to spell out
---@return string
local function prefix(names, most)
  return names[1] and format.some(names, most) .. ": " or ""
end

--- One for each code, about the result where it was most common.
---@param names string[]
---@param results craps.Result[]
---@return string[]
local function refusals(names, results)
  local by_code, list = {}, {}
  for i, result in ipairs(results) do
    for code, refusal in pairs(result.refused or {}) do
      local found = by_code[code] or { result = result, names = {} }
      local is_worst = (refusal.share or 0) > (found.result.refused[code].share or 0)
      found.result = is_worst and result or found.result
      -- The worst goes first, since only one is named.
      table.insert(found.names, is_worst and 1 or #found.names + 1, names[i])
      by_code[code] = found
    end
  end
  for i, code in ipairs(check.keys(by_code)) do
    local result = by_code[code].result
    local theirs = by_code[code].names
    local refusal = result.refused[code]
    local share = "some"
    if refusal.share then
      share = (theirs[2] and "up to " or "") .. estimate.part(refusal.share, result) .. " of"
    end
    local extent = settings.say(result.settings, "in %s sessions", share)
    list[i] = prefix(theirs, 1) .. warnings.refusal(code, extent, refusal.example)
  end
  return list
end

--- The warnings that results carry. Those that have the same one share it.
---@param names string[] empty for a single result
---@param results { warnings: craps.Warning[]? }[]
---@return string[]
function warnings.carried(names, results)
  local groups = {}
  for i, result in ipairs(results) do
    for _, warning in ipairs(result.warnings or {}) do
      local owners = collect.group(groups, warning.message, names[i])
      owners.code = owners.code or warning.code
    end
  end
  local list, counts = {}, {}
  for _, owners in ipairs(groups) do
    counts[owners.code] = (counts[owners.code] or 0) + 1
    if counts[owners.code] <= MOST_MESSAGES then
      list[#list + 1] = ("%s%s (%s)"):format(prefix(owners), owners.key, owners.code)
    end
  end
  for _, code in ipairs(check.keys(counts)) do
    if counts[code] > MOST_MESSAGES then
      local more = format.count(counts[code] - MOST_MESSAGES, "more warning")
      list[#list + 1] = ("%s not shown (%s): the CSV and the JSON have them all"):format(more, code)
    end
  end
  return list
end

---@param names string[] empty for a single result
---@param results craps.Result[]
---@return string[]
function warnings.of(names, results)
  local list = warnings.carried(names, results)
  if #results > MOST_NAMED then
    list = data.concat(list, refusals(names, results))
  else
    for i, result in ipairs(results) do
      list = data.concat(list, refusals({ names[i] }, { result }))
    end
  end
  local unaccounted = 0
  for _, result in ipairs(results) do
    unaccounted = math.max(unaccounted, result.unaccounted or 0)
  end
  if unaccounted > NEGLIGIBLE then
    list[#list + 1] = "the figures leave out the sessions still going when the analysis "
      .. ("stopped (%s); lower the tolerance to include them"):format(format.chance(unaccounted))
  end
  return list
end

return warnings
