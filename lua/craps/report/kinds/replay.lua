-- The report of one session, roll by roll.
local check = require "craps.base.check"
local curves = require "craps.report.curves"
local format = require "craps.report.format"
local settings = require "craps.report.settings"
local strings = require "craps.report.strings"
local summary = require "craps.report.summary"

local kind = {}

local ENDINGS = {
  limit = "played to its limit",
  win_goal = "reached the win goal",
  stop_loss = "hit the stop-loss",
  bust = "went bust",
  left = "left the table",
  throws = "played until the throws ran out",
}
local LEDGER_COLUMNS = {
  { title = "Roll" },
  { title = "Point" },
  { title = "Bets", kind = "words" },
  { title = "Dice" },
  { title = "Outcome", kind = "words" },
  { title = "Worth" },
}

--- Appends "pass $10" and the like, by name.
---@param items string[]
---@param amounts table<string, number>
---@param joiner string
---@param show fun(amount: number): string
---@param sign? integer
---@return string[]
local function add_amounts(items, amounts, joiner, show, sign)
  for _, name in ipairs(check.keys(amounts)) do
    items[#items + 1] = name .. joiner .. show(amounts[name] * (sign or 1))
  end
  return items
end

---@param amounts table<any, number>
---@return integer their sum
local function cents_of(amounts)
  local cents = 0
  for _, amount in pairs(amounts) do
    cents = cents + format.cents(amount)
  end
  return cents
end

--- A variant may set a point other than the sum, so only the next entry can tell which.
---@param entry craps.LedgerEntry
---@param following? craps.LedgerEntry
---@return string?
local function call_of(entry, following)
  if entry.outcome == "point" then
    return following and following.point and "point is " .. following.point or "point set"
  elseif entry.point and entry.outcome == "win" then
    return "point made"
  elseif entry.point and entry.outcome == "lose" then
    return entry.sum == 7 and "seven-out" or "point lost"
  end
end

---@param entry craps.LedgerEntry
---@param following? craps.LedgerEntry
---@param worth number before the bets were made
---@return string
local function outcome_of(entry, following, worth)
  local events = { (call_of(entry, following)) }
  add_amounts(events, entry.won, strings.GLUE, format.signed_money)
  add_amounts(events, entry.lost, strings.GLUE, format.signed_money, -1)
  -- Commission paid up front is the one change in worth that no bet won or lost.
  local paid = cents_of { worth, -entry.worth } + cents_of(entry.won) - cents_of(entry.lost)
  if paid > 0 then
    events[#events + 1] = "commission" .. strings.GLUE .. format.money(-paid / 100)
  end
  return table.concat(events, ", ")
end

---@param entry craps.LedgerEntry
---@param previous? craps.LedgerEntry
---@return string[]
local function remarks(entry, previous)
  local list = {}
  if entry.runout and not (previous and previous.runout) then
    list[1] = "Run-out: no more bets, and those still up are rolled to a decision"
  elseif previous and entry.shooter ~= previous.shooter then
    list[1] = "Shooter " .. format.count(entry.shooter)
  end
  for _, refusal in ipairs(entry.refusals) do
    list[#list + 1] = ("Refused (%s): %s"):format(refusal.code, refusal.message)
  end
  return list
end

---@param replay craps.Replay
---@return craps.report.Block
local function ledger_table(replay)
  local ledger, rows, worth, last_layout = replay.ledger, {}, assert(replay.settings.bankroll), nil
  for i, entry in ipairs(ledger) do
    local bets = add_amounts({}, entry.bets, strings.GLUE, format.money)
    local layout = table.concat(bets, ", ")
    rows[i] = {
      format.count(entry.roll),
      entry.point and tostring(entry.point) or "off",
      #bets > 2 and layout == last_layout and "the same" or layout,
      entry.a and ("%d+%d=%d"):format(entry.a, entry.b, entry.sum) or tostring(entry.sum),
      outcome_of(entry, ledger[i + 1], worth),
      { text = format.money(entry.worth), tone = format.tone(entry.worth - worth) },
      before = remarks(entry, ledger[i - 1]),
    }
    worth, last_layout = entry.worth, layout
  end
  local note = "Point and Bets are as they stood before the roll. Worth is the cash in hand plus "
    .. "the bets on the table, after it."
  return { title = "Ledger", columns = LEDGER_COLUMNS, rows = rows, note = note, long = true }
end

---@param replay craps.Replay
---@return craps.report.Block
local function worth_chart(replay)
  local worths = { replay.settings.bankroll }
  for i, entry in ipairs(replay.ledger) do
    worths[i + 1] = entry.worth
  end
  local layers = { { mark = "line", style = "s1", points = curves.line(worths) } }
  return {
    title = "The bankroll, roll by roll",
    note = "The dotted line is the starting bankroll.",
    chart = { x = curves.ROLLS_AXIS, y = curves.WORTH_AXIS, layers = layers, level = worths[1] },
  }
end

---@param replay craps.Replay
---@return string
local function meaning(replay)
  local size, last = format.money(math.abs(replay.net)), replay.ledger[#replay.ledger]
  local result = replay.net == 0 and "even" or size .. (replay.net > 0 and " up" or " down")
  local text = ("The session %s, and ended %s after %s."):format(
    ENDINGS[replay.ended],
    result,
    format.count(replay.rolls, "roll")
  )
  if
    last
    and last.worth ~= last.bankroll
    and (replay.ended == "throws" or not replay.settings.runout)
  then
    text = text .. " Bets still on the table count at face value."
  end
  return text .. " One session shows how a strategy plays, not how good it is."
end

---@param report table
---@return craps.report.Document
function kind.document(report)
  local replay = report.replay
  local figures = {
    { label = "Result", value = format.signed_money(replay.net), tone = format.tone(replay.net) },
    { label = "Wagered", value = format.money(replay.wagered) },
    { label = "High point", value = format.signed_money(replay.peak) },
    { label = "Low point", value = format.signed_money(replay.trough) },
  }
  local ledger, blocks = ledger_table(replay), { { text = meaning(replay) }, { figures = figures } }
  if #ledger.rows > 0 then
    blocks[3], blocks[4] = worth_chart(replay), ledger
  end
  local given = replay.settings
  return {
    title = "Replay of " .. settings.strategy(given, report.name),
    subtitle = given.seed and ("Session %s of seed %s"):format(
      format.plain(given.session or 1),
      format.plain(given.seed)
    ) or "On the throws of " .. (report.source or "a list"),
    blocks = blocks,
    settings = settings.list(given),
  }
end

---@param amounts table<string, number>
---@return number total, string items
local function itemise(amounts)
  return cents_of(amounts) / 100, table.concat(add_amounts({}, amounts, "=", format.plain), " ")
end

-- stylua: ignore
local COLUMNS = {
  "roll", "shooter", "point", "a", "b", "sum", "outcome", "runout", "staked", "won", "lost",
  "bankroll", "worth", "bets", "bets_won", "bets_lost", "refusals",
}

---@param report table
---@return string[], table[]
function kind.csv(report)
  local records = {}
  for i, entry in ipairs(report.replay.ledger) do
    local record, refusals = { runout = entry.runout or false }, {}
    record.staked, record.bets = itemise(entry.bets)
    record.won, record.bets_won = itemise(entry.won)
    record.lost, record.bets_lost = itemise(entry.lost)
    for j, refusal in ipairs(entry.refusals) do
      refusals[j] = refusal.bet .. "=" .. refusal.code
    end
    record.refusals = table.concat(refusals, " ")
    records[i] = setmetatable(record, { __index = entry })
  end
  return COLUMNS, records
end

--- One for each code. The replay's own refusals are those after the last roll.
---@param report table
---@return string[]
function kind.warnings(report)
  local counts, examples, warnings = {}, {}, {}
  local function count(refusals)
    for _, refusal in ipairs(refusals or {}) do
      counts[refusal.code] = (counts[refusal.code] or 0) + 1
      examples[refusal.code] = examples[refusal.code] or refusal.message
    end
  end
  for _, entry in ipairs(report.replay.ledger) do
    count(entry.refusals)
  end
  count(report.replay.refusals)
  for i, code in ipairs(check.keys(counts)) do
    local extent = counts[code] == 1 and "once" or format.count(counts[code], "time")
    warnings[i] = summary.refusal(code, extent, examples[code])
  end
  return warnings
end

return kind
