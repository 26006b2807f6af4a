-- The names that a table's methods take: spots, their families, and the groups of players' talk.
local bets = require "craps.game.bets"
local data = require "craps.base.data"

--- The numbers of a name's spots, ascending.
---@class craps.Name
---@field name string
---@field takes_total? boolean one amount can be spread over them
---@field travels? boolean they are come or don't come bets
---@field against? boolean and then the second of those
---@field [integer] integer

local PLACE_GROUPS = {
  { name = "inside", 5, 6, 8, 9 },
  { name = "outside", 4, 5, 9, 10 },
  { name = "across", 4, 5, 6, 8, 9, 10 },
}

--- Every name, with the spots first. A group gives way to a spot or a family of the same name, and
--- is left out where the variant lacks one of its bets.
---@param spots string[] sorted
---@return craps.Name[]
return function(spots)
  local numbers = data.places(spots)
  local names, families = {}, {}
  for i, spot in ipairs(spots) do
    names[i] = { name = spot, i }
  end
  for i, spot in ipairs(spots) do
    local family = bets.family(spot)
    if not families[family] then
      families[family] = { name = family }
      names[numbers[family] or #names + 1] = families[family]
    end
    table.insert(families[family], i)
  end

  local function add(name, members, takes_total)
    if members and not families[name] then
      names[#names + 1] = { name = name, takes_total = takes_total, table.unpack(members) }
    end
  end
  add("come_bets", families.come)
  add("dont_come_bets", families.dont_come)
  for _, group in ipairs(PLACE_GROUPS) do
    local members = {}
    for _, number in ipairs(group) do
      members[#members + 1] = numbers["place" .. number]
    end
    table.sort(members)
    add(group.name, #members == #group and members, true)
  end

  for _, name in ipairs(names) do
    local family = bets.family(spots[name[1]])
    name.against = family == "dont_come"
    name.travels = name.against or family == "come"
  end
  return names
end
