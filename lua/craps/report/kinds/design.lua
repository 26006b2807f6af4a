-- The report of a search for a pay table.
local collect = require "craps.report.collect"
local document = require "craps.report.document"
local edge = require "craps.report.kinds.edge"
local format = require "craps.report.format"
local internal = require "craps.internal"
local settings = require "craps.report.settings"

local check, data = internal.check, internal.data

local kind = {}

--- With more outcomes than this, a table of pays is one cell, which may wrap.
local MOST_COLUMNS = 8

--- The tables that fit, or else the nearest.
---@param design craps.Design
---@return craps.DesignedTable[]
local function tables_of(design)
  local nearest = design.nearest
  return nearest and collect.present(nearest.below, nearest.above) or design.tables
end

--- The outcomes that pay, from the lowest pay up.
---@param report table
---@return craps.Outcome[]
local function paying(report)
  local outcomes = {}
  for _, outcome in ipairs(report.outcomes) do
    local at = 1 -- they come from the best pay down, and equal ones keep their order
    while outcomes[at] and outcomes[at].pay == outcome.pay do
      at = at + 1
    end
    if outcome.pay > 0 then
      table.insert(outcomes, at, outcome)
    end
  end
  return outcomes
end

---@param range number[]
---@param show fun(value: number): string
---@return string
local function span(range, show)
  return show(range[1]) .. " to " .. show(range[2])
end

---@param share number
---@return string
local function percent(share)
  return format.number(100 * share) .. "%"
end

---@param sd number
---@return string
local function spread(sd)
  return format.number(sd, 0.01)
end

---@param report table
---@return string
local function verdict(report)
  local design, given = report.design, report.settings
  local wanted = "an edge from " .. span(given.edge, percent)
  if given.sd then
    wanted = ("%s and a standard deviation from %s"):format(wanted, span(given.sd, format.number))
  end
  local tried = format.count(design.tried, "pay table")
  if design.tried == 0 then
    return "No pay table can be made from these choices: a higher pay must stay strictly higher, "
      .. "and equal ones equal. Give more of them."
  elseif design.count > 0 then
    local verb = design.count == 1 and "has" or "have"
    local text = ("%s of the %s %s %s."):format(format.count(design.count), tried, verb, wanted)
    if design.count == 1 then
      return text
    elseif #design.tables == 1 then
      return text .. " This is the nearest to the middle of that edge."
    elseif #design.tables < design.count then
      local shown = format.count(#design.tables)
      return ("%s These %s are the nearest to the middle of that edge."):format(text, shown)
    end
    return text .. " The nearest to the middle of that edge comes first."
  end
  local nearest = design.nearest
  local sentences = { ("None of the %s has %s."):format(tried, wanted) }
  if nearest.sd then
    local pattern = "Those with such an edge have a standard deviation from %s."
    sentences[2] = pattern:format(span(nearest.sd, spread))
  end
  for _, side in ipairs { "below", "above" } do
    sentences[#sentences + 1] = nearest[side]
        and ("The nearest edge %s is %s."):format(side, format.edge(nearest[side].edge, 1e-5))
      or ("No edge is %s that range."):format(side)
  end
  return table.concat(sentences, " ")
end

---@param report table
---@param outcomes craps.Outcome[]
---@return craps.report.Block
local function pay_tables(report, outcomes)
  local columns, rows, names = {}, {}, {}
  for i, outcome in ipairs(outcomes) do
    names[i] = tostring(outcome.name)
    columns[i] = { title = names[i] }
  end
  local is_wide = #outcomes > MOST_COLUMNS
  for i, each in ipairs(tables_of(report.design)) do
    local cells = {}
    for j, outcome in ipairs(outcomes) do
      cells[j] = settings.value(each.pays[outcome.name])
    end
    local figures =
      { format.edge(each.edge, 1e-5), format.percent(1 - each.edge, 1e-5), spread(each.sd) }
    rows[i] = data.concat(is_wide and { table.concat(cells, ", ") } or cells, figures)
  end
  columns = is_wide and { { title = "Pays", kind = "words" } } or columns
  local order = is_wide and " They are for " .. table.concat(names, ", ") .. "." or ""
  local note = "Each outcome has its pay, to 1.%s Swing is the standard deviation, in stakes."
  return {
    title = report.design.count > 0 and "Pay tables" or "The nearest pay tables",
    columns = data.concat(columns, document.columns("House edge", "Return", "Swing")),
    rows = rows,
    note = note:format(order),
  }
end

---@param outcomes craps.Outcome[]
---@return craps.report.Block
local function chances(outcomes)
  local rows = {}
  for i, outcome in ipairs(outcomes) do
    local chance, rarity = edge.chance_cells(outcome)
    rows[i] = { tostring(outcome.name), format.pay(outcome.pay), chance, rarity }
  end
  local columns = document.columns(document.words "Outcome", "Pays now", "Probability", "How often")
  return { title = "The outcomes", columns = columns, rows = rows }
end

---@param choices table
---@return string
local function describe_choices(choices)
  local parts = {}
  for i, name in ipairs(choices[1] and {} or check.keys(choices)) do
    parts[i] = name .. ": " .. settings.pairs(choices[name])
  end
  return parts[1] and table.concat(parts, "; ") or settings.pairs(choices)
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local outcomes = paying(report)
  local pays = tables_of(report.design)[1] and pay_tables(report, outcomes)
  local listed = edge.settings(report.settings)
  listed[#listed + 1] = { label = "Choices", value = describe_choices(report.settings.choices) }
  return {
    title = "Pay tables for " .. report.bet,
    subtitle = report.about,
    blocks = collect.present({ text = verdict(report) }, pays, chances(outcomes)),
    settings = listed,
  }
end

---@param report table
---@return table, table
function kind.json(report)
  return report.design, { bet = report.bet, outcomes = report.outcomes, settings = report.settings }
end

--- A row for each table. Its pays are numbers, to 1, however they were written.
---@param report table
---@return string[], table[]
function kind.csv(report)
  local columns = { "bet", "fits", "edge", "return_to_player", "sd" }
  local records = {}
  local outcomes = paying(report)
  for _, outcome in ipairs(outcomes) do
    columns[#columns + 1] = "pays." .. outcome.name
  end
  for i, each in ipairs(tables_of(report.design)) do
    records[i] = {
      bet = report.bet,
      fits = report.design.count > 0,
      edge = each.edge,
      return_to_player = 1 - each.edge,
      sd = each.sd,
    }
    for _, outcome in ipairs(outcomes) do
      records[i]["pays." .. outcome.name] = internal.pays.size(each.pays[outcome.name])
    end
  end
  return columns, records
end

return kind
