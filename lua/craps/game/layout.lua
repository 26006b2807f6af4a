-- Works out a variant's spots: the stock bets of its line, changed by each declaration in turn.
local bets = require "craps.game.bets"
local check = require "craps.base.check"
local core = require "craps.core"

local layouts = {}

--- Every stock bet that makes sense with this line.
---@param line craps.Line
---@return craps.Layout
local function stock_layout(line)
  local layout = {}
  for _, part in ipairs { "line_bets", "number_bets", "one_roll_bets", "side_bets" } do
    require("craps.game.bets." .. part)(layout, line)
  end
  return layout
end

---@param spots table<string, any> those that are false do not count
function layouts.check_size(spots)
  local count = 0
  for _, spot in pairs(spots) do
    count = count + (spot and 1 or 0)
  end
  if count > core.limits.spots then
    check.fail("the variant has %d spots, which is over the limit of %d", count, core.limits.spots)
  end
end

--- The spots, sorted, that each name and each family stands for.
---@param layout craps.Layout
---@return table<string, string[]>
function layouts.groups(layout)
  local groups = {}
  for _, name in ipairs(check.keys(layout)) do
    for key in pairs { [name] = true, [bets.family(name)] = true } do
      groups[key] = groups[key] or {}
      table.insert(groups[key], name)
    end
  end
  return groups
end

--- An ancestor may remove a bet that this line never had; the variant itself may not.
---@param layout craps.Layout
---@param change table<string, table|false>
---@param is_own boolean
local function remove_bets(layout, change, is_own)
  local groups
  for _, key in ipairs(check.keys(change)) do
    if change[key] == false then
      groups = groups or layouts.groups(layout)
      if is_own and not groups[key] then
        check.fail("cannot remove the %s", check.unknown_key_message("bet", key, groups))
      end
      for _, name in ipairs(groups[key] or {}) do
        layout[name] = nil
      end
    end
  end
end

---@param layout craps.Layout
---@param change table<string, table|false>
local function add_bets(layout, change)
  for name, bet in pairs(change) do
    if bet then
      layout[name] = {
        declared = bet,
        on_roll = bet.on_roll,
        pays = bet.pays,
        about = bet.about,
        when = bet.when,
        start = bet.start,
        stays_up = bet.stays_up,
        lock = bet.locked and "once_seen" or nil,
        has_minimum = layout[name] and layout[name].has_minimum,
      }
    end
  end
end

--- Leaves out what only a removed or replaced bet led to: its numbers, and its odds.
---@param layout craps.Layout
---@return craps.Layout
local function without_orphans(layout)
  local kept, names = {}, check.keys(layout)
  local function keep(name)
    kept[name] = layout[name]
    local travels = layout[name].travels or {}
    for _, number in ipairs(check.keys(travels)) do
      local to = travels[number]
      if not layout[to] or layout[to].declared then
        check.fail("bet '%s' cannot be removed or replaced while '%s' travels there", to, name)
      elseif not kept[to] then
        keep(to)
      end
    end
  end
  for _, name in ipairs(names) do
    if layout[name].when ~= "never" and not layout[name].flat then
      keep(name)
    end
  end
  for _, name in ipairs(names) do
    local flat = kept[layout[name].flat]
    if flat and not flat.declared then
      keep(name)
    end
  end
  return kept
end

---@param definition craps.Definition
---@return craps.Layout
function layouts.new(definition)
  local layout = stock_layout(definition.line)
  if not definition.has_stock_bets then
    layout = { pass = layout.pass }
  end
  for i, change in ipairs(definition.changes) do
    remove_bets(layout, change, i == #definition.changes)
    add_bets(layout, change)
  end
  layout = without_orphans(layout)
  layouts.check_size(layout)
  return layout
end

return layouts
