-- The pieces from which programs are made. In a piece, $name stands for one from that list, and
-- $name_ for one from its list of simple pieces. A line of a list is one piece; a list of words is
-- split at its spaces. Any piece may raise an error, but none may run for long.
--
-- Lua 5.4.4 compiles `1 | (x or 2)` into code that crashes it, so such operands go through `same`.
local function lines(text)
  local list = {}
  for line in text:gmatch "%S[^\n]*" do
    list[#list + 1] = line
  end
  return list
end

local function words(text)
  return lines((text:gsub(" ", "\n")))
end

local grammar = {}

grammar.integer_ = words [[
i j k i j k 0 1 2 3 7 (-1) (-5) 63 64 (-64) 127 128 (-127) (-128) 255 256 65535 65536 (-65536) unit
LIMIT 9007199254740993 math.maxinteger math.mininteger (math.maxinteger-1) 0x100000000 LIST[2] #LIST
]]
grammar.float_ = words [[
x x 0.0 (-0.0) 1.0 2.0 (-3.0) 0.5 0.1 0.01 12.35 (-7.25) 1e15 1e100 1e308 5e-324 2^53 2^63 (-2^63)
math.huge (-math.huge) (0/0) math.pi
]]
grammar.string_ = lines [[
s
s
""
"a"
"field"
"10"
" 0x1F "
"1e2"
"-3.5"
"a\0b"
"caf\u{E9} \u{20AC}5"
"\xff\xfe"
"the line, the 6 and the 8, and then 2 come bets with odds"
]]
grammar.boolean_ = words "true false"
grammar.number_ = words "$integer_ $float_"
grammar.list_ = words "l l l {} {1,2,3} {5,3,8,1} {'b','a'} {2.5,1,-0.0} {table.unpack(LIST)}"
grammar.box_ = words "o o box(1) box(i)"
grammar.any_ = words "$integer_ $float_ $string_ $boolean_ $box_ nil v v"
grammar.small_ = words "0 1 1 2 2 3 4 (-1) (-2) 2.0 '2'"
grammar.key_ = words "1 2 3 4 6 10 2.0 2.5 'a' 'b' 'field' true k s"
grammar.values_ = words "$any_ $any_,$any_ nothing()"
grammar.gauge_ = words [[
t.worth t.worth t.bankroll t.shooter_net t.rolls t.shooter_rolls t.shooter g g (m.mark)
]]
grammar.test_ = { "$gauge_ $order $amount" }
grammar.statement_ = { "see($any)", "if $test then see($integer_) end" }

grammar.arithmetic = words "+ - * // %"
grammar.bitwise = words "& | ~ << >>"
grammar.operator = words "+ - * / // % ^ & | ~ << >> .."
grammar.order = words "< <= > >= < <= > >= == ~="
grammar.pattern = words [['%d+' '(%a)(%a*)' '.' '' '^%s*(.-)%s*$' '()a' '%f[%w]%w+' '[' 'a' '%b()']]
grammar.small = words "$small_ $small_ small($integer)"
grammar.key = words "$key_ $key_ $key_ $small $any"
grammar.number = words "$integer $integer $float $float $gauge"

grammar.integer = lines [[
($integer $arithmetic $integer)
($integer $arithmetic $integer_)
($integer_ $arithmetic $integer)
(same($integer) $bitwise same($integer))
(same($integer) $bitwise $small_)
($small_ $bitwise same($integer))
(- $integer)
(~ $integer)
(#$string)
(#$list)
(#$box)
(#HOLES + #{ 1, $any, $any, 4, $any })
($boolean and $integer or $integer)
math.abs($integer)
math.max($integer, $integer, $integer_)
math.min($integer, $integer)
math.fmod($integer, $integer)
(math.tointeger($number) or 0)
(math.tointeger(math.floor($number)) or 1)
(math.tointeger(math.ceil($number)) or 2)
(string.byte($string, $small) or 0)
(string.find($string, $pattern, $small) or 0)
string.len($string)
string.packsize("i4d")
(utf8.len($string) or -1)
(utf8.offset($string, 1) or 0)
rawlen($list)
select("#", $values)
(tonumber($string, 16) or 0)
depth($small_ % 5 * 150)
(t.point or 0)
(t.last and t.last.sum or 0)
(t.last and t.last.a - t.last.b or 0)
(m.n or 0)
(m.counter and m.counter:get($integer_) or 0)
t:count()
t.rules.field[12]
]]

grammar.float = lines [[
($number $arithmetic $float)
($float $arithmetic $number_)
($number / $number)
($number ^ $small_ + 0.0)
($float ^ 2)
(- $float)
($float - 0)
math.abs($float)
math.fmod($float, $number)
math.sqrt($number)
math.exp($number)
math.log($number, $number_)
(math.sin($number) + math.cos($number) + math.tan($number_))
(math.asin($number) + math.acos($number_) + math.atan($number, $number_))
(math.deg($number) - math.rad($number))
(select(2, math.modf($number)))
math.max($number, $number)
math.min($number, $number, $number_)
math.floor($float)
math.ceil($float)
(t:won "field" or t:lost "field" or 0.5)
t:amount "pass"
]]

grammar.string = lines [[
($string .. $string)
($string .. $integer)
($number .. $string .. $number_)
tostring($any)
type($any)
(math.type($any) or "none")
($string):sub($small, $small)
($string):upper()
($string):lower()
($string):reverse()
($string):rep($small, $string_)
(($string):gsub($pattern, "<%0>"))
(($string):gsub($pattern, NAMES))
(($string):gsub($pattern, function(w) see(w) return $any end, 3))
(($string):match($pattern) or "no") .. ""
("%d %5.2f %s"):format($integer, $number, $any)
string.format("%q|%x|%g|%%", $string, $integer, $float)
string.char(same($integer) & 255, 65)
string.pack("<i8z", $integer, "z")
utf8.char(same($integer) & 0xFFFF)
table.concat($list, $string_)
tostring(t.last)
(t.last and t.last.outcome or "none")
(select(2, t:can_bet("place6", $small)) or "yes")
]]

grammar.boolean = lines [[
($number $order $number)
($number $order $number_)
($number_ $order $number)
($integer $order $small_)
($string $order $string)
($box $order $box)
($box $order $number_)
($number_ $order $box)
($any == $any)
($any ~= $any_)
(not $any)
($boolean and $boolean)
($boolean or $boolean)
rawequal($any, $any)
math.ult($integer, $integer)
t.new_shooter
(t.last == m.roll)
t:is_working "place6"
($test)
]]

grammar.list = lines [[
{ $integer, $integer, $integer }
{ $number, $number }
{ $string, $string_ }
{ $integer, table.unpack($list) }
{ ($string):byte(1, 5) }
{ utf8.codepoint($string, 1, -1) }
{ count_down(4) }
table.pack($integer, $integer_)
table.move($list, 1, 2, 1, {})
(m.list or l)
]]

grammar.box = lines [[
box($any)
($box $operator same($any))
($box $operator $small_)
($number_ $operator $box)
($string $operator $box)
(- $box)
(~ $box)
($string_ .. $box .. $integer_ .. $string_)
]]

grammar.any = lines [[
$integer
$float
$string
$boolean
$box
$gauge
(same($any) $operator same($any))
($string_ $operator same($number))
(- $any)
($any and $any)
($any or $any)
($list)[$key]
($box)[$key]
d[$key]
d.a
NAMES[$key]
HOLES[$small]
MISSING
rawget(d, $key)
tonumber($any)
getmetatable($any) == Box
getmetatable(m.counter)
(m.counter and m.counter:a_method_whose_name_is_too_long_for_a_short_string())
(select(1, $values))
(next({}))
]]

grammar.values = lines [[
$any
$any, $values
table.unpack($list)
table.unpack($list, $small, 3)
select($small, $any, $any, $values)
($box)($values)
count_down($small_ % 4, $values)
assert($any, $any_)
math.modf($number)
($string):find($pattern)
string.unpack("<i2", $string)
next($list)
caught(pcall(function() return $values end))
caught(pcall($any, $any_))
pcall(error, $any)
pcall(function() error($string, $level) end)
pcall(function() assert(false, $any_) end)
pcall(t.bet, t, "field", -1)
xpcall(function(...) error(box(...)) end, function(e) return e + 1 end, $any)
(function(...) local a, b = ... return b, select("#", ...), a, ... end)($values)
(function(a, ...) return { ... }, (...), a end)($values)
(function(a, b, c) return c, b end)($values)
t:limits "field"
t:preview(3, 4)
t:unit "inside"
t:fit("place6", 40)
]]
grammar.level = words "0 1 2 nil"

-- Money and counters, in the ways in which strategies use them.
grammar.amount = words [[
0 1 2 3 5 8 (-5) (-10.5) 0.5 2.25 90 95 99.99 100 100.0 100.25 101 105.5 110 120 200 1e300 (0/0)
math.maxinteger math.mininteger
]]
grammar.factor = words "2 3 5 10 (-1) (-2) 0 0.1 0.02 1.5 (-0.5) 100 0.0 1e12 0x4000000000000000"
grammar.share = words "0.5 0.9 0.95 1 1.05 1.1 1.25 2 (-1)"
grammar.gauge = lines [[
$gauge_
($gauge + $amount)
($gauge - $amount)
($amount - $gauge)
($gauge * $factor)
($gauge / $factor)
($gauge // $factor)
($gauge % 5)
($amount / $gauge)
($gauge - $gauge)
($gauge + $gauge_)
(- $gauge)
math.floor($gauge)
math.ceil($gauge)
math.abs($gauge)
math.max($gauge, $amount)
math.min($amount, $gauge)
math.max($gauge, $gauge)
tonumber($gauge)
]]
grammar.test = lines [[
$gauge $order $amount
$amount $order $gauge
$gauge $order $gauge
$gauge_ $order $gauge_ + $amount
t.worth $order t.bankroll * $share
t.worth * $share $order m.mark // $share - $amount
$amount / t.shooter_net $order $share
]]
grammar.money = lines [[
if $test then see(1) end
if $test then see(2) else see(3) end
if $test then $money end
see($gauge // 8)
see(math.floor($gauge / 10))
see(math.type($gauge))
see(1 / ($gauge * 0) > 0)
see(LIST[$gauge])
g = $gauge
m.mark = $gauge_
m.mark = math.max(m.mark, $gauge_)
m.mark = math.min(m.mark, t.worth)
if t.new_shooter then m.mark = $gauge end
if $test then m.mark = $gauge_ + $amount end
if $test and t.rolls > 3 then t:leave() end
t:bet("place6", t:fit("place6", math.abs($gauge) // 20))
t:bet("pass", 7.25)
t:odds "pass"
t:bet("buy4", 20)
t:bet("small", 1) see(table.unpack(t:state "small" or {}))
t:ensure("inside", 22)
if t:can_bet("hard8", 90) then see(4) end
for _ = 1, math.min($gauge, 3) do see(5) end
for name, verdict, profit, to in t:settled() do see(name, verdict, profit, to) end
for name, amount, number in t:bets() do see(name, amount, number) end
]]

grammar.block = words "$statement $statement;$statement"
grammar.statement = lines [[
see($values)
see($values)
see($any)
see($any, $any)
$money
i = $integer
i, j = j, $integer
x = $float
s = ($string):sub(1, 60)
v = $any
v, j = $any or v, 1
o = $box
l = $list
l[#l + 1] = $number
l[#l] = nil
l[1] = $integer
d[$key] = $any
d.a = $any
d.b = 3
o[$key] = $any
o.field = $any
rawset(d, $key, $any)
table.insert(l, $integer)
table.insert(l, $small, $number)
see(table.remove(l))
see(table.remove(l, $small))
table.sort(l) see(table.unpack(l))
table.sort(l, function(a, b) see(a) return a > b end)
l = { ($string):byte(1, 40) } table.sort(l, function(a, b) see(l[3]) return a % 5 $order b % 5 end)
see(table.concat(o, ","), table.unpack(o))
if $boolean then $block end
if $any then $block elseif $boolean then $block else $block end
for k = $small_ + 0 | 0, 3 do $block end
for k = 3, $small, -2 do see(k) $block end
for y = $number, $number, $number do see(y) j = j % 5 + 1 if j == 5 then break end end
for k = math.maxinteger - 1, $float do see(k) if k < 0 or k == math.maxinteger then break end end
for _, y in ipairs { table.unpack(l, 1, 3) } do see(y) $block end
for key, y in pairs($list) do see(key, y) end
for key, y in ipairs($box) do see(key, y) end
for key, y in pairs($box) do see(key, y) end
for key, y in pairs(NAMES) do see(key, y) end
for key in pairs { a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, [s] = 1, [i] = 1, 1 } do see(key) end
do local a = { [4] = 1, [6] = 1, 1 } a[$key] = nil a[$key] = 2 a[$key] = nil see(next(a)) end
for key, y in next, { a = $any, b = 2, [$integer] = 3, 4 } do see(key, y) end
do local sum = 0 for key, y in pairs(d) do sum = sum + fold(fold(0, key), y) end see(sum) end
for key in pairs(d) do d[key] = nil end
for a, b in ($string):gmatch($pattern) do see(a, b) end
for at, code in utf8.codes($string) do see(at, code) end
for a, b, c in twice, $any, 0, closer() do see(a, b, c) $block end
do local n = 0 while n < 2 do n = n + 1 $block end end
do local n = 0 repeat local y = n n = n + 1 f = function() return y end $block until y > 0 end
for n = 1, 3 do local y <close> = closer() if $boolean then goto skip end see(n) ::skip:: end
do local a <close> = closer() local b <close> = $boolean and closer() $block end
see(caught(pcall(function() local a <close> = closer() $block return $values end)))
see(caught(pcall(function() local a <close> = closer() local b <close> = closer() error($any) end)))
see(caught(xpcall(function() $block end, function(e) see(type(e)) return box(1) end)))
do local y = $integer f = function(n) y = y + (n or 1) return y end see(f(), y) end
see(f(2))
do local _ENV = { see = see, y = $any } z = y see(z) end
v = setmetatable({}, { __index = d, __newindex = d, __call = o }) v.b = $any see(v.a, v(1))
m.n = $integer % 3
m.list = { $small_, m.list and m.list[1] }
m.roll = t.last
m.counter = (m.counter or setmetatable({ n = 0 }, Counter)):step()
m.d = m.d or {} d = m.d
m.f = m.f or (function() local n = 0 return function() n = 1 - n return n end end)() see(m.f())
do local kept = unit unit = $integer see(unit) unit = kept end
do local kept = LIMIT LIMIT = $integer see(LIMIT) LIMIT = kept end
scratch[1] = $any see(scratch[1]) scratch[1] = 0
]]

local SINCE_5_5 = lines [[
see((function(...rest) return rest[$key], rest.n, ... end)($values))
see((function(a, ...rest) rest[1], rest.n = a, $small return rest, ... end)($values))
do local _ENV = { y = $boolean or nil } global y = 2 see(y) end
l = table.create($small, 2) l[1] = $integer
]]
if _VERSION ~= "Lua 5.4" then
  table.move(SINCE_5_5, 1, #SINCE_5_5, #grammar.statement + 1, grammar.statement)
end

-- Each of these keeps a program from being compiled, if it is reached.
grammar.effect = lines [[
calls = calls + 1 see(calls)
LIMIT = LIMIT + 1
scratch[#scratch + 1] = t.rolls
see(math.random(6))
see((pcall(function() local a <close> = closer() local b <close> = closer(true) end)))
see(select(2, pcall(function() return v.a.b end)))
m.holes = m.holes or {} m.holes[t.rolls % 5 + 1] = t.point see(#m.holes)
m.keys = m.keys or {} m.keys[t.point or 0] = 1 see(next(m.keys))
]]

return grammar
