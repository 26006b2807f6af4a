-- Assertions, and small fixtures, that many specs share.
local assert = require "luassert"
local craps = require "craps"

local expect = {}

--- Calling `f` must raise an error that contains `text`, or each of a list of texts.
--- Returns the whole message.
function expect.error(text, f, ...)
  local ok, message = pcall(f, ...)
  assert.is_false(ok, "no error was raised")
  for _, part in ipairs(type(text) == "table" and text or { text }) do
    assert.matches(part, tostring(message), 1, true)
  end
  return message
end

--- The three results of a move must be a refusal with this code. Returns its message.
function expect.refused(code, ok, message, given)
  assert.is_nil(ok)
  assert.equal(code, given)
  assert.is_string(message)
  return message
end

--- Rolls faces written as "34 22", and returns the table.
function expect.rolled(t, faces)
  for a, b in faces:gmatch "(%d)(%d)" do
    t:roll(tonumber(a), tonumber(b))
  end
  return t
end

--- The amount on each spot that holds a bet.
function expect.layout(t)
  local amounts = {}
  for name, amount in t:bets() do
    amounts[name] = amount
  end
  return amounts
end

--- What a bet, placed after the faces `before`, makes of the faces `after`.
function expect.profit(options, before, name, amount, after)
  local t = expect.rolled(craps.table(options), before)
  local worth = t.worth
  assert.is_true(t:bet(name, amount))
  return expect.rolled(t, after).worth - worth
end

--- Weights for dice, from a function of the faces.
function expect.weights(weigh)
  local rows = {}
  for a = 1, 6 do
    rows[a] = {}
    for b = 1, 6 do
      rows[a][b] = weigh(a, b)
    end
  end
  return rows
end

--- Runs `f`, raising as Ctrl-C does when the C core next polls: it calls a C function from C.
function expect.interrupted(f, ...)
  debug.sethook(function()
    local callee, caller = debug.getinfo(2, "Su"), debug.getinfo(3, "Su")
    if callee.what == "C" and callee.nups == 0 and caller.what == "C" and caller.nups > 0 then
      debug.sethook()
      error "interrupted!"
    end
  end, "c")
  local ok, message = pcall(f, ...)
  debug.sethook()
  assert.is_false(ok)
  assert.matches("interrupted!", message, 1, true)
end

return expect
