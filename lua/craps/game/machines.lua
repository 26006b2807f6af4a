-- Each spot's machine: its rules as the C core plays them. It is tabulated with named outcomes, and
-- then priced under the house rules.
local check = require "craps.base.check"
local core = require "craps.core"
local data = require "craps.base.data"
local pays = require "craps.game.pays"

local machines = {}

---@param name string
---@param spot craps.Spot
---@param line craps.Line
---@param terms? any
---@return userdata machine
---@return table<integer, string> given the pays that it gives, by the numbers of their outcomes
local function tabulate(name, spot, line, terms)
  local numbers = spot.pays and data.places(pays.names(spot))
  return check.call(core.tabulate, name, spot, line.core, numbers, not spot.declared, terms)
end

--- Gives a user's bet its machine. If it names no outcomes but has one pay, that is "win".
---@param name string
---@param spot craps.Spot
---@param line craps.Line
---@param is_new boolean or it is inherited, and this line may never lead to some outcome
function machines.declare(name, spot, line, is_new)
  local machine, given = tabulate(name, spot, line)
  for i, outcome in ipairs(is_new and spot.pays and pays.names(spot) or {}) do
    if not given[i] then
      check.fail("bet '%s': no roll leads to the outcome %s in its pays", name, check.show(outcome))
    end
  end
  spot.machine = machine
  spot.pays = spot.pays or given[1] and { win = given[1] }
end

--- A stock bet is tabulated on first use, and again only if its terms differ.
---@param name string
---@param definition craps.Definition
---@param in_force craps.Rules
---@return userdata
local function unpriced(name, definition, in_force)
  local spot, line = definition.layout[name], definition.line
  if spot.machine then
    return spot.machine
  end
  local terms = spot.terms and spot.terms(in_force, pays.in_force(name, spot, in_force))
  local kept = line.machines[name]
  local key = data.canonical(terms)
  if not kept or kept.terms ~= key then
    local machine = spot.checklist and check.call(core.checklist, spot.checklist(terms), line.core)
      or tabulate(name, spot, line, terms)
    kept = { terms = key, machine = machine }
    line.machines[name] = kept
  end
  return kept.machine
end

--- The machine that plays a spot under these rules.
---@param name string
---@param definition craps.Definition
---@param in_force craps.Rules
---@return userdata
function machines.find(name, definition, in_force)
  local spot = definition.layout[name]
  local machine = unpriced(name, definition, in_force)
  local by_name = pays.in_force(name, spot, in_force)
  if not by_name then
    return machine
  end
  local list = {}
  for i, outcome in ipairs(pays.names(spot)) do
    list[i] = by_name[outcome]
  end
  return (check.call(core.price, machine, list))
end

--- Stored results know the `pass` of simplified by the hash that it has with unnamed outcomes.
local STORED_HASHES = { ["55ea18ab8046d5e7"] = "6ea63b966dcd27d4" }

--- What tells a user's bet from one that plays differently.
---@param spot craps.Spot
---@return string
function machines.hash(spot)
  local named = {}
  for outcome, pay in pairs(spot.declared.pays or {}) do
    named[outcome] = { core.ratio(pay) }
  end
  local bytes = core.machine_bytes(spot.machine)
  local hash = core.hash(bytes .. (next(named) and data.canonical(named) or ""))
  return STORED_HASHES[hash] or hash
end

--- A state as a saved table has it: its value, or the names of the ticked boxes, as in "4,9".
---@param house craps.House
---@param name string
---@param number integer
---@return integer|string
function machines.state_word(house, name, number)
  local values, boxes = core.machine_states(unpriced(name, house.variant, house.in_force))
  if not boxes then
    return values[number]
  end
  local ticked = {}
  for i, box in ipairs(boxes) do
    if values[number] & 1 << i - 1 ~= 0 then
      ticked[#ticked + 1] = box
    end
  end
  return table.concat(ticked, ",")
end

--- The set of boxes with these names, which are in the order of the boxes.
---@param word integer|string
---@param boxes (integer|string)[]
---@return integer?
local function ticked_by(word, boxes)
  local ticked, rest = 0, word .. ","
  for i, box in ipairs(boxes) do
    local name = box .. ","
    if rest:sub(1, #name) == name then
      ticked = ticked | 1 << i - 1
      rest = rest:sub(#name + 1)
    end
  end
  return rest == "" and ticked or nil
end

--- The number of the state that is saved as this word, if there is one. Where two share a word, the
--- same pay is due in both.
---@param house craps.House
---@param name string
---@param word integer|string
---@return integer?
function machines.state_number(house, name, word)
  local values, boxes = core.machine_states(unpriced(name, house.variant, house.in_force))
  local value = not boxes and word or boxes and ticked_by(word, boxes)
  for number = 0, #values do
    if value and values[number] == value then
      return number
    end
  end
  return nil
end

return machines
