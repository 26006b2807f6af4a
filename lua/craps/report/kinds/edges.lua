-- The report of every bet of a variant, best first.
local collect = require "craps.report.collect"
local document = require "craps.report.document"
local edge = require "craps.report.kinds.edge"
local format = require "craps.report.format"

local data = require("craps.internal").data

local kind = {}

--- A longer fraction tells a reader nothing, and would take the room of the other columns.
local LONGEST_FRACTION = 13

---@param edges table[]
---@return craps.report.Block
local function table_of(edges)
  local rows = {}
  for i, each in ipairs(edges) do
    local fraction = each.fraction and #each.fraction <= LONGEST_FRACTION and each.edge ~= 0
    rows[i] = {
      each.bet,
      format.edge(each.edge),
      fraction and each.fraction or "",
      format.chance(each.win),
      format.number(each.rolls, 0.1),
      format.number(each.sd, 0.01),
    }
  end
  local columns =
    document.columns(document.words "Bet", "House edge", "Exactly", "Wins", "Rolls", "Swing")
  local note =
    "Rolls is the average wait for a decision. Swing is the standard deviation, in stakes."
  return { columns = columns, rows = rows, note = note }
end

--- Bets of one family with one edge, such as place6 and place8, share a bar.
---@param edges table[]
---@return craps.report.Block
local function chart_of(edges)
  local groups, rows = {}, {}
  for _, each in ipairs(edges) do
    collect.group(groups, each.bet:gsub("%d", "") .. " " .. format.edge(each.edge), each)
  end
  for i, alike in ipairs(groups) do
    local first = alike[1]
    local label = #alike > 2 and ("%s and %d like it"):format(first.bet, #alike - 1)
      or table.concat(collect.each(alike, "bet"), ", ")
    rows[i] = { label = label, text = format.edge(first.edge), x = first.edge, bar = true }
  end
  local x = { title = "House edge", show = format.percent, zero = true }
  return { title = "The edges, side by side", chart = { x = x, rows = rows } }
end

--- Fair odds would head the list, though nobody can bet them alone, so they share one sentence.
---@param report table
---@return table[] edges
---@return string[] odds their families
local function apart_from_odds(report)
  local edges, odds = {}, {}
  for _, each in ipairs(report.edges) do
    local family = report.odds_families and report.odds_families[each.bet]
    if not family or math.abs(each.edge) >= format.FAIR then
      edges[#edges + 1] = each
    else
      collect.group(odds, family, each)
    end
  end
  return edges, collect.each(odds, "key")
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local edges, odds = apart_from_odds(report)
  local text = "The house edge is the share of the money wagered that a bet loses in the long "
    .. "run: the lower, the better."
  if edges[1] and edges[1].edge < -format.FAIR then
    text = text .. " A negative edge favours the player."
  end
  if report.settings.odds then
    text = text .. " Line bets are counted with the most odds allowed behind them."
  end
  local pattern = "Odds (%s) have an edge of 0%%, but go only behind another bet."
  local about_odds = pattern:format(table.concat(odds, ", "))
    .. (report.settings.odds and "" or " --with-odds counts the two together.")
  local blocks = collect.present(
    { text = text },
    edges[1] and chart_of(edges),
    table_of(edges),
    odds[1] and { text = about_odds }
  )
  return {
    title = "The house edge of every bet",
    subtitle = format.count(#edges, "bet") .. ", best first",
    blocks = blocks,
    settings = edge.settings(report.settings),
  }
end

---@param report table
---@return table
function kind.json(report)
  return { edges = report.edges, settings = report.settings }
end

---@param report table
---@return string[], table[]
function kind.csv(report)
  return data.concat(edge.COLUMNS, { "return_to_player" }), report.edges
end

return kind
