-- The commands: their arguments, flags and help. Each one's work is in a module of its name.

---@class craps.cli.Command
---@field name string
---@field summary string
---@field description string
---@field arguments { [1]: string, [2]: string, [3]: string, count: string? }[] key, label and help
---@field flags string their names, without the dashes
---@field unlisted? string flags that are taken, but not worth a place in the help
---@field examples string[]
---@field own_format? string an extension for --output that only this command writes
---@field converses? fun(args: table): boolean whether it talks with the user, and makes no report

local ENDS = " rolls hours pace shooters win-goal stop-loss no-runout"
local HOUSE = " variant min max odds rule"
local LOADED = " weights srr"
local SESSION = " set strict visits from" .. ENDS .. HOUSE .. LOADED
local SAMPLING = " seed sessions first engine workers"
local REPORT = " format output"
local EXPERIMENT = SESSION .. SAMPLING .. " max-memory" .. REPORT

local STRATEGY_HELP = "A name from 'craps list', or a Lua file that returns a strategy. "
  .. "Parameters may follow a colon, as in pass:unit=25,odds=2."
local STRATEGY = { "strategy", "STRATEGY", STRATEGY_HELP }
local ROLLS_HELP = "A file of rolls, as pairs or totals; - is standard input."

---@type craps.cli.Command[]
return {
  {
    name = "sim",
    summary = "Simulate a strategy over many sessions.",
    description = "Plays a strategy over many casino sessions, and sums up how they end.",
    arguments = { STRATEGY },
    flags = "bankroll details shard" .. EXPERIMENT,
    examples = {
      "craps sim iron_cross --bankroll 500 --min 10 --hours 3",
      "craps sim pass --set unit=25 --set odds=2 --sessions 1e6",
      "craps sim martingale --win-goal 200 --output report.html",
      "craps sim my_strategy.lua --sessions 1e9 --shard 3/8 --output 3.json",
    },
  },
  {
    name = "exact",
    summary = "Work out a strategy's chances exactly.",
    description = "Works out the chance of every result of a session, with no sampling and so no "
      .. "noise. A strategy with side effects or too many states needs 'craps sim'.",
    arguments = { STRATEGY },
    flags = "bankroll details tolerance max-memory" .. SESSION .. REPORT,
    unlisted = SAMPLING,
    examples = {
      "craps exact pass --set unit=10 --bankroll 100 --win-goal 100",
      "craps exact place_6_8 --min 10 --shooters 3 --srr 6.5",
    },
  },
  {
    name = "best",
    summary = "Find the best way to play for a goal.",
    description = "Finds the play with the best chance of winning a goal, of lasting, or of ending "
      .. "ahead, with one bet at a time. There is no limit on rolls unless one is given. "
      .. "--output FILE.lua writes the play as a strategy.",
    arguments = {},
    flags = "objective bets step bankroll win-goal rolls hours pace max-memory"
      .. (HOUSE .. LOADED .. REPORT),
    examples = {
      "craps best --bankroll 300 --win-goal 300 --min 15",
      "craps best --bankroll 100 --win-goal 400 --bets pass,buy -o best.lua",
      "craps best --objective last --bankroll 50 --min 10 --rolls 60",
    },
    own_format = "lua",
  },
  {
    name = "compare",
    summary = "Play several strategies on the same dice.",
    description = "Plays two or more strategies on the same dice, and says which differences are "
      .. "more than noise. --set goes to each strategy that has that parameter.",
    arguments = { { "strategies", "STRATEGY...", STRATEGY_HELP, count = "+" } },
    flags = "bankroll details rank exact tolerance" .. EXPERIMENT,
    examples = {
      "craps compare pass dont_pass iron_cross --min 10",
      "craps compare pass pass:odds=2 --set unit=10 --exact",
      "craps compare my_strategy.lua three_point_molly --output report.html",
    },
  },
  {
    name = "sweep",
    summary = "Try a strategy over a range of settings.",
    description = "Plays a strategy under every combination of the values given with --vary.",
    arguments = { STRATEGY },
    flags = "vary vary-rule bankroll details rank exact tolerance" .. EXPERIMENT,
    examples = {
      "craps sweep pass --vary unit=5,10,25 --bankroll 300",
      "craps sweep martingale --vary bankroll=200,1000 --vary rolls=100,400",
      "craps sweep pass --vary odds=0,1,2 --exact --output odds.csv",
    },
  },
  {
    name = "bankroll",
    summary = "Find the bankroll that a strategy needs.",
    description = "Finds the cash that sees most sessions through with no bet refused for lack of "
      .. "money. The strategy must not read its bankroll or worth.",
    arguments = { STRATEGY },
    flags = "confidence" .. EXPERIMENT,
    examples = {
      "craps bankroll three_point_molly --min 10 --hours 4",
      "craps bankroll iron_cross --min 15 --confidence 99%",
    },
  },
  {
    name = "edge",
    summary = "Show the house edge of one bet, or of all.",
    description = "Works out a bet's outcomes and house edge exactly. With no bet, lists every bet "
      .. "of the variant, best first.",
    arguments = { { "bet", "BET", "A bet such as place6, hard8 or fire.", count = "?" } },
    flags = "amount with-odds point lengths" .. HOUSE .. LOADED .. REPORT,
    examples = {
      "craps edge",
      "craps edge place6 --amount 10",
      "craps edge pass --odds 10",
      "craps edge field --rule field.12=2",
      "craps edge --variant crapless",
    },
  },
  {
    name = "design",
    summary = "Find the pay tables that give a bet a chosen edge.",
    description = "Tries every table of pays from --choices that keeps the order of the bet's "
      .. "present pays, and lists those whose edge and standard deviation are in range.",
    arguments = { { "bet", "BET", "A stock bet such as fire, or one of a --variant file." } },
    flags = "edge sd choices top point" .. HOUSE .. LOADED .. REPORT,
    examples = {
      "craps design fire --edge 10%,15% --choices 25,30,40,200,250,300,500,1000",
      "craps design fire --edge 5%,9% --sd 0,15 --choices 40,300 --choices 6=500",
    },
  },
  {
    name = "replay",
    summary = "Follow one session roll by roll.",
    description = "Shows every bet and roll of one session: on a file of real rolls, or on the "
      .. "dice of any session of a simulation.",
    arguments = { STRATEGY, { "file", "FILE", ROLLS_HELP, count = "?" } },
    flags = "bankroll seed session stop-after layout columns" .. SESSION .. REPORT,
    examples = {
      "craps replay iron_cross rolls.txt --min 10",
      "craps replay martingale --seed 1 --session 412",
      "echo 3-4 2-2 6-5 1-3 | craps replay pass -",
    },
  },
  {
    name = "rolls",
    summary = "Test whether recorded rolls look fair.",
    description = "Counts the rolls in a file, and tests whether fair dice could have thrown them.",
    arguments = { { "file", "FILE", ROLLS_HELP } },
    flags = "layout columns" .. REPORT,
    examples = { "craps rolls rolls.txt", "echo 6 4 5 5 3 6 | craps rolls - --layout totals" },
  },
  {
    name = "merge",
    summary = "Join the results of a run's shards.",
    description = "Joins JSON results of 'craps sim' into the result of one run over all their "
      .. "sessions.",
    arguments = {
      { "files", "FILE...", "Results of one experiment; - is standard input.", count = "+" },
    },
    flags = "pace" .. REPORT,
    examples = {
      "craps sim pass --sessions 1e5 --shard 1/2 --output 1.json",
      "craps sim pass --sessions 1e5 --shard 2/2 --output 2.json",
      "craps merge 1.json 2.json",
    },
  },
  {
    name = "list",
    summary = "List strategies, bets, variants and house rules.",
    description = "Lists the stock strategies, progressions, variants, bets and house rules.",
    arguments = {
      {
        "topic",
        "TOPIC",
        "Only strategies, progressions, variants, bets or rules; or the name of a strategy or "
          .. "progression, for its parameters.",
        count = "?",
      },
    },
    flags = "variant" .. REPORT,
    examples = { "craps list", "craps list martingale", "craps list bets --variant crapless" },
  },
  {
    name = "play",
    summary = "Play the classic game.",
    description = "Plays the classic game, with no money. Asks for a seed unless given one.",
    arguments = {},
    flags = "seed generator games summary lengths cover variant" .. LOADED .. REPORT,
    examples = {
      "craps play",
      "craps play --seed 23 --generator msvc",
      "craps play --games 1e6 --summary",
      "craps play --cover --generator java",
    },
    converses = function(args)
      return not (args.summary or args.cover)
    end,
  },
  {
    name = "check",
    summary = "Judge transcripts of the classic game.",
    description = "Finds the first line of each transcript that breaks the rules or, with --seed, "
      .. "has other dice. Exits with 1 if there is one, or if a file holds no game.",
    arguments = {
      { "files", "FILE...", "Transcripts, or folders of them; - is standard input.", count = "+" },
    },
    flags = "seed generator variant" .. LOADED .. REPORT,
    examples = { "craps check ann.txt --seed 23 --generator java" },
  },
  {
    name = "table",
    summary = "Play at a casino table, by typed commands.",
    description = "Seats you at a casino table. Type bets such as 'pass 10' or 'place 6 12', Enter "
      .. "to roll, 'help' for the rest, and 'quit' to leave.",
    arguments = {},
    flags = "bankroll seed record resume" .. HOUSE .. LOADED,
    examples = { "craps table", "craps table --bankroll 300 --min 10 --record tonight.txt" },
    converses = function()
      return true
    end,
  },
}
