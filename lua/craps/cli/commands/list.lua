-- craps list
local Source = require "craps.cli.source"
local bets = require "craps.game.bets"
local catalogue = require "craps.bots.catalogue"
local check = require "craps.base.check"
local data = require "craps.base.data"
local errors = require "craps.cli.errors"
local glossary = require "craps.cli.glossary"
local options = require "craps.cli.options"
local rules = require "craps.game.rules"
local variant = require "craps.game.variant"

local TOPICS = { "strategies", "progressions", "variants", "bets", "rules" }

---@param names string[]
---@param summaries table<string, string>
---@return table[]
local function items_of(names, summaries)
  local items = {}
  for i, name in ipairs(names) do
    items[i] = { name = name, summary = summaries[name] }
  end
  return items
end

--- A family's spots in the order of their numbers.
---@param layout craps.Layout
---@return table<string, string[]>
local function families_of(layout)
  local names, families = check.keys(layout), {}
  table.sort(names, function(a, b)
    return #a < #b or #a == #b and a < b
  end)
  for _, name in ipairs(names) do
    local family = layout[name].declared and name or bets.family(name)
    families[family] = data.concat(families[family] or {}, { name })
  end
  return families
end

---@param layout craps.Layout
---@return table[]
local function bet_items(layout)
  local families, items = families_of(layout), {}
  for i, family in ipairs(check.keys(families)) do
    local spots = families[family]
    local summary = layout[spots[1]].declared and "the variant's own bet" or glossary.bets[family]
    items[i] = #spots == 1 and { name = spots[1], summary = summary }
      or { name = family, summary = ("%s (%s)"):format(summary, table.concat(spots, ", ")) }
  end
  return items
end

---@param item table of the catalogue
---@return table
local function parameter_section(item)
  local items = {}
  for i, parameter in ipairs(item.parameters) do
    local default = parameter.default ~= nil and (" (default: %s)"):format(parameter.default)
    items[i] = { name = parameter.name, summary = parameter.summary .. (default or "") }
  end
  return { title = ("Parameters of %s, for --set"):format(item.name), items = items }
end

---@param args table
---@return table[]
local function sections_for(args)
  local definition = variant.find(options.variant(args.variant), "--variant")
  local sections = {
    { title = "Strategies", items = catalogue.strategies },
    { title = "Progressions", items = catalogue.progressions },
    { title = "Variants", items = items_of(variant.STOCK, glossary.variants) },
    { title = "Bets", items = bet_items(definition.layout) },
    { title = "House rules", items = items_of(rules.NAMES, glossary.rules) },
  }
  for i, topic in ipairs(TOPICS) do
    if args.topic == topic then
      return { sections[i] }
    end
  end
  if not args.topic then
    return sections
  end
  local item, names = Source.find_stock(args.topic)
  if item then
    return { { title = "Strategy", items = { item } }, parameter_section(item) }
  end
  return errors.unknown("topic", args.topic, data.concat(TOPICS, names), "craps list --help")
end

return function(args)
  local sections = sections_for(args)
  return function()
    return { kind = "list", sections = sections }
  end
end
