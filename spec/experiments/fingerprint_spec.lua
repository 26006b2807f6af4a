local craps = require "craps"

local function merges(first, second)
  local a = craps.simulate { strategy = first, rolls = 1, sessions = 1 }
  local b = craps.simulate { strategy = second, rolls = 1, sessions = 1, first = 2 }
  local ok, message = pcall(craps.merge, { a, b })
  assert(ok or message:find "another strategy", message)
  return ok
end

--- Each makes a strategy that depends on `n` in a place where a hash might not look.
local MAKERS = {
  ["a metatable's method"] = function(n)
    local object = setmetatable({}, { __index = { stake = load("return " .. n) } })
    return function(t)
      t:bet("pass", object:stake())
    end
  end,
  ["a field of a weak table"] = function(n)
    local object = setmetatable({ unit = n }, { __mode = "k" })
    return function(t)
      t:bet("pass", object.unit)
    end
  end,
  ["the last of many constants"] = function(n)
    local stakes = {}
    for i = 1, 5000 do
      stakes[i] = { i < 5000 and 5 or n }
    end
    return function(t)
      t:bet("pass", stakes[5000][1])
    end
  end,
  ["a global with a short name"] = function(n)
    return load("return function(t) t:bet('pass', bet) end", "=", "t", { bet = n })()
  end,
  ["a global that is inherited"] = function(n)
    local globals = setmetatable({}, {
      __index = function(_, name)
        return name == "unit" and n or error "no such global"
      end,
    })
    return load("return function(t) t:bet('pass', unit) end", "=", "t", globals)()
  end,
  ["keys that are booleans or tables"] = function(n)
    local stakes = { [true] = { [{ 1 }] = n, [{ 2 }] = 5, [{ 3 }] = {} } }
    return function()
      return stakes
    end
  end,
  ["a module"] = function(n)
    local module = { unit = n }
    package.loaded["spec.unit"] = module
    return function(t)
      t:bet("pass", module.unit)
    end
  end,
  ["the choice of a C function"] = function(n)
    local choose = n == 10 and math.min or math.max
    return function(t)
      t:bet("pass", choose(10, 20))
    end
  end,
  ["a stock bot's parameter"] = function(n)
    return craps.combine(craps.strategies.pass { unit = n }, craps.strategies.inside {})
  end,
}

describe("craps.merge knows a strategy by", function()
  after_each(function()
    package.loaded["spec.unit"] = nil
  end)

  for name, make in pairs(MAKERS) do
    it(name, function()
      assert.is_true(merges(make(10), make(10)))
      assert.is_false(merges(make(10), make(20)))
    end)
  end
end)
