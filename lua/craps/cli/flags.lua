-- Every flag, declared once, so that it means the same in each command that takes it.
local internal = require "craps.internal"
local shards = require "craps.cli.shards"
local values = require "craps.cli.values"
local weights = require "craps.cli.weights"

---@class craps.cli.Flag
---@field name string such as "--win-goal"
---@field key string such as "win_goal"
---@field heading? string in the help
---@field help string
---@field value? string what the help calls its value; nil for a switch
---@field read? fun(text: string, flag: string): any
---@field choices? string[]
---@field repeats? boolean
---@field short? string

local flags = {}

---@type craps.cli.Flag[] in the order of the help
flags.ALL = {}

---@type table<string, craps.cli.Flag> by name and by short name
flags.NAMED = {}

--- The house rules that have flags of their own.
flags.RULES = { min = true, max = true, odds = true }

--- The heading of the flags that are declared next.
---@type string?
local heading

---@param usage string such as "--seed N"
---@param reader? function|string[] or the words to choose from
---@param help string
local function declare(usage, reader, help)
  local short, name, value = usage:match "^(%-?%a?) ?(%-%-%S+) ?(.*)$"
  local key = name:sub(3):gsub("-", "_")
  local choices = type(reader) == "table" and reader or nil
  local repeats = value:find "^%[?KEY=" ~= nil
  local flag = {
    name = name,
    key = key,
    heading = heading,
    help = repeats and help .. " May be repeated." or help,
    value = value ~= "" and value or nil,
    read = choices and values.one_of(key, choices) or reader,
    choices = choices,
    repeats = repeats,
    short = short ~= "" and short or nil,
  }
  flags.ALL[#flags.ALL + 1] = flag
  flags.NAMED[name] = flag
  flags.NAMED[flag.short or name] = flag
end

local read_code = values.one_of("refusal code", internal.refusals)

local function read_strict(text, flag)
  if text == "all" or text == "none" then
    return text == "all" and internal.refusals or {}
  end
  local codes = values.split(text)
  for _, code in ipairs(codes) do
    read_code(code, flag)
  end
  return codes
end

local function read_odds(text, flag)
  if text:lower():find "^3%-?4%-?5x$" or text == "3-4-5" then
    return "3-4-5x"
  end
  return values.decimal((text:gsub("[xX]$", "")))
    or values.expected(flag, "a multiple such as 2 or 10x, or 3-4-5x", text)
end

local whole, money = values.whole, values.money

heading = "The strategy"
declare("--set KEY=VALUE", nil, "Give the strategy a parameter.")
declare(
  "--vary KEY=A,B",
  nil,
  "Try each value of a parameter, or of bankroll, win_goal, stop_loss, rolls, hours, shooters "
    .. "or visits."
)
declare("--vary-rule KEY=A,B", nil, "Try each value of a house rule, as in min=5,10,25.")

heading = "The question"
declare("--details", nil, "Add what each bet cost, the drawdown, and the result by length of hand.")
declare("--rank BY", nil, "Rank by mean (default), goal, ahead or broke.")
declare("--confidence P", values.share, "The share of sessions to see through (default: 0.95).")
declare("--amount AMOUNT", money, "Round the pays as for a bet of this size.")
declare("--with-odds", nil, "Count line bets with full odds behind them. --odds implies it.")
declare("--point N", whole, "Start the bet with this point on.")
declare("--edge LOW,HIGH", nil, "The house edge that is wanted, as in 4%,6%.")
declare("--sd LOW,HIGH", nil, "The standard deviation that is wanted, in stakes.")
declare("--choices [KEY=]A,B", nil, "The pays to choose from, for every outcome or for one.")
declare("--top N", whole, "How many pay tables to show (default: 20).")
declare(
  "--objective WHAT",
  internal.best.OBJECTIVES,
  "goal (default): win --win-goal; last: bet on all of --rolls; ahead: do that, and end ahead."
)
declare("--bets A,B", values.split, "The bets and families to use (default: pass,dont_pass).")
declare("--step AMOUNT", money, "Try only multiples of this (default: a chip, if that is quick).")

heading = "A session"
declare("--bankroll AMOUNT", money, "The cash to start with (default: 1000).")
declare("--rolls N", whole, "End after N rolls (default: 200, if nothing else ends it).")
declare("--hours H", values.positive, "End after H hours of rolls.")
declare("--pace N", values.positive, "Rolls an hour, for --hours and playing times (default: 100).")
declare("--shooters N", whole, "End once N shooters have sevened out.")
declare("--win-goal AMOUNT", money, "End once this far ahead.")
declare("--stop-loss AMOUNT", money, "End once this far behind.")
declare("--visits N", whole, "Make a session a trip of N visits, on one bankroll.")
declare("--from FILE", nil, "Start every session from a table that craps table has saved.")
declare("--no-runout", nil, "Count bets left at the end at face value, without rolling them out.")

heading = "The table"
declare(
  "--variant NAME|FILE",
  nil,
  "casino (default), crapless, high_point, new_york, simplified, or a Lua file."
)
declare("--min AMOUNT", money, "The table minimum (default: 1).")
declare("--max AMOUNT", money, "The table maximum (default: 1000000).")
declare("--odds N", read_odds, "The most odds allowed: a multiple, or 3-4-5x (default).")
declare(
  "--rule KEY=VALUE",
  nil,
  "Set any house rule, as in commission=bet, field.12=2 or pays.fire.4=39."
)
declare(
  "--strict CODES",
  read_strict,
  "The refusals that are errors: all, none, or some of closed, contract, chip, min, max, odds "
    .. "and funds (default: chip,min,odds)."
)

heading = "The dice"
declare("--seed N", whole, "The same seed gives the same dice.")
declare("--session N", whole, "Take the dice of this session of a simulation.")
declare("--stop-after N", whole, "Show only the first N rolls, and change nothing else.")
declare(
  "--generator NAME",
  internal.generators,
  "standard (default), or the dice of a program in C (glibc, msvc, macos), java or python."
)
declare(
  "--weights LIST|FILE",
  weights.read,
  "Load the dice: 36 whole numbers, row by row, or 6 for the faces of each die."
)
declare("--srr N", weights.from_srr, "Load the dice to throw one seven in N rolls (fair: 6).")
declare(
  "--layout WHAT",
  { "faces", "totals" },
  "Whether a file's bare numbers are faces or totals."
)
declare(
  "--columns A,B",
  nil,
  "A file's two columns of dice, or its one of rolls, by heading or by number."
)

heading = "The run"
declare("--games N", values.count, "How many games to play (default: 1; with --summary, 1000).")
declare("--summary", nil, "Count the games won and lost on each roll, beside the exact chances.")
declare("--lengths N", whole, "Tell games of 1 to N rolls apart (20 in a summary of games).")
declare("--cover", nil, "List seeds that between them take every branch of the game.")
declare("--resume FILE", nil, "Go on at a table that its 'save' command wrote.")
declare("--record FILE", nil, "Write the rolls to a file that craps replay reads.")
declare("--sessions N", whole, "How many sessions to play, such as 1e6 (default: 10000).")
declare("--first N", whole, "The number of the first session (default: 1).")
declare("--shard I/N", shards.read, "Play only part I of N, and write JSON for craps merge.")
declare("--exact", nil, "Work the answer out exactly, with no sampling.")
declare(
  "--tolerance P",
  values.number,
  "End an exact analysis once only this share still plays (default: 1e-15)."
)
declare(
  "--engine NAME",
  internal.data.concat(internal.plan.ENGINES, { "exact" }),
  "auto (default), direct, or compiled, which fails if it cannot compile."
)
declare("--workers N", whole, "How many processes to use (default: one for each core).")
declare("--max-memory SIZE", values.size, "The memory for each process's states (default: 256M).")

heading = "Output"
declare("--format FORMAT", { "text", "json", "csv", "html" }, "text (default), json, csv or html.")
declare("-o --output FILE", nil, "Write to a .txt, .json, .csv or .html file. Also -o.")
heading = nil
declare("--traceback", nil, "Show where in the code an error came from.")

return flags
