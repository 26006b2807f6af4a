-- The report of several strategies on the same dice.
local curves = require "craps.report.curves"
local data = require "craps.base.data"
local estimate = require "craps.report.estimate"
local format = require "craps.report.format"
local histogram = require "craps.report.histogram"
local settings = require "craps.report.settings"
local summary = require "craps.report.summary"

local kind = {}

---@param report table
---@return craps.Result[] in the order of report.names
local function results_of(report)
  local results = {}
  for i, name in ipairs(report.names) do
    results[i] = report.comparison.results[name]
  end
  return results
end

--- Every pair once, the better average first, and the best strategy's pairs at the top.
---@param report table
---@return craps.Difference[]
local function ranked_differences(report)
  local results, place, ranked = report.comparison.results, {}, {}
  local names = data.copy(report.names)
  table.sort(names, function(a, b)
    local mean_a, mean_b = results[a].net.mean, results[b].net.mean
    return mean_a > mean_b or mean_a == mean_b and a < b
  end)
  for i, name in ipairs(names) do
    place[name] = i
  end
  for i, given in ipairs(report.comparison.differences) do
    local pair, a, b = data.copy(given), results[given.a], results[given.b]
    if place[pair.a] > place[pair.b] then
      pair.a, pair.b, pair.mean = given.b, given.a, -given.mean
      pair.low, pair.high = given.high and -given.high, given.low and -given.low
    end
    if not a.sessions then
      local size = a.net.sd + a.wagered + b.net.sd + b.wagered
      pair.mean = pair.within_noise and 0 or estimate.without_speck(pair.mean, size)
      pair.within_noise = false -- an exact answer has no noise but rounding
    end
    ranked[i] = pair
  end
  table.sort(ranked, function(x, y)
    return place[x.a] < place[y.a] or x.a == y.a and place[x.b] < place[y.b]
  end)
  return ranked
end

---@param pair craps.Difference
---@return "no difference"|"within the noise"|"clear"
local function verdict(pair)
  if pair.mean == 0 and (pair.low == 0 or not pair.within_noise) then
    return "no difference"
  end
  return pair.within_noise and "within the noise" or "clear"
end

--- The sentence about the best two, by verdict.
local MEANINGS = {
  ["no difference"] = "There is no difference between {a} and {b} in the average result.",
  ["within the noise"] = "The difference between {a} and {b} is within the noise: this run cannot "
    .. "tell which does better on average.",
  clear = "On average {a} does better than {b} by about {size} a session, more than the noise.",
  exact = "On average {a} does better than {b} by {size} a session.",
}

---@param pair craps.Difference
---@param results craps.Result[]
---@return string
local function meaning(pair, results)
  local found = verdict(pair)
  local words =
    { a = pair.a, b = pair.b, size = format.money(pair.mean, estimate.money(pair).step) }
  local pattern = MEANINGS[found == "clear" and not results[1].sessions and "exact" or found]
  local lead = #results > 2 and "The best averages are those of {a} and {b}. " or ""
  return (lead .. pattern):gsub("{(%a+)}", words) .. summary.caution(results[1])
end

---@param ranked craps.Difference[]
---@param sampled boolean
---@return craps.report.Block[]
local function differences(ranked, sampled)
  local columns = { { title = "", kind = "words" }, { title = "Difference" } }
  local rows, marks = {}, {}
  for i, pair in ipairs(ranked) do
    local shown, label = estimate.money(pair), pair.a .. " over " .. pair.b
    rows[i] = { label, shown.text, shown.interval or "", verdict(pair) }
    marks[i] = {
      label = label,
      text = shown.text,
      x = pair.mean,
      low = pair.low,
      high = pair.high,
      hollow = pair.within_noise,
    }
  end
  local note, caption = "How much better the first does than the second, on average.", nil
  if sampled then
    columns[3], columns[4] = { title = "95% interval" }, { title = "Verdict", kind = "words" }
    note = note .. " Within the noise means that luck alone could explain it."
    note = note
      .. (#rows > 1 and " Of pairs that are truly equal, one in twenty still looks clear." or "")
    caption =
      "Each line is a 95% interval. One that crosses $0 is within the noise, and has a hollow dot."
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
  local names, results, ranked = report.names, results_of(report), ranked_differences(report)
  local first = results[1]
  local blocks = data.concat(
    { { text = meaning(ranked[1], results) }, summary.table("Strategy", names, results) },
    differences(ranked, first.sessions ~= nil)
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
    local full = settings.strategy(results[i].settings)
    list[#list + 1] = full ~= name and full:find "%)$" and { label = "Strategy", value = full }
      or nil
  end
  return {
    title = #names <= 3 and table.concat(names, " vs ") or #names .. " strategies compared",
    subtitle = summary.extent(first) .. (first.sessions and " each, on the same dice" or ""),
    blocks = blocks,
    settings = list,
  }
end

--- A row for each strategy, then one for each pair, which has `versus`.
---@param report table
---@return string[], table[]
function kind.csv(report)
  local records, results = {}, results_of(report)
  for i, result in ipairs(results) do
    records[i] = summary.record(result, report.partial)
    records[i].strategy = report.names[i]
  end
  for _, pair in ipairs(report.comparison.differences) do
    local record = data.copy(pair)
    record.strategy, record.versus = pair.a, pair.b
    record.sessions, record.partial = results[1].sessions, report.partial or false
    records[#records + 1] = record
  end
  return data.concat({ "strategy", "versus" }, summary.COLUMNS, { "within_noise" }), records
end

---@param report table
---@return string[]
function kind.warnings(report)
  return summary.warnings(report.names, results_of(report))
end

return kind
