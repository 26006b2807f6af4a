-- What the specs of the experiments share.
local assert = require "luassert"
local run_lua = require "spec.support.run_lua"

local lab = {}

lab.with = require("craps.base.data").with

function lab.close(expected, actual)
  assert.near(expected, actual, 1e-11 * math.max(1, math.abs(expected)))
end

--- The mean, the standard deviation and the half-width of the mean's 95% interval.
function lab.statistics(values)
  local sum, squares = 0, 0
  for _, value in ipairs(values) do
    sum = sum + value
  end
  for _, value in ipairs(values) do
    squares = squares + (value - sum / #values) ^ 2
  end
  local sd = math.sqrt(squares / (#values - 1))
  return sum / #values, sd, 1.96 * sd / math.sqrt(#values)
end

--- A strategy that keeps one bet up.
function lab.flat(bet, amount)
  return function(t)
    if t:amount(bet) == 0 then
      t:bet(bet, amount)
    end
  end
end

--- A strategy that has memory, meets refusals and may leave.
function lab.mixed(t, memory)
  if t:won "pass" then
    memory.wins = (memory.wins or 0) + 1
  end
  if memory.wins == 4 then
    t:leave()
  end
  t:bet("pass", t:lost "pass" and 20 or 10)
  t:odds("pass", 1)
  t:bet("place6", 12)
  t:bet("field", 5)
end

--- One field of every session, and its sum.
function lab.column(sessions, key)
  local values, sum = {}, 0
  for i, session in ipairs(sessions) do
    values[i], sum = session[key], sum + session[key]
  end
  return values, sum
end

--- Runs Lua code in an interpreter of its own, with `craps` and `field`, a strategy, in scope.
--- `before` is for the shell. Returns { status, out, err }.
function lab.script(code, before)
  local prelude = 'local craps = require "craps" local function field(t) t:bet("field", 5) end '
  return run_lua(prelude .. code, nil, before)
end

return lab
