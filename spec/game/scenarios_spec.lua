-- Plays the scenario files. A line is a move (with "! CODE" if it is refused), a roll (with the
-- worth afterwards), or something that must hold. The worths in settlement.txt are those that
-- crapssim 0.4.1 (MIT licence) gives under the same house rules.
local craps = require "craps"
local expect = require "spec.support.expect"

local BOOLEANS = { ["true"] = true, ["false"] = false }

local function parse(word)
  if BOOLEANS[word] ~= nil then
    return BOOLEANS[word]
  end
  return tonumber(word) or word
end

local function settings(text)
  local found = {}
  for key, word in text:gmatch "(%S+)=(%S+)" do
    found[key] = parse(word)
  end
  return found
end

local function new_table(text)
  local rules = settings(text)
  local options = { variant = rules.variant, bankroll = rules.bankroll, rules = rules }
  rules.variant, rules.bankroll = nil, nil
  return craps.table(options)
end

--- Returns what the line found, and what it wants.
local function perform(t, verb, text)
  local words = {}
  for word in text:gsub("!.*", ""):gmatch "%S+" do
    words[#words + 1] = parse(word)
  end
  if verb == "roll" then
    t:roll(words[1], words[2])
    return words[3] and t.worth, words[3]
  elseif verb == "layout" then
    return expect.layout(t), settings(text)
  elseif type(t[verb]) == "function" then
    local ok, _, code = t[verb](t, table.unpack(words))
    return ok or code, text:match "! (%a+)" or true
  end
  return t[verb] or "off", words[1]
end

local function read_scenarios(path)
  local scenarios, number = {}, 0
  for line in io.lines(path) do
    number = number + 1
    local verb, text = line:match "^([%w_]+) *(.*)"
    if verb == "scenario" then
      scenarios[#scenarios + 1] = { name = text }
    elseif verb and verb ~= "end" then
      table.insert(scenarios[#scenarios], { verb = verb, text = text, line = number })
    end
  end
  return scenarios
end

for _, file in ipairs { "rules.txt", "settlement.txt" } do
  describe(file, function()
    for _, scenario in ipairs(read_scenarios("spec/fixtures/cases/" .. file)) do
      it(scenario.name, function()
        local t = new_table(scenario[1].text)
        for i = 2, #scenario do
          local found, wanted = perform(t, scenario[i].verb, scenario[i].text)
          if found ~= wanted then
            assert.same(wanted, found, ("%s:%d"):format(file, scenario[i].line))
          end
        end
      end)
    end
  end)
end
