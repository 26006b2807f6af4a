-- The report of one session, roll by roll.
local collect = require "craps.report.collect"
local curves = require "craps.report.curves"
local document = require "craps.report.document"
local format = require "craps.report.format"
local internal = require "craps.internal"
local settings = require "craps.report.settings"
local strings = require "craps.report.strings"
local summary = require "craps.report.summary"
local warnings = require "craps.report.warnings"

local check, data, statistics = internal.check, internal.data, internal.statistics

local kind = {}

local ENDINGS = {
  limit = "time was up",
  win_goal = "it had reached the win goal",
  stop_loss = "it had hit the stop-loss",
  bust = "it could not afford the next bet",
  left = "the strategy left the table",
  throws = "the throws ran out",
}
local LEDGER_COLUMNS = document.columns(
  "Roll",
  "Point",
  document.words "Bets",
  "Dice",
  document.words "Outcome",
  "Worth"
)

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
  if entry.visit and entry.visit ~= (previous and previous.visit) then
    list[1] = "Visit " .. format.count(entry.visit)
  elseif entry.runout and not (previous and previous.runout) then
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
  local ledger = replay.ledger
  local rows = {}
  local worth = assert(replay.settings.bankroll)
  local last_layout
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
    worth = entry.worth
    last_layout = layout
  end
  local note = "Point and Bets are as they stood before the roll. Worth is the cash in hand plus "
    .. "the bets on the table, after it."
  return { title = "Ledger", columns = LEDGER_COLUMNS, rows = rows, note = note, long = true }
end

---@param replay craps.Replay
---@return craps.report.Block
local function worth_chart(replay)
  local worths = data.concat({ replay.settings.bankroll }, collect.each(replay.ledger, "worth"))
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
  local given = replay.settings
  local last = replay.ledger[#replay.ledger]
  local size = format.money(math.abs(replay.net))
  local text = ("You take home %s, %s, after %s. Play stopped because %s."):format(
    format.money(given.bankroll + replay.net),
    replay.net == 0 and "what you brought" or size .. (replay.net > 0 and " up" or " down"),
    format.count(replay.rolls, "roll"),
    ENDINGS[replay.ended]
  )
  if given.stop_loss and replay.net < -given.stop_loss then
    text = text .. " " .. summary.stop_loss_reason(given)
  elseif replay.ended == "win_goal" and not given.visits and replay.net < given.win_goal then
    text = text .. " The goal counted the bets still up, which were then played out and lost."
  end
  if last and last.worth ~= last.bankroll and (replay.ended == "throws" or not given.runout) then
    text = text .. " Bets still on the table count at face value."
  end
  return text .. settings.say(given, " One session shows how a strategy plays, not how good it is.")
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
    summary.time(replay, report.pace),
  }
  local blocks = collect.present(
    { text = meaning(replay) },
    { figures = figures },
    summary.stakes(replay),
    replay.ledger[1] and worth_chart(replay),
    replay.ledger[1] and ledger_table(replay)
  )
  local given = replay.settings
  local subtitle = "On the throws of " .. (report.source or "a list")
  if given.seed then
    local session = format.plain(given.session or 1)
    subtitle = ("Session %s of seed %s"):format(session, format.plain(given.seed))
  end
  return {
    title = "Replay of " .. settings.strategy(given, report.name),
    subtitle = subtitle,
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
  "bankroll", "worth", "bets", "bets_won", "bets_lost", "refusals", "visit",
}

---@param report table
---@return string[], table[]
function kind.csv(report)
  local records = {}
  for i, entry in ipairs(report.replay.ledger) do
    local record = { runout = entry.runout or false, visit = entry.visit or 1 }
    local refusals = {}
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
  local counts, examples = {}, {}
  local list = warnings.carried({}, { report.replay })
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
  for _, code in ipairs(check.keys(counts)) do
    local extent = counts[code] == 1 and "once" or format.count(counts[code], "time")
    list[#list + 1] = warnings.refusal(code, extent, examples[code])
  end
  return list
end

---@param report table
---@return table, table
function kind.json(report)
  return report.replay,
    { source = report.source, hours = statistics.hours(report.replay, report.pace) }
end

return kind
