-- The report of one bet: the table of outcomes that a casino asks a designer for.
local collect = require "craps.report.collect"
local document = require "craps.report.document"
local format = require "craps.report.format"
local settings = require "craps.report.settings"

local data = require("craps.internal").data

local kind = {}

--- A bet that is paid along the way has endless totals; the rest are given as one row.
local LISTED_TOTALS = 24

--- Published tables give chances and contributions to six decimals.
local MILLIONTH = 1e-6

kind.COLUMNS = { "bet", "edge", "fraction", "win", "lose", "push", "sd", "rolls" }

---@param pay number
---@return string
local function in_words(pay)
  if pay > 0 then
    return format.pay(pay)
  elseif pay == 0 or pay == -1 then
    return pay == 0 and "nothing" or "loses the stake"
  end
  return ("loses %s stakes"):format(format.number(-pay))
end

--- Six decimals, or three digits of a smaller number.
---@param value number
---@return string
local function decimal(value)
  return format.number(value, math.min(MILLIONTH, format.step_for(value, 3)))
end

--- An outcome's probability, and the same as "1 in N".
---@param outcome { probability: number, repeats: boolean? }
---@return string, string
function kind.chance_cells(outcome)
  local chance = outcome.probability
  if outcome.repeats or chance == 0 then
    return decimal(chance), outcome.repeats and "times a bet" or "never"
  end
  local is_whole = chance < 1e-3 and chance > 1e-9 -- one_in would round these to three digits
  return decimal(chance), is_whole and "1 in " .. format.count(1 / chance) or format.one_in(chance)
end

--- Whether the bet is paid along the way.
---@param edge craps.Edge
---@return boolean
local function repeats(edge)
  for _, outcome in ipairs(edge.outcomes) do
    if outcome.repeats then
      return true
    end
  end
  return false
end

---@param pay number
---@param amount? number
---@return string?
local function in_money(pay, amount)
  return amount and format.signed_money(format.cents(pay * amount) / 100)
end

---@param report table
---@return craps.report.Block table, craps.report.Block chart
local function outcome_blocks(report)
  local amount = report.settings.amount
  local rows, marks = {}, {}
  for i, outcome in ipairs(report.edge.outcomes) do
    local name = tostring(outcome.name)
    local pay = in_words(outcome.pay)
    local chance, rarity = kind.chance_cells(outcome)
    rows[i] =
      { name, pay, chance, rarity, decimal(outcome.contribution), in_money(outcome.pay, amount) }
    marks[i] = { label = name .. ": " .. pay, text = chance, x = outcome.probability, bar = true }
  end
  local money = amount and "On " .. format.money(amount)
  local columns = document.columns(
    document.words "Outcome",
    "Pays",
    "Probability",
    "How often",
    "Contribution",
    money
  )
  local note = "The contributions add up to minus the house edge."
  if repeats(report.edge) then
    note = note
      .. " For a pay along the way, the probability is how many times it comes on average."
  end
  local x = { title = "Probability", show = format.number, zero = true }
  local chart = { title = "The outcomes, side by side", chart = { x = x, rows = marks } }
  return { title = "What it pays", columns = columns, rows = rows, note = note }, chart
end

---@param report table
---@return craps.report.Block
local function totals_block(report)
  local totals = report.edge.pays
  local rows = {}
  local amount = report.settings.amount
  for i = 1, math.min(#totals, LISTED_TOTALS) do
    local pay, probability = totals[i].pay, totals[i].probability
    local is_last = i == LISTED_TOTALS and totals[i + 1]
    for rest = i + 1, is_last and #totals or i do
      probability = probability + totals[rest].probability
    end
    local chance, rarity = kind.chance_cells { probability = probability }
    rows[i] =
      { in_words(pay) .. (is_last and " or better" or ""), chance, rarity, in_money(pay, amount) }
  end
  local money = amount and "On " .. format.money(amount)
  local columns = document.columns(document.words "Total", "Probability", "How often", money)
  return { title = "What it comes to in all", columns = columns, rows = rows }
end

---@param lengths { win: number, lose: number, push: number }[]
---@return craps.report.Block
local function lengths_block(lengths)
  local rows = {}
  for k, row in ipairs(lengths) do
    rows[k] =
      { k .. (k == #lengths and "+" or ""), decimal(row.win), decimal(row.lose), decimal(row.push) }
  end
  local columns = document.columns("Roll", "Wins", "Loses", "Pushes")
  return { title = "When it is decided", columns = columns, rows = rows }
end

---@param report table
---@return string
local function meaning(report)
  local edge = report.edge.edge
  local text = ("In the long run this bet %s %s for every $100 wagered%s."):format(
    edge > 0 and "loses" or "wins",
    format.mean_money(100 * math.abs(edge)),
    report.settings.odds and ", odds included" or ""
  )
  if math.abs(edge) < format.FAIR then
    text = "This bet is fair: in the long run it neither wins nor loses."
  end
  if report.closed == "never" then
    text = text .. " Nobody can bet here directly: this holds only once a bet has travelled here."
  elseif report.closed then
    text = text .. " Nobody can place it with a point on: this holds for one that is already up."
  end
  return text
end

---@param edge craps.Edge
---@return craps.report.Figure[]
local function figures_of(edge)
  local fraction = edge.fraction and edge.edge ~= 0 and "exactly " .. edge.fraction or nil
  local rarity = edge.win > 0 and select(2, kind.chance_cells { probability = edge.win }) or nil
  local sd = format.number(edge.sd, 0.01)
  return collect.present(
    { label = "House edge", value = format.edge(edge.edge, 1e-5), note = fraction },
    { label = "Return to player", value = format.percent(edge.return_to_player, 1e-5) },
    { label = "Hit rate", value = format.chance(edge.win), note = rarity and "wins " .. rarity },
    edge.push > 0 and { label = "Pushes", value = format.chance(edge.push) },
    { label = "Standard deviation", value = sd, note = "times the stake" },
    { label = "Rolls to decide", value = format.number(edge.rolls, 0.01), note = "on average" }
  )
end

---@param given table
---@return craps.report.Figure[]
function kind.settings(given)
  local list = settings.list(given)
  list[#list + 1] = given.point and { label = "Start", value = "with a point of " .. given.point }
  if (given.rules or {}).max_pay and not given.amount then
    list[#list + 1] = { label = "Left out", value = "max_pay, which needs an amount to apply to" }
  end
  return list
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local edge = report.edge
  local outcomes, chart = outcome_blocks(report)
  local blocks = collect.present(
    { text = meaning(report) },
    outcomes,
    { figures = figures_of(edge) },
    chart,
    repeats(edge) and totals_block(report),
    edge.lengths and lengths_block(edge.lengths)
  )
  local listed = kind.settings(report.settings)
  listed[#listed + 1] = { label = "Method", value = "exact, for one bet that is always working" }
  return {
    title = report.bet .. (report.settings.odds and " with odds" or ""),
    subtitle = report.about,
    blocks = blocks,
    settings = listed,
  }
end

---@param report table
---@return table, table
function kind.json(report)
  return report.edge, { bet = report.bet, about = report.about, settings = report.settings }
end

--- The rows of the CSV, from the lowest pay up. Their probabilities must add up to 1, so a bet that
--- is paid along the way has its totals, which have no names.
---@param edge craps.Edge
---@return table[]
local function endings_of(edge)
  if repeats(edge) then
    return edge.pays
  end
  local endings = {}
  for _, outcome in ipairs(edge.outcomes) do
    table.insert(endings, 1, outcome)
  end
  return endings
end

--- A row for each outcome, beside the figures of the whole bet; or for each length, if asked for.
---@param report table
---@return string[], table[]
function kind.csv(report)
  local edge = report.edge
  local records = {}
  if edge.lengths then
    for k, row in ipairs(edge.lengths) do
      records[k] =
        data.overlay(row, { bet = report.bet, roll = k == #edge.lengths and k .. "+" or k })
    end
    return { "bet", "roll", "win", "lose", "push" }, records
  end
  for i, ending in ipairs(endings_of(edge)) do
    local chance = ending.probability
    records[i] = setmetatable({
      bet = report.bet,
      pay = ending.pay,
      probability = chance,
      outcome = ending.name,
      one_in = 1 / chance < math.huge and 1 / chance or nil,
      contribution = ending.contribution or ending.pay * chance,
    }, { __index = edge })
  end
  local added = { "pay", "probability", "outcome", "one_in", "contribution", "return_to_player" }
  return data.concat(kind.COLUMNS, added), records
end

return kind
