-- The report on many classic games: how many were won and lost on each roll, beside the exact.
local format = require "craps.report.format"
local settings = require "craps.report.settings"

local kind = {}

local STATUSES = { "win", "lose", "push" }
local TITLES = { win = "Won", lose = "Lost", push = "Pushed" }
local PERCENT_STEP, ROLLS_STEP = 1e-5, 1e-3

---@param share number
---@return string
local function percent(share)
  return format.percent(share, PERCENT_STEP)
end

--- The last row holds all longer games.
---@param k integer
---@param lengths table[]
---@return string
local function roll_name(k, lengths)
  return k < #lengths and tostring(k) or k .. "+"
end

---@param summary table
---@return craps.report.Block
local function lengths_table(summary)
  local columns = { { title = "Roll" } }
  local rows = {}
  local lengths = summary.counts.lengths
  for k = 1, #lengths do
    rows[k] = { roll_name(k, lengths) }
  end
  for _, status in ipairs(STATUSES) do
    if status ~= "push" or summary.exact.push > 0 then
      for _, title in ipairs { TITLES[status], "Share", "Exact" } do
        columns[#columns + 1] = { title = title }
      end
      for k, row in ipairs(rows) do
        row[#row + 1] = format.count(lengths[k][status])
        row[#row + 1] = percent(summary.observed.lengths[k][status])
        row[#row + 1] = { text = percent(summary.exact.lengths[k][status]), tone = "quiet" }
      end
    end
  end
  return { title = "Games by the roll that decided them", columns = columns, rows = rows }
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local observed, exact, given = report.summary.observed, report.summary.exact, report.settings
  local figures = {
    {
      label = "Chance of winning",
      value = percent(observed.win),
      note = "exact " .. percent(exact.win),
    },
    {
      label = "Mean length",
      value = format.number(observed.rolls, ROLLS_STEP) .. " rolls",
      note = "exact " .. format.number(exact.rolls, ROLLS_STEP),
    },
  }
  local listed =
    settings.list { variant = given.variant, weights = given.weights, seed = given.seed }
  listed[#listed + 1] = { label = "Generator", value = given.generator }
  return {
    title = "The classic game",
    subtitle = format.count(given.games, "game"),
    blocks = { { figures = figures }, lengths_table(report.summary) },
    settings = listed,
  }
end

---@param report table
---@return string[], table[]
function kind.csv(report)
  local summary = report.summary
  local records = {}
  for k, counts in ipairs(summary.counts.lengths) do
    records[k] = { roll = roll_name(k, summary.counts.lengths) }
    for _, status in ipairs(STATUSES) do
      records[k][status] = counts[status]
      records[k]["observed_" .. status] = summary.observed.lengths[k][status]
      records[k]["exact_" .. status] = summary.exact.lengths[k][status]
    end
  end
  local columns = { "roll" }
  for _, prefix in ipairs { "", "observed_", "exact_" } do
    for _, status in ipairs(STATUSES) do
      columns[#columns + 1] = prefix .. status
    end
  end
  return columns, records
end

--- The tally's own fields are at the top, as `game:tally` gives them.
---@param report table
---@return table, table
function kind.json(report)
  local summary, given = report.summary, report.settings
  return summary.counts,
    { games = given.games, observed = summary.observed, exact = summary.exact, settings = given }
end

return kind
