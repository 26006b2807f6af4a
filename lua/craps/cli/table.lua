-- craps table: a person plays by typed commands. Its parts are in cli/table/.
local Record = require "craps.cli.table.record"
local Seat = require "craps.cli.table.seat"
local console = require "craps.cli.console"
local craps = require "craps"
local errors = require "craps.cli.errors"
local felt = require "craps.cli.table.felt"
local format = require "craps.report.format"
local help = require "craps.cli.table.help"
local internal = require "craps.internal"
local obey = require "craps.cli.table.commands"
local options = require "craps.cli.options"
local strings = require "craps.report.strings"

-- A seed that nobody chose is kept short enough to write down.
local SEEDS = 1000000000

---@param seat craps.cli.Seat
---@param seed? integer nil for a table that is resumed
local function welcome(seat, seed)
  local variant, bankroll = seat.house.variant.name, format.money(seat.start)
  console.say(seat:paint("strong", ("Craps (%s). You have %s."):format(variant, bankroll)))
  help.rules(seat)
  if seed then
    console.say(("The dice have seed %d: --seed %d throws them again."):format(seed, seed))
  else
    local text = "Resumed after %s. Up and down are counted from here."
    console.say(text:format(format.count(seat.t.rolls, "roll")))
  end
  local first = seat.menu:label(seat.menu.layout.pass and "pass" or seat.menu.names[1] or "pass")
  local amount = math.max(math.min(10, seat.t.rules.max), seat.t.rules.min)
  local hint = "Type a bet such as '%s %.14g', then Enter to roll. Also: 'help', 'bets', 'quit'."
  console.say(hint:format(first, amount))
end

--- The layout is drawn after every roll, and after any command that changes it.
---@param seat craps.cli.Seat
local function show(seat)
  local picture = felt(seat)
  if seat.shown ~= seat.t.rolls .. picture then
    seat.shown = seat.t.rolls .. picture
    console.say(picture)
  end
end

--- Ctrl-C and a failure to write pass through. Any other error only spoils the line.
---@param seat craps.cli.Seat
---@param text string
---@return boolean ok
local function try(seat, text)
  seat.refused = false
  local ok, problem = pcall(obey, seat, text)
  local slip = not ok and internal.errors.caught(problem) --[[@as craps.cli.Problem]]
  if slip and (slip.status or errors.interrupted()) then
    error(problem, 0)
  elseif slip then
    slip.place = nil
    console.say(seat:paint("warning", strings.clean(tostring(slip))))
  end
  return ok and not seat.refused
end

--- A slip or a refusal drops the rest of the line, so that no roll is made without its bet.
---@param seat craps.cli.Seat
---@param line string
local function take_line(seat, line)
  local commands = line == "" and "roll" or line:gsub("^#.*", ""):gsub("%s#.*", "")
  for text in commands:gmatch "[^;%s][^;]*" do
    if seat.left or not try(seat, text:match "^.*%S") then
      break
    end
  end
end

---@param seat craps.cli.Seat
local function play(seat)
  while not seat.left do
    show(seat)
    local line, too_long = console.ask "\n> "
    if not line or not seat.context.interactive then
      console.say(strings.clean(line or ""))
    end
    if not line then
      return
    elseif too_long then
      console.say(seat:paint("warning", "That line is too long to be a command."))
    else
      take_line(seat, line)
    end
  end
end

---@param seat craps.cli.Seat
local function say_goodbye(seat)
  local t = seat.t
  local worth, rolls = format.money(t.worth), format.count(t.rolls, "roll")
  local summary = ("You leave with %s after %s: %s."):format(worth, rolls, seat:standing())
  console.say(seat:paint("strong", summary))
  if t:count() > 0 then
    local staked = format.money(Seat.difference(t.worth, t.bankroll))
    console.say(("That counts the %s still on the table at face value."):format(staked))
  end
  if seat.peak > seat.trough then
    local peak, trough = format.money(seat.peak), format.money(seat.trough)
    console.say(("At best you had %s, and at worst %s."):format(peak, trough))
  end
  local problem = seat.record and seat.record:close()
  if problem then
    errors.fail("%s", problem)
  elseif seat.record and seat.rolls[1] then
    console.say(
      ("The rolls are in %s. 'craps replay' tries a strategy on them."):format(seat.record.path)
    )
  end
  console.flush()
end

--- The table that --resume names. It has its own cash, rules and dice.
---@param args table
---@return craps.Table
local function resume(args)
  local fixed = { "bankroll", "seed", "min", "max", "odds", "weights", "srr", "rule" }
  options.exclude(args, fixed, "resume")
  if args.resume == "-" then
    errors.usage "--resume needs a file, since the commands come from standard input"
  end
  return options.saved_table(args.resume, args)
end

---@param args table
---@param context table
---@return integer status
return function(args, context)
  local seed = not args.resume and (args.seed or internal.entropy() % SEEDS) or nil
  local t = args.resume and resume(args)
    or options.check(args, function()
      local dice = craps.dice { seed = seed, weights = context.weights }
      return craps.table {
        bankroll = args.bankroll,
        variant = context.variant,
        rules = context.rules,
        dice = dice,
      }
    end)
  local seat = Seat.new(t, args, context)
  -- A resumed table knows its own stock variant.
  context.variant = args.variant and context.variant or seat.house.variant.name
  if args.record then
    local record, problem = Record.open(args.record, {})
    seat.record = record or errors.fail("%s", problem)
  end
  welcome(seat, seed)
  local ok, problem = pcall(play, seat)
  if not ok and not errors.interrupted() then
    error(problem, 0)
  elseif not ok then
    console.say "" -- ends the line of the prompt
  end
  say_goodbye(seat)
  return not ok and errors.INTERRUPTED or seat.failed and errors.FAILED or 0
end
