-- The commands that only tell: help, bets, preview and rules.
local console = require "craps.cli.console"
local craps = require "craps"
local format = require "craps.report.format"
local internal = require "craps.internal"
local settings = require "craps.report.settings"
local strings = require "craps.report.strings"

local check = internal.check

local help = {}

local COMMANDS = [[
pass 10, field 5     make a bet that amount; with no amount, the minimum
place 6 12           the number, then the amount; 'place 6 8 12' is $12 on each
hard 8 5, hop 2 3 1  the same for a hardway, or a hop's two faces
66 inside            a total spread over place bets; also 'outside', 'across'
odds                 the most allowed; or 'odds 20', 'odds 2x', 'come odds'
Enter                roll the dice; 'roll 3 4' plays a roll of real dice
press                double the bets that just won; or 'press 6', 'press 6 12'
down                 take your bets down; or 'down 6', 'down field'
move 6 to 8          move a bet
off, on, normal      call bets off, on, or back to the house rule; or 'off 6'
again                put back the bets that last came down
bets, rules, show    the bets of this table; its house rules; the layout
help place 6         a bet's chance, pay and house edge
preview              what each throw would win or lose you
save FILE            write the table down, for 'craps table --resume FILE'
record FILE          write the rolls to a file that 'craps replay' reads
quit                 leave the table
Several commands can share a line: pass 10; field 5; roll]]

local WHENS = {
  come_out = "while the point is off",
  point = "while the point is on",
  new_shooter = "before a shooter's first roll",
  after_seven = "before the first roll, or straight after a 7",
}

---@param edge craps.Edge
---@return string
local function pays_of(edge)
  local pays = {}
  for _, entry in ipairs(edge.pays) do
    pays[#pays + 1] = entry.pay > 0 and format.pay(entry.pay) or nil
  end
  if #pays > 4 then
    return ("from %s up to %s"):format(pays[1], pays[#pays])
  end
  return #pays > 0 and table.concat(pays, " or ") or "nothing"
end

---@param seat craps.cli.Seat
---@param name string
local function describe(seat, name)
  local spot = seat.menu.layout[name]
  local house = { variant = seat.context.variant, rules = seat.t.rules, weights = seat.weights }
  local edge = craps.edge(name, house)
  local when = WHENS[spot.when]
  if spot.about then
    console.say(("%s: %s"):format(seat:title(name), strings.clean(spot.about)))
  end
  console.say(
    ("%s wins %s of the time, and pays %s%s. House edge %s.%s"):format(
      seat:title(name),
      format.chance(edge.win),
      pays_of(edge),
      spot.commission and " after commission" or "",
      format.edge(edge.edge),
      when and ("\n  It can be bet %s."):format(when) or ""
    )
  )
  local cap = seat.t.rules.max_pay
  if cap then
    console.say(
      ("  But no win is over %s, which these figures leave out."):format(format.money(cap))
    )
  end
end

--- The commands; or, given a bet or a family, its figures.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
function help.help(seat, list)
  local family = seat.menu:family(list)
  local names = seat.menu:spots(list) or family and seat.menu.families[family]
  local group = not names and seat.menu:group(list)
  if group then
    local text = "'%s' spreads a multiple of %s over place bets, so that each is paid in full."
    return console.say(text:format(group, format.money(seat.t:unit(group) or 0)))
  elseif not names and (#list == 0 or #list == 1 and COMMANDS:find(list[1].text, 1, true)) then
    return console.say(COMMANDS)
  end
  for _, name in ipairs(names or seat.menu:explain(list, {})) do
    describe(seat, name)
  end
end

--- Prints items after a heading, as many on a line as fit.
---@param heading string
---@param items string[]
---@param width integer
local function say_wrapped(heading, items, width)
  local line = heading
  for i, item in ipairs(items) do
    if i > 1 and #line + #item + 2 > width then
      console.say(line)
      line = " "
    end
    line = line .. " " .. item .. (i < #items and "," or ".")
  end
  console.say(line)
end

--- How far a bet has got, such as the points that a fire bet has seen made.
---@param state any
---@return string
local function progress(state)
  local shown = type(state) == "table" and table.concat(state, " ") or tostring(state or "")
  return shown ~= "" and (" (so far: %s)"):format(strings.clean(shown)) or ""
end

--- The player's bets, and all that the table offers.
---@param seat craps.cli.Seat
function help.bets(seat)
  local menu = seat.menu
  local mine, offered = {}, {}
  for i, name in ipairs(seat:bets()) do
    local off = internal.is_off(seat.t, name) and " (off)" or ""
    local stake = format.money(seat.t:amount(name))
    mine[i] = ("%s %s%s%s"):format(menu:label(name), stake, off, progress(seat.t:state(name)))
  end
  for _, family in ipairs(check.keys(menu.families)) do
    local first, numbers = menu.families[family][1], menu:numbers(family)
    if menu.layout[first].declared then
      offered = internal.data.concat(offered, menu.families[family])
    elseif not menu.layout[first].flat then
      local choice = family == "hop" and "X Y" or table.concat(numbers, "/")
      offered[#offered + 1] = menu:label(family) .. (#numbers > 0 and " " .. choice or "")
    end
  end
  say_wrapped("Your bets:", #mine > 0 and mine or { "none" }, seat.width)
  say_wrapped("This table takes:", internal.data.concat(offered, menu.groups), seat.width)
  console.say "Type 'help' and a bet for its chance, its pay and its house edge."
end

--- What each total would do to the player's worth, and each throw that differs from its total.
---@param seat craps.cli.Seat
function help.preview(seat)
  local items = {}
  for sum = 2, 12 do
    local changes, apart = {}, {}
    for a = math.max(1, sum - 6), math.min(6, sum - 1) do
      local change = seat.t:preview(a, sum - a)
      local shown = change == 0 and "nothing" or format.signed_money(change)
      changes[#changes + 1] = shown
      -- 5-3 is listed besides 3-5 only if the order of the dice matters.
      if shown ~= changes[1] and (2 * a <= sum or change ~= seat.t:preview(sum - a, a)) then
        apart[#apart + 1] = ("%d-%d %s"):format(a, sum - a, shown)
      end
    end
    local exceptions = apart[1] and "; but " .. table.concat(apart, ", ") or ""
    items[#items + 1] = ("%4d  %s%s"):format(sum, changes[1], exceptions)
  end
  console.say("On the next roll:\n" .. table.concat(items, "\n"))
end

---@param seat craps.cli.Seat
---@return string
local function odds_rule(seat)
  local odds, by_point = seat.t.rules.odds, {}
  if type(odds) ~= "table" then
    return type(odds) == "number" and ("%.14gx"):format(odds) or tostring(odds)
  end
  for i, point in ipairs(seat.house.variant.line.points) do
    by_point[i] = ("%.14gx on %d"):format(odds[point] or 0, point)
  end
  return table.concat(by_point, ", ")
end

local RARE_RULES =
  { "dont_odds", "commission_rate", "commission_rounding", "limits", "max_pay", "pays" }

--- The house rules that matter to this variant's bets.
---@param seat craps.cli.Seat
function help.rules(seat)
  local rules, families = seat.t.rules, seat.menu.families
  local items = {}
  local function add(applies, text, ...)
    items[#items + 1] = applies and text:format(...) or nil
  end
  add(true, "bets from %s to %s", format.money(rules.min), format.money(rules.max))
  add(true, "chips of %s", format.money(rules.chip))
  add(families.pass_odds, "odds %s", odds_rule(seat))
  add(families.field, "the field pays %s on 2 and %s on 12", rules.field[2], rules.field[12])
  add(families.dont_pass, "the don't bars %d", rules.bar)
  add(families.buy, "commission %s", rules.commission == "bet" and "up front" or "on wins")
  for _, name in ipairs(RARE_RULES) do
    items[#items + 1] = settings.rule(name, seat.house.rules[name])
  end
  say_wrapped("House rules:", items, seat.width)
end

return help
