-- The report of every bet of a variant, best first.
local edge = require "craps.report.kinds.edge"
local format = require "craps.report.format"
local settings = require "craps.report.settings"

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
  local columns = { { title = "Bet", kind = "words" } }
  for i, title in ipairs { "House edge", "Exactly", "Wins", "Rolls", "Swing" } do
    columns[i + 1] = { title = title }
  end
  local note =
    "Rolls is the average wait for a decision. Swing is the standard deviation, in stakes."
  return { columns = columns, rows = rows, note = note }
end

--- Bets of one family with one edge, such as place6 and place8, share a bar.
---@param edges table[]
---@return craps.report.Block
local function chart_of(edges)
  local rows, by_key = {}, {}
  for _, each in ipairs(edges) do
    local text = format.edge(each.edge)
    local key = each.bet:gsub("%d", "") .. " " .. text
    if not by_key[key] then
      by_key[key] = { text = text, x = each.edge, bar = true }
      rows[#rows + 1] = by_key[key]
    end
    local names = by_key[key]
    names[#names + 1] = each.bet
    names.label = #names > 2 and ("%s and %d like it"):format(names[1], #names - 1)
      or table.concat(names, ", ")
  end
  local x = { title = "House edge", show = format.percent, zero = true }
  return { title = "The edges, side by side", chart = { x = x, rows = rows } }
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local edges = report.edges
  local text = "The house edge is the share of the money wagered that a bet loses in the long "
    .. "run: the lower, the better."
  if edges[1] and edges[1].edge < -1e-12 then
    text = text .. " A negative edge favours the player."
  end
  if report.settings.odds then
    text = text .. " Line bets are counted with the most odds allowed behind them."
  end
  local blocks = { { text = text } }
  blocks[#blocks + 1] = edges[1] and chart_of(edges)
  blocks[#blocks + 1] = table_of(edges)
  return {
    title = "The house edge of every bet",
    subtitle = format.count(#edges, "bet") .. ", best first",
    blocks = blocks,
    settings = settings.list(report.settings),
  }
end

---@param report table
---@return string[], table[]
function kind.csv(report)
  return edge.COLUMNS, report.edges
end

return kind
