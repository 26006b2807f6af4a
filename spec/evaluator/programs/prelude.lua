-- The text that every generated program starts with: its constants, and an object with every
-- metamethod. A program shows what it has worked out by folding it into a hash, which it bets.
return [[
local LIST, HOLES = { 3, 1, 4, 1, 5, 9 }, { 1, nil, 3, nil, nil, 6 }
local NAMES = { field = 5, place6 = 6, [4] = 1.5, [10] = "ten", [2.5] = true, [true] = 0 }
local scratch, unit, calls = { 0 }, 5, 0
LIMIT = 30

local function fold(h, v)
  local kind = math.type(v) or type(v)
  if kind == "float" then
    v = v ~= v and 7 or string.unpack("i8", string.pack("d", v)) ~ 1
  elseif kind == "string" then
    for _, byte in ipairs { v:byte(1, 40) } do h = h * 33 + byte end
    v = #v
  elseif kind == "table" then
    return fold(h + 3, rawget(v, "v"))
  elseif kind ~= "integer" then
    v = v and #kind or -#kind
  end
  return (h ~ h >> 29) * 1000003 + v
end

local Box = { __name = "Box" }
local function box(v) return setmetatable({ v = v }, Box) end
for n, event in ipairs { "add", "sub", "mul", "div", "mod", "pow", "idiv", "band", "bor", "bxor",
  "shl", "shr", "concat", "unm", "bnot" } do
  Box["__" .. event] = function(a, b) return box(fold(fold(n, a), b) % 1000), "ignored" end
end
function Box.__len(a) return fold(1, a) % 4 end
function Box.__eq(a, b) return fold(fold(1, a), b) % 3 == 0 and 0 or nil end
function Box.__lt(a, b) return fold(0, a) < fold(0, b) end
function Box.__le(a, b) return fold(fold(2, a), b) % 2 == 0 and "yes" end
function Box.__call(a, ...) return a.v, select("#", ...), ... end
function Box.__tostring(a) return "box" .. fold(0, a) % 100 end
function Box.__pairs(a) return ipairs { fold(0, a), 2 } end
function Box.__newindex(a, key, v) rawset(a, "v", fold(fold(0, key), v)) end
function Box.__index(a, key) return math.type(key) and key < 4 and key > 0 and key * 2 or nil end

local Base = { kind = "base" }
Base.__index = Base
function Base:get(extra) return self.n + (extra or 0) end
function Base:a_method_whose_name_is_too_long_for_a_short_string() return self.kind end
local Counter = setmetatable({ __metatable = "locked" }, Base)
Counter.__index = Counter
function Counter:step() self.n = (self.n + 1) % 3 return self end

local function count_down(n, ...) if n == 0 then return ... end return count_down(n - 1, n, ...) end
local function depth(n) return n == 0 and 0 or 1 + depth(n - 1) end
local function twice(v, n) if n < 2 then return n + 1, v end end
local function nothing() end
local function same(v) return v end
local function small(n) return n % 7 - 2 end
]]
