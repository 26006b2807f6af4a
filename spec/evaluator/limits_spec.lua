-- Strategies that go too far: the evaluator must end as real Lua does.
local command = require "spec.support.command"
local craps = require "craps"

local function run(body, engine)
  local strategy = assert(load(("return function(t, m) %s end"):format(body), "@bot.lua"))()
  return pcall(craps.simulate, { strategy = strategy, sessions = 2, rolls = 2, engine = engine })
end

describe("recursion without end is Lua's own error:", function()
  for name, body in pairs {
    ["of a function"] = "local function f() return 1 + f() end f()",
    ["of a metamethod"] = "setmetatable(m, { __index = function(_, k) return m[k] + 1 end }) m.a()",
    ["through the string library"] = "local function f() ('a'):gsub('a', f) end f()",
    ["through a sort"] = "local function f() table.sort({ 1, 2 }, f) end f()",
    ["of __index tables"] = "m.__index = m setmetatable(m, m) m.a()",
    ["of results"] = "table.unpack(m, 1, 1e7)",
  } do
    it(name, function()
      local ok, message = run(body, "auto")
      assert.is_false(ok)
      assert.equal(select(2, run(body, "direct")), message)
    end)
  end
end)

describe("a strategy gives the direct engine's result", function()
  local DEEP = "local function f(n) return n == 0 and 1 or f(n - 1) + 0 end t:bet('field', f(%d))"
  for name, case in pairs {
    ["with deep recursion"] = { DEEP:format(20000), "compiled" },
    ["with deeper recursion"] = { DEEP:format(150000), "direct" },
    ["with an overflow that it catches"] = {
      "local n = 0 local function f() n = n + 1 pcall(f) end f() t:bet('field', n // 150)",
      "direct",
    },
    ["with a deep memory"] = { "for _ = 1, 500 do m.a = { m.a } end t:bet('field', 5)", "direct" },
    ["with much garbage"] = { "for _ = 1, 1e6 do m.a = {} end t:leave()", "direct" },
  } do
    it(name, function()
      local _, result = assert(run(case[1], "auto"))
      assert.equal(case[2], result.engine)
      assert.equal(select(2, run(case[1], "direct")).tally, result.tally)
    end)
  end
end)

describe("Ctrl-C stops a strategy that loops for ever", function()
  for name, body in pairs {
    ["by itself"] = "while true do end",
    ["in tail calls"] = "local function f() return f() end f()",
    ["and catches errors"] = "while true do pcall(function() while true do end end) end",
  } do
    it(name, function()
      local folder <close> = command.folder()
      local file = "io.open('begun', 'w'):close() return function() %s end"
      folder:write("bot.lua", file:format(body))
      local ran = folder:shell(
        ([[
        sh -c '(until test -e begun; do kill -0 $$ || exit; sleep 0.01; done
          sleep 0.05; kill -INT $$) &
          exec timeout -s KILL 20 "$@"' sh %s sim bot.lua --workers 1]]):format(
          command.CRAPS
        )
      )
      assert.equal(130, ran.status, ran.err)
    end)
  end
end)
