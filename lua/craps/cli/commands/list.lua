-- craps list
local Source = require "craps.cli.source"
local errors = require "craps.cli.errors"
local glossary = require "craps.cli.glossary"
local internal = require "craps.internal"
local options = require "craps.cli.options"

local check, data, rules, variant = internal.check, internal.data, internal.rules, internal.variant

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
  local names = check.keys(layout)
  local families = {}
  table.sort(names, function(a, b)
    return #a < #b or #a == #b and a < b
  end)
  for _, name in ipairs(names) do
    local family = layout[name].declared and name or internal.family(name)
    families[family] = data.concat(families[family] or {}, { name })
  end
  return families
end

---@param layout craps.Layout
---@return table[]
local function bet_items(layout)
  local families = families_of(layout)
  local items = {}
  for i, family in ipairs(check.keys(families)) do
    local spots = families[family]
    local summary = glossary.about(spots[1], layout[spots[1]]) or "the variant's own bet"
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
  local catalogue = internal.catalogue()
  local sections = {
    { title = "Strategies", items = catalogue.strategies },
    { title = "Progressions", items = catalogue.progressions },
    { title = "Variants", items = items_of(variant.STOCK, glossary.variants) },
    { title = "Bets", items = bet_items(definition.layout) },
    { title = "House rules", items = items_of(rules.NAMES, glossary.rules) },
  }
  local place = data.places(TOPICS)[args.topic]
  if place then
    return { sections[place] }
  elseif not args.topic then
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
