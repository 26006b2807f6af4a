-- A strategy file: pass with odds, and the 6 and 8 placed until they have paid a few times.
--
--   craps sim lua/examples/bot.lua --set unit=25 --set hits=3
local params = ... or {}
local unit = params.unit or 5 -- the pass bet
local odds = params.odds or 2 -- the multiple behind it
local hits = params.hits or 2 -- place wins to collect from each shooter

local place = 6 * math.ceil(unit / 6) -- the 6 and 8 pay 7:6, so bet them in sixes

-- This runs before every roll. What it must remember goes in `memory`, which starts each session
-- empty. It changes nothing else, so it runs on the compiled engine.
return function(t, memory)
  if t.new_shooter then
    memory.hits = 0
  elseif t:won("place6") or t:won("place8") then
    memory.hits = memory.hits + 1
  end

  if not t.point then
    t:bet("pass", unit)
    return
  end
  t:odds("pass", odds)
  for _, number in ipairs { 6, 8 } do
    local wanted = number ~= t.point and memory.hits < hits
    t:bet("place" .. number, wanted and place or 0)
  end
end
