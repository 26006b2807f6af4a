-- Users' own strategy files, with their modules and parameters.
local command = require "spec.support.command"

local made = {}

local function folder_with(texts)
  local folder = command.folder()
  made[#made + 1] = folder
  for name, text in pairs(texts) do
    folder:shell("mkdir -p " .. command.quote(name:match "^(.*)/" or "."))
    folder:write(name, text)
  end
  return folder
end

teardown(function()
  for _, folder in ipairs(made) do
    folder:remove()
  end
end)

local function run(folder, line)
  local result, ran = folder:json(line .. " --sessions 40")
  return result, ran.err
end

local function wagered(folder, line)
  return run(folder, line .. " --rolls 1").totals.wagered / 40
end

local function each_wagered(results)
  local amounts = {}
  for i, result in ipairs(results) do
    amounts[i] = (result.result or result).totals.wagered / 40
  end
  return amounts
end

describe("a strategy file", function()
  it("has its own string library, whose additions are also methods", function()
    local folder = folder_with {
      ["main.lua"] = [[local unit = (...).unit
        function string.stake() return unit end
        function string.twice(text) return text .. text end
        return function(t) t:bet("field", string.stake() * #("x"):twice()) end]],
    }
    assert.same(
      { 10, 50 },
      each_wagered(run(folder, "sweep main.lua --vary unit=5,25 --rolls 1").rows)
    )
  end)

  it("shares its globals with its modules, and with no other row of a sweep", function()
    local folder = folder_with {
      ["main.lua"] = 'UNIT = (...).unit; require "library"; math.unit = UNIT; return play',
      ["library.lua"] = [[local unit = UNIT
        function play(t)
          t:bet("field", (unit + UNIT + math.unit + load "return UNIT"()) // 4)
        end]],
    }
    local swept = run(folder, "sweep main.lua --vary unit=5,10,25 --rolls 1")
    assert.same({ 5, 10, 25 }, each_wagered(swept.rows))
  end)

  it("finds the module beside itself in play, whatever its folder is called", function()
    local main = 'return function(t) t:bet("field", (require "unit")) end'
    local folder = folder_with {
      ["what?/a.lua"] = main,
      ["what?/unit.lua"] = "return 10",
      ["50%;off/b.lua"] = main,
      ["50%;off/unit/init.lua"] = "\u{FEFF}return 20",
    }
    local result = run(folder, "sim 'what?/a.lua' --rolls 1")
    assert.equal(400, result.totals.wagered)
    assert.matches("a.lua:1", result.why, 1, true)
    local results = run(folder, "compare 'what?/a.lua' '50%;off/b.lua' --rolls 1").results
    assert.same({ 10, 20 }, each_wagered { results["a.lua"], results["b.lua"] })
  end)

  it("may extend package.path, and then its hash covers those modules", function()
    local folder = folder_with {
      ["main.lua"] = [[package.path = "lib/?.lua;" .. package.path
        local unit = require "unit"
        return function(t) t:bet("field", unit) end]],
      ["lib/unit.lua"] = "return 10",
    }
    local before = run(folder, "sim main.lua").settings.strategy
    folder:write("lib/unit.lua", "return 20")
    local after = run(folder, "sim main.lua").settings.strategy
    assert.are_not.equal(before.hash, after.hash)
    assert.equal(before.old_hash, after.old_hash)
  end)

  it("has random numbers of its own", function()
    local folder =
      folder_with { ["a.lua"] = 'return function(t) t:bet("field", math.random(5, 99)) end' }
    local alone = wagered(folder, "sim a.lua")
    local results = run(folder, "compare a.lua ./a.lua --rolls 1").results
    assert.same({ alone, alone }, each_wagered { results["a.lua"], results["./a.lua"] })
  end)

  it("gets string keys in sorted order", function()
    local folder = folder_with {
      ["a.lua"] = [[local stakes = { q = 9, b = 6, a = 5, z = 8, m = 7 }
        return function(t)
          local text = ""
          for key in pairs(stakes) do text = text .. key end
          t:bet("field", text == "abmqz" and select(2, next(stakes)) or 50)
        end]],
    }
    assert.equal(5, wagered(folder, "sim a.lua"))
  end)

  it("is told of a missing module on its own line", function()
    local folder = folder_with { ["a.lua"] = '\nrequire "nowhere"' }
    local ran = folder:run "sim a.lua"
    assert.matches("^craps: a.lua:2: module 'nowhere' not found", ran.err)
  end)
end)

describe("a parameter", function()
  local PLAY = 't:bet("pass", 10); t:odds "pass"'

  local function warnings_of(text, line)
    return select(2, run(folder_with { ["a.lua"] = text }, line))
  end

  it("that is not read gets a warning, even if its name is in the file", function()
    local text = "return function(t) if t.bankroll > 0 then " .. PLAY .. " end end"
    assert.matches("'pass': is it misspelt", warnings_of(text, "sim a.lua --set pass=1"))
    assert.matches("the flag %-%-bankroll", warnings_of(text, "sim a.lua --set bankroll=100"))
    assert.matches("%-%-vary%-rule odds=", warnings_of(text, "sweep a.lua --vary odds=1,2"))
  end)

  it("gets none, however and whenever it is read", function()
    for _, reading in ipairs {
      "local _ = p.unit; return function() end",
      'local _ = rawget(p, "unit"); return function() end',
      "for _ in pairs(p) do end; return function() end",
      "next(p); return function() end",
      "setmetatable(p, { __index = { other = 1 } }); return function() return p.unit + p.other end",
      'return function(t) if t.shooter_rolls > 15 then return p["un" .. "it"] end end',
    } do
      assert.equal("", warnings_of("local p = ...; " .. reading, "sim a.lua --set unit=5"), reading)
    end
  end)

  it("that only some rows of a sweep read gets none", function()
    local text = "local p = ...; local _ = p.mode == 2 and p.unit; return function() end"
    assert.equal("", warnings_of(text, "sweep a.lua --vary mode=1,2 --set unit=5"))
  end)

  it("called hours or visits is the file's if it reads one, and else the session's", function()
    local folder = folder_with {
      ["own.lua"] = 'local p = ...; return function(t) t:bet("field", p.hours + p.visits) end',
      ["other.lua"] = 'for _ in pairs(...) do end; return function(t) t:bet("field", 1) end',
    }
    local varied = " --vary hours=2,4 --vary visits=3"
    assert.same({ 5, 7 }, each_wagered(run(folder, "sweep own.lua --rolls 1" .. varied).rows))
    assert.same({ 600, 1200 }, each_wagered(run(folder, "sweep other.lua" .. varied).rows))
  end)

  it("is looked for with no second side effect", function()
    local folder = folder_with {
      ["a.lua"] = [[print "loaded"; io.open("log", "a"):write("x"):close(); return function() end]],
    }
    local _, err = run(folder, "sim a.lua --set unit=5")
    assert.matches("^loaded\ncraps: warning: a.lua does not read", err)
    assert.equal("x", folder:read "log")
  end)

  it("with a comma for thousands is never run as two values in silence", function()
    local ran = command.shell "craps sweep pass --vary 'bankroll=$1,500'"
    assert.equal(2, ran.status)
    assert.matches("write $1500 and not $1,500", ran.err, 1, true)
    local _, err = run(folder_with {}, "sweep pass --vary bankroll=1,500")
    assert.matches("reads 1,500 as 2 values", err)
  end)
end)
