-- The report of one strategy under many values of its parameters, or of the house rules.
local charts = require "craps.report.sweep_charts"
local details = require "craps.report.details"
local format = require "craps.report.format"
local internal = require "craps.internal"
local json = require "craps.report.json"
local records = require "craps.report.records"
local settings = require "craps.report.settings"
local standings = require "craps.report.standings"
local summary = require "craps.report.summary"
local warnings = require "craps.report.warnings"

local data, ranking = internal.data, internal.ranking

local kind = {}

--- The value of a rule such as "field.12".
---@param rules table
---@param path string
---@return any
local function rule_at(rules, path)
  local value = rules
  for step in path:gmatch "[^.]+" do
    value = value[step:find "^%d+$" and tonumber(step) or step]
  end
  return value
end

--- A rule that is varied goes by its name, or as "table odds" beside a parameter of that name.
---@param report table
---@return craps.report.Sweep
local function sweep_of(report)
  local sweep = { names = {}, results = {}, values = {}, standings = report.rows }
  sweep.rank, sweep.pace = report.rank, report.pace
  local rule_names = {}
  for i, path in ipairs(report.rule_keys) do
    rule_names[i] = (report.rows[1].params[path] ~= nil and "table " or "") .. path
  end
  sweep.keys = data.concat(rule_names, report.keys)
  for i, row in ipairs(report.rows) do
    local values = setmetatable({}, { __index = row.params })
    for j, path in ipairs(report.rule_keys) do
      values[rule_names[j]] = rule_at(row.rules, path)
    end
    sweep.values[i] = values
    sweep.names[i] = settings.pairs(values, sweep.keys)
    sweep.results[i] = row.result
  end
  return sweep
end

--- The settings that all rows share.
---@param row craps.SweepRow
---@return table
local function common_settings(row)
  local common = data.copy(row.result.settings) --[[@as table]]
  for key in pairs(row.params) do
    if internal.sweep.SESSION_KEYS[key] then
      common[key] = nil
    elseif common.strategy.params then
      common.strategy.params[key] = nil
    end
  end
  return common
end

--- Takes out of the rules what is varied, though it be only a part of one.
---@param rules table
---@param varied table
local function remove_varied(rules, varied)
  for key, value in pairs(varied) do
    if type(value) == "table" and type(rules[key]) == "table" then
      remove_varied(rules[key], value)
      rules[key] = next(rules[key]) and rules[key]
    else
      rules[key] = nil
    end
  end
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local sweep = sweep_of(report)
  local common = common_settings(report.rows[1])
  remove_varied(common.rules, report.rows[1].rules or {})
  local names, results = sweep.names, sweep.results
  local tables = standings.tables(sweep, "")
  local figures = charts.blocks(sweep, report.rank)
  for _, measure in ipairs(data.concat(ranking.MEASURES, { "time" })) do
    figures = data.concat(figures, measure ~= report.rank and charts.blocks(sweep, measure) or {})
  end
  local is_grid = #sweep.keys == 2
  local leader = ranking.order(results, report.rank)[1]
  local blocks = data.concat(
    { { text = standings.meaning(sweep) } },
    is_grid and figures or tables,
    is_grid and tables or figures,
    details.blocks(results[leader], names[leader])
  )
  local first, last = results[1], results[#results]
  local subtitle = summary.extent { sessions = first.sessions, settings = common }
    .. (first.sessions and " a row, on the same dice" or "")
  if last.sessions ~= first.sessions then
    subtitle = ("%s; the last row has only %s"):format(subtitle, format.count(last.sessions))
  end
  return {
    title = settings.strategy(common, report.name) .. " by " .. table.concat(sweep.keys, " and "),
    subtitle = subtitle,
    blocks = blocks,
    settings = settings.list(common, summary.engines(names, results, report.forgetful)),
  }
end

--- What is varied has the column "vary_KEY" or "rule_KEY", which no figure's name can clash with.
---@param report table
---@return string[], table[]
function kind.csv(report)
  local sweep = sweep_of(report)
  local varied = {}
  for i, key in ipairs(sweep.keys) do
    varied[i] = report.rule_keys[i] and "rule_" .. report.rule_keys[i] or "vary_" .. key
  end
  local own = { "rank", "rank_within_noise" }
  local columns, list = records.of(sweep.results, report, data.concat({ "strategy" }, varied), own)
  for i, record in ipairs(list) do
    record.strategy = report.name
    record.rank = report.rows[i].rank
    record.rank_within_noise = report.rows[i].within_noise
    for j, key in ipairs(sweep.keys) do
      local value = sweep.values[i][key]
      record[varied[j]] = type(value) == "number" and value or settings.value(value)
    end
  end
  return columns, list
end

---@param report table
---@return string[]
function kind.warnings(report)
  local sweep = sweep_of(report)
  return warnings.of(sweep.names, sweep.results)
end

---@param report table
---@return table
function kind.json(report)
  local rows = {}
  for i, row in ipairs(report.rows) do
    rows[i] = {
      params = row.params,
      rules = row.rules,
      rank = row.rank,
      within_noise = row.within_noise,
      result = records.timed(row.result, report.pace),
    }
  end
  local rule_keys = report.rule_keys[1] and report.rule_keys
  return { keys = json.list(report.keys), rule_keys = rule_keys, rank = report.rank, rows = rows }
end

return kind
