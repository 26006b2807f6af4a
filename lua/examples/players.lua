-- A game for three players at one table, which is saved half way and then played on.
--
--   lua5.4 lua/examples/players.lua
local craps = require "craps"

--- What each player wants up. A real game would ask them.
local WANTED = {
  Ann = { "pass", 10 },
  Bob = { "dont_pass", 10 },
  Cy = { "inside", 44 },
}

local function play_roll(t)
  for _, seat in ipairs(t.seats) do
    local bet, amount = table.unpack(WANTED[seat.name])
    if seat:can_bet(bet) then -- what a button would ask, to be greyed out or not
      seat:ensure(bet, amount)
    end
  end
  local roll = t:roll() -- settles every seat
  print(("%d + %d = %d, point %s"):format(roll.a, roll.b, roll.sum, t.point or "off"))
  for _, seat in ipairs(t.seats) do
    for bet, verdict, profit in seat:settled() do
      print(("  %s: %s, %s %+g"):format(seat.name, bet, verdict, profit))
    end
  end
end

local ann = craps.table { name = "Ann", rules = { min = 10 }, dice = craps.dice { seed = 7 } }
ann:join { name = "Bob", bankroll = 200 }
for _ = 1, 4 do
  play_roll(ann)
end

local text = ann:save() -- write it to a file, and read it back another day
ann = craps.restore(text)

ann:join { name = "Cy", bankroll = 300 } -- in mid-hand, so Cy sees the point that is on
repeat
  play_roll(ann)
until ann.new_shooter
for _, seat in ipairs(ann.seats) do
  print(("%s has $%g"):format(seat.name, seat.worth))
end
