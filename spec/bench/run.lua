-- The benchmark. Every figure is a ratio of two things measured in this run, and every time
-- includes compiling the strategy and working out the whole result.
--
--   lua5.4 spec/bench/run.lua BASELINE [SECTION...]
--
-- Each file in sections/ returns its sections, as functions by name.
local check = require "craps.base.check"

local sections = {}
for file in assert(io.popen "ls spec/bench/sections"):lines() do
  for name, section in pairs(dofile("spec/bench/sections/" .. file)) do
    sections[name] = section
  end
end
local ALL = check.keys(sections)

io.stdout:setvbuf "line"
for _, name in ipairs(arg[2] and { table.unpack(arg, 2) } or ALL) do
  assert(sections[name], "the sections are: " .. table.concat(ALL, ", "))()
end
