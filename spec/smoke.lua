-- Usage: smoke.lua [LUA_FILE...]
-- A pass over the whole module that needs nothing but Lua, for builds that busted does not test:
-- another compiler, another Lua, an installed rock. The files named must compile.
local craps = require "craps"

for _, path in ipairs(arg) do
  assert(loadfile(path))
end

local function expect(what, got, wanted, tolerance)
  if got ~= wanted and not (tolerance and math.abs(got - wanted) < tolerance) then
    error(("%s is %s, not %s"):format(what, got, wanted), 2)
  end
end

craps.seed(23, "msvc")
expect("the classic game", craps.game():play(), "win")

local seat = craps.table { bankroll = 100 }
seat:bet("field", 10)
seat:roll(1, 1)
expect("the worth after a 2 in the field", seat.worth, 120)

local function flat_pass(t)
  if not t.point then
    t:bet("pass", 10)
  end
end

local function options(more)
  more.strategy, more.bankroll, more.rolls, more.runout = flat_pass, 500, 200, false
  return more
end

for _, engine in ipairs { "direct", "compiled" } do
  for workers = 1, 2 do
    local result = craps.simulate(options { sessions = 2000, engine = engine, workers = workers })
    expect(engine .. " net", result.totals.net, -16200)
    expect(engine .. " net after merging", craps.merge({ result }).totals.net, -16200)
  end
end

expect("the exact mean", craps.exact(options {}).net.mean, -7.106894, 1e-6)
expect("the edge of pass", craps.edge("pass").fraction, "7/495")

local stock = craps.simulate { strategy = craps.strategies.iron_cross {}, rolls = 50 }
expect("a stock strategy's engine", stock.engine, "compiled")

local throws = assert(craps.parse_rolls "3-4 2-2 1-3")
expect("the replayed net", craps.replay({ strategy = flat_pass, throws = throws }).net, 20)

print(("smoke test passed: craps %s on %s"):format(craps.version, _VERSION))
