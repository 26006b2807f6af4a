-- The commands that only tell: help, bets and rules.
local check = require "craps.base.check"
local console = require "craps.cli.console"
local craps = require "craps"
local format = require "craps.report.format"

local help = {}

local COMMANDS = [[
pass 10, field 5     make a bet that amount; with no amount, the minimum
place 6 12           the number, then the amount; 'place 6 8 12' is $12 on each
hard 8 5, hop 2 3 1  the same for a hardway, or a hop's two faces
odds                 the most allowed; or 'odds 20', 'odds 2x', 'come odds'
Enter                roll the dice; 'roll 3 4' plays a roll of real dice
press                double the bets that just won; or 'press 6', 'press 6 12'
down                 take your bets down; or 'down 6', 'down field'
move 6 to 8          move a bet
off, on, normal      call bets off, on, or back to the house rule; or 'off 6'
again                put back the bets that last came down
bets, rules, show    the bets of this table; its house rules; the layout
help place 6         a bet's chance, pay and house edge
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
  local context, when = seat.context, WHENS[seat.menu.layout[name].when]
  local edge = craps.edge(
    name,
    { variant = context.variant, rules = context.rules, weights = context.weights }
  )
  console.say(
    ("%s wins %s of the time, and pays %s%s. House edge %s.%s"):format(
      seat:title(name),
      format.chance(edge.win),
      pays_of(edge),
      seat.menu.layout[name].commission and " after commission" or "",
      format.edge(edge.edge),
      when and ("\n  It can be bet %s."):format(when) or ""
    )
  )
end

--- The commands; or, given a bet or a family, its figures.
---@param seat craps.cli.Seat
---@param list craps.cli.Word[]
function help.help(seat, list)
  local family = seat.menu:family(list)
  local names = seat.menu:spots(list) or family and seat.menu.families[family]
  if not names and (#list == 0 or #list == 1 and COMMANDS:find(list[1].text, 1, true)) then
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

--- The player's bets, and all that the table offers.
---@param seat craps.cli.Seat
function help.bets(seat)
  local menu, width, mine, offered = seat.menu, seat.context.width or 80, {}, {}
  for i, name in ipairs(seat:bets()) do
    local off = seat:is_off(name) and " (off)" or ""
    mine[i] = ("%s %s%s"):format(menu:label(name), format.money(seat.t:amount(name)), off)
  end
  for _, family in ipairs(check.keys(menu.families)) do
    local first, numbers = menu.families[family][1], menu:numbers(family)
    if menu.layout[first].declared then
      table.move(menu.families[family], 1, #menu.families[family], #offered + 1, offered)
    elseif not menu.layout[first].flat then
      local choice = family == "hop" and "X Y" or table.concat(numbers, "/")
      offered[#offered + 1] = menu:label(family) .. (#numbers > 0 and " " .. choice or "")
    end
  end
  say_wrapped("Your bets:", #mine > 0 and mine or { "none" }, width)
  say_wrapped("This table takes:", offered, width)
  console.say "Type 'help' and a bet for its chance, its pay and its house edge."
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

--- The house rules that matter to this variant's bets.
---@param seat craps.cli.Seat
function help.rules(seat)
  local rules, families, items = seat.t.rules, seat.menu.families, {}
  local function add(applies, text, ...)
    items[#items + 1] = applies and text:format(...) or nil
  end
  add(true, "bets from %s to %s", format.money(rules.min), format.money(rules.max))
  add(true, "chips of %s", format.money(rules.chip))
  add(families.pass_odds, "odds %s", odds_rule(seat))
  add(families.field, "the field pays %s on 2 and %s on 12", rules.field[2], rules.field[12])
  add(families.dont_pass, "the don't bars %d", rules.bar)
  add(families.buy, "commission %s", rules.commission == "bet" and "up front" or "on wins")
  say_wrapped("House rules:", items, seat.context.width or 80)
end

return help
