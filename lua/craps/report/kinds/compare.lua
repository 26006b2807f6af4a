-- The report of several strategies on the same dice.
local curves = require "craps.report.curves"
local details = require "craps.report.details"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"
local histogram = require "craps.report.histogram"
local internal = require "craps.internal"
local records = require "craps.report.records"
local settings = require "craps.report.settings"
local standings = require "craps.report.standings"
local summary = require "craps.report.summary"
local warnings = require "craps.report.warnings"

local data, ranking, statistics = internal.data, internal.ranking, internal.statistics

local kind = {}

--- With more strategies the pairs would fill pages, so only those of the best average are shown.
local MOST_PAIRED = 8

---@param report table
---@param names string[]
---@return craps.report.Field
local function field_of(report, names)
  local field =
    { names = names, results = {}, standings = {}, rank = report.rank, pace = report.pace }
  for i, name in ipairs(names) do
    field.results[i] = report.comparison.results[name]
    field.standings[i] = report.comparison.standings[name]
  end
  return field
end

--- The names, best first.
---@param report table
---@param measure craps.Measure
---@return string[]
local function ranked_names(report, measure)
  local names = {}
  for place, i in ipairs(ranking.order(field_of(report, report.names).results, measure)) do
    names[place] = report.names[i]
  end
  return names
end

--- The pairs to show, each with the better average first, and the best strategy's at the top.
---@param report table
---@return craps.Difference[]
local function ranked_differences(report)
  local place, ranked = {}, {}
  for i, name in ipairs(ranked_names(report, "mean")) do
    place[name] = i
  end
  for _, given in ipairs(report.comparison.differences) do
    local pair = given
    if place[given.a] > place[given.b] then
      pair = data.overlay(given, statistics.negated(given))
      pair.a, pair.b = given.b, given.a
    end
    ranked[#ranked + 1] = (#report.names <= MOST_PAIRED or place[pair.a] == 1) and pair or nil
  end
  table.sort(ranked, function(x, y)
    return place[x.a] < place[y.a] or x.a == y.a and place[x.b] < place[y.b]
  end)
  return ranked
end

---@param pair craps.Difference
---@return string
local function verdict(pair)
  return pair.low == 0 and pair.high == 0 and "no difference"
    or pair.within_noise and "within the noise"
    or "clear"
end

---@param report table
---@param sampled boolean
---@return craps.report.Block[]
local function differences(report, sampled)
  local columns = { { title = "", kind = "words" }, { title = "Difference" } }
  local rows, marks = {}, {}
  for i, pair in ipairs(ranked_differences(report)) do
    -- The only noise in an exact answer is the rounding of floats.
    local figure = not sampled and pair.within_noise and { mean = 0 } or pair
    local shown = estimate.money(figure)
    local label = pair.a .. " over " .. pair.b
    rows[i] = { label, shown.text, shown.interval or "", verdict(pair) }
    marks[i] = {
      label = label,
      text = shown.text,
      x = figure.mean,
      low = figure.low,
      high = figure.high,
      hollow = sampled and pair.within_noise,
    }
  end
  local note = "How much better the first does than the second, on average."
  local caption
  if sampled then
    columns[3] = { title = "95% interval" }
    columns[4] = { title = "Verdict", kind = "words" }
    note = note
      .. " Within the noise means that luck alone could explain it."
      .. (#rows > 1 and " Of pairs that are truly equal, one in twenty still looks clear." or "")
    caption =
      "Each line is a 95% interval. One that crosses $0 is within the noise, and has a hollow dot."
  end
  if #report.names > MOST_PAIRED then
    note = note .. " The CSV and the JSON have every pair."
  end
  local x = { title = "Difference in the average result", show = format.signed_money, zero = true }
  return {
    { title = "Differences", columns = columns, rows = rows, note = note },
    { title = "Differences", note = caption, chart = { x = x, rows = marks } },
  }
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local field = field_of(report, ranked_names(report, report.rank))
  local names = field.names
  local results = field.results
  local first = field.results[1]
  local blocks = data.concat(
    { { text = standings.meaning(field) } },
    standings.tables(field, "Strategy"),
    differences(report, first.sessions ~= nil)
  )
  -- More lines than there are styles could not be told apart, so they share several charts.
  for from = 1, #names, summary.SERIES do
    local to = math.min(#names, from + summary.SERIES - 1)
    local some, theirs = table.move(names, from, to, 1, {}), table.move(results, from, to, 1, {})
    blocks[#blocks + 1] = histogram.overlay(some, theirs, histogram.RESULTS)
    blocks[#blocks + 1] = curves.survival(some, theirs)
  end
  local list = settings.list(first.settings, summary.engines(names, results, report.forgetful))
  for i, name in ipairs(names) do
    blocks = data.concat(blocks, details.blocks(results[i], name))
    local full = settings.strategy(results[i].settings)
    if full ~= name and full:find "%)$" then
      list[#list + 1] = { label = "Strategy", value = full }
    end
  end
  return {
    title = #names <= 3 and table.concat(report.names, " vs ") or #names .. " strategies compared",
    subtitle = summary.extent(first) .. (first.sessions and " each, on the same dice" or ""),
    blocks = blocks,
    settings = list,
  }
end

--- A row for each strategy, then one for each pair, which has `versus`.
---@param report table
---@return string[], table[]
function kind.csv(report)
  local field = field_of(report, report.names)
  local own = { "within_noise", "rank", "rank_within_noise" }
  local columns, list = records.of(field.results, report, { "strategy", "versus" }, own)
  for i, record in ipairs(list) do
    record.strategy = field.names[i]
    record.rank = field.standings[i].rank
    record.rank_within_noise = field.standings[i].within_noise
  end
  for _, pair in ipairs(report.comparison.differences) do
    list[#list + 1] = data.overlay(pair, {
      strategy = pair.a,
      versus = pair.b,
      sessions = field.results[1].sessions,
      partial = report.partial or false,
    })
  end
  return columns, list
end

---@param report table
---@return string[]
function kind.warnings(report)
  return warnings.of(report.names, field_of(report, report.names).results)
end

---@param report table
---@return table, table
function kind.json(report)
  local results = {}
  for name, result in pairs(report.comparison.results) do
    results[name] = records.timed(result, report.pace)
  end
  return report.comparison, { names = report.names, rank = report.rank, results = results }
end

return kind
