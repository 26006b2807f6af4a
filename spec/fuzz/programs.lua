-- Usage: programs.lua FIRST COUNT
-- Plays generated programs on both engines, and stops at the first on which they differ.
local programs = require "spec.evaluator.programs"

-- These would take most of the time, and have no part in what is compared.
require("craps.experiments.machinery.fingerprint").of = function()
  return "", ""
end
require("craps.experiments.machinery.result").with_notes = function(result)
  return result
end

local first, count = math.tointeger(arg[1]), math.tointeger(arg[2])
local seen, kinds = {}, {}
for seed = first, first + count - 1 do
  local kind = programs.check(seed):gsub("^program.lua:%d+: ", ""):match "^[^;,]*"
  kinds[#kinds + 1] = not seen[kind] and kind or nil
  seen[kind] = (seen[kind] or 0) + 1
end
table.sort(kinds)
for _, kind in ipairs(kinds) do
  print(("%7d %s"):format(seen[kind], kind))
end
print(("programs %d to %d: both engines agree"):format(first, first + count - 1))
