-- The report of one bet.
local data = require "craps.base.data"
local format = require "craps.report.format"
local settings = require "craps.report.settings"

local kind = {}

--- A bet that is paid along the way has endless totals; the rest are given as one row.
local LISTED_PAYS = 24

kind.COLUMNS = { "bet", "edge", "fraction", "win", "lose", "push", "sd", "rolls" }

---@param pay number
---@return string
local function outcome(pay)
  if pay > 0 then
    return "Wins " .. format.pay(pay)
  elseif pay == 0 or pay == -1 then
    return pay == 0 and "Breaks even" or "Loses the stake"
  end
  return ("Loses %s times the stake"):format(format.number(-pay))
end

---@param pays { pay: number, probability: number }[] ascending
---@param amount? number
---@return craps.report.Block[]
local function pay_blocks(pays, amount)
  local rows, marks, listed = {}, {}, {}
  for i, entry in ipairs(pays) do
    local last = listed[LISTED_PAYS]
    if last then
      last.probability, last.label =
        last.probability + entry.probability, outcome(last.pay) .. " or better"
    else
      listed[i] = { pay = entry.pay, probability = entry.probability, label = outcome(entry.pay) }
    end
  end
  for i, entry in ipairs(listed) do
    local chance = format.chance(entry.probability)
    local money = amount and format.signed_money(format.cents(entry.pay * amount) / 100)
    local rarity = entry.probability > 0
      and entry.probability < 0.5
      and chance:find "%%"
      and format.one_in(entry.probability)
    rows[i] = { entry.label, chance, rarity or "", money }
    marks[i] = { label = entry.label, text = chance, x = entry.probability, bar = true }
  end
  local columns = { { title = "", kind = "words" }, { title = "Chance" }, { title = "" } }
  columns[4] = amount and { title = "On " .. format.money(amount) }
  local x = { title = "Chance", show = format.percent, zero = true }
  return {
    { title = "What it pays", columns = columns, rows = rows },
    { title = "What it pays", chart = { x = x, rows = marks } },
  }
end

---@param report table
---@return string
local function meaning(report)
  local edge = report.edge.edge
  if math.abs(edge) < 1e-12 then
    return "This bet is fair: in the long run it neither wins nor loses."
  end
  local size = 100 * math.abs(edge)
  return ("In the long run this bet %s %s for every $100 wagered%s."):format(
    edge > 0 and "loses" or "wins",
    format.money(size, format.money_step(size)),
    report.settings.odds and ", odds included" or ""
  )
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local edge = report.edge
  local text = meaning(report)
  if report.bet:find "^come%d+$" or report.bet:find "^dont_come%d+$" then
    text = text .. " Nobody can bet here directly: this holds only once a bet has travelled here."
  end
  local fraction = edge.fraction and edge.edge ~= 0 and "exactly " .. edge.fraction or nil
  local figures = {
    { label = "House edge", value = format.edge(edge.edge, 1e-5), note = fraction },
    { label = "Wins", value = format.chance(edge.win) },
    { label = "Loses", value = format.chance(edge.lose) },
  }
  figures[#figures + 1] = edge.push > 0 and { label = "Pushes", value = format.chance(edge.push) }
    or nil
  figures = data.concat(figures, {
    { label = "Rolls to decide", value = format.number(edge.rolls, 0.01), note = "on average" },
    {
      label = "Standard deviation",
      value = format.number(edge.sd, 0.01),
      note = "times the stake",
    },
  })
  return {
    title = report.bet .. (report.settings.odds and " with odds" or ""),
    subtitle = "Exact figures for one bet, always working",
    blocks = data.concat(
      { { text = text }, { figures = figures } },
      pay_blocks(edge.pays, report.settings.amount)
    ),
    settings = settings.list(report.settings),
  }
end

--- A row for each pay, beside the figures of the whole bet.
---@param report table
---@return string[], table[]
function kind.csv(report)
  local records = {}
  for i, entry in ipairs(report.edge.pays) do
    local record = { bet = report.bet, pay = entry.pay, probability = entry.probability }
    records[i] = setmetatable(record, { __index = report.edge })
  end
  return data.concat(kind.COLUMNS, { "pay", "probability" }), records
end

return kind
