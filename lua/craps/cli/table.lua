-- craps table: a person plays by typed commands. Its parts are in cli/table/.
local Record = require "craps.cli.table.record"
local Seat = require "craps.cli.table.seat"
local console = require "craps.cli.console"
local core = require "craps.core"
local errors = require "craps.cli.errors"
local felt = require "craps.cli.table.felt"
local format = require "craps.report.format"
local help = require "craps.cli.table.help"
local obey = require "craps.cli.table.commands"
local options = require "craps.cli.options"
local strings = require "craps.report.strings"

-- A seed that nobody chose is kept short enough to write down.
local SEEDS = 1000000000

---@param seat craps.cli.Seat
---@param seed integer
local function welcome(seat, seed)
  local variant, bankroll = seat.house.variant.name, format.money(seat.start)
  console.say(seat:paint("strong", ("Craps (%s). You have %s."):format(variant, bankroll)))
  help.rules(seat)
  console.say(("The dice have seed %d: --seed %d throws them again."):format(seed, seed))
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
  if not ok and (type(problem) ~= "string" or errors.interrupted()) then
    error(problem, 0)
  elseif not ok then
    console.say(
      seat:paint("warning", strings.clean((tostring(problem):gsub("^%S+%.lua:%d+: ", ""))))
    )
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
  local rolls = format.count(t.rolls, "roll")
  local summary = ("You leave with %s after %s: %s."):format(
    format.money(t.worth),
    rolls,
    seat:standing()
  )
  console.say(seat:paint("strong", summary))
  if t:count() > 0 then
    local staked = format.money(Seat.difference(t.worth, t.bankroll))
    console.say(("That counts the %s still on the table at face value."):format(staked))
  end
  if seat.peak > seat.trough then
    console.say(
      ("At best you had %s, and at worst %s."):format(
        format.money(seat.peak),
        format.money(seat.trough)
      )
    )
  end
  local problem = seat.record and seat.record:close()
  if problem then
    errors.fail("%s", problem)
  elseif seat.record and t.rolls > 0 then
    console.say(
      ("The rolls are in %s. 'craps replay' tries a strategy on them."):format(seat.record.path)
    )
  end
  console.flush()
end

---@param args { seed: integer?, bankroll: number?, record: string? }
---@param context table
---@return integer status
return function(args, context)
  local seed = args.seed or core.entropy() % SEEDS
  local seat = options.check(args, Seat.new, args.bankroll, seed, context)
  if args.record then
    local record, problem = Record.open(args.record, {})
    seat.record = record or errors.fail("%s", problem)
  end
  welcome(seat, seed)
  local ok, problem = pcall(play, seat)
  if not ok and not errors.interrupted() then
    error(problem, 0)
  elseif not ok then
    console.say ""
  end
  say_goodbye(seat)
  return not ok and errors.INTERRUPTED or seat.failed and errors.FAILED or 0
end
