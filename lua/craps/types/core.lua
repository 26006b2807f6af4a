---@meta craps.core
-- For the type checker: the private C module, whose source is in src/bind/. Money is in cents.
-- luacheck: no unused

---@class craps.core
local core = {}

--- What the core can take at most. Money is in dollars.
---@type table<string, integer>
core.limits = {}

--- The codes of refusals, and why a session can end.
---@type string[], string[]
core.refusals, core.endings = {}, {}

--- The metatable of errors.
core.Problem = {}

--- Notes that this message stands for this Problem, and returns the message.
---@param message string
---@param problem craps.Problem
---@return string
function core.remember(message, problem) end

--- The Problem that an error is, or that the latest message stands for.
---@param raised any
---@return craps.Problem?
function core.recall(raised) end

--- A value as an error message quotes it.
---@param value any
---@return string
function core.show(value) end

--- Sets the function that words an error for an unknown name.
---@param explain fun(what: string, word: any, map: table): string
function core.explain_with(explain) end

--- Compares bytes, where `<` would follow the locale.
---@param a string
---@param b string
---@return boolean
function core.precedes(a, b) end

--- Seconds, from a clock that never goes back.
---@return number
function core.clock() end

--- Whether Ctrl-C has a handler. The interpreter removes its own when the signal comes.
---@return boolean
function core.handles_interrupts() end

--- A seed from the system.
---@return integer
function core.entropy() end

--- How many processors this process may use.
---@return integer
function core.cores() end

--- Checks an amount from 0 to `limit`, and returns it in cents.
---@param value any
---@param name string
---@param limit integer
---@return integer
function core.cents(value, name, limit) end

--- Cents as users see them: an integer when whole.
---@param cents integer
---@return number
function core.money(cents) end

--- The lowest terms of a pay or a multiple; nothing if it is neither.
---@param value any
---@return integer numerator
---@return integer denominator
function core.ratio(value) end

--- Sixteen hexadecimal digits.
---@param text string
---@return string
function core.hash(text) end

--- A hash of a table's entries, and the keys of those that it covers only by their type, if there
--- are any: all but plain values, and tables of plain values.
---@param t table
---@param known table its own memory, good for as long as no table changes
---@return integer
---@return any[]?
function core.digest(t, known) end

--- As `next`, but keys that are strings come last, in the order of their bytes.
---@generic K, V
---@param map table<K, V>
---@param key? K
---@return K?
---@return V?
function core.sorted_next(map, key) end

--- As `pairs`, in the order of `sorted_next`.
---@generic T: table, K, V
---@param map T
---@return fun(map: table<K, V>, key?: K): K, V
---@return T
function core.sorted_pairs(map) end

---@param steps string an outcome and a point for every point and way
---@return userdata
function core.line(steps) end

--- The roll that a line function is given.
---@param way integer
---@param point integer
---@return craps.Roll
function core.line_roll(way, point) end

---@param value any
---@return any
function core.plain_rules(value) end

---@param description table
---@return userdata
function core.house(description) end

---@param line userdata
---@param dice? craps.Dice
---@return craps.Game
function core.game(line, dice) end

--- Exact sums over sessions.
---@class craps.core.Tally
local Tally = {}

---@return string
function Tally:text() end

---@return { first: integer, last: integer }[] ranges
---@return integer sessions
function Tally:ranges() end

---@return table figures
---@return number edge_error the edge's standard error
function Tally:figures() end

function Tally:close() end

---@param text? string from Tally:text
---@return craps.core.Tally
function core.tally(text) end

--- Adds each part to the total in the same place.
---@param totals craps.core.Tally[]
---@param parts craps.core.Tally[]
function core.merge(totals, parts) end

--- One strategy, its table, and what has been learnt about it.
---@class craps.core.Run
local Run = {}

--- Returns false if the strategy had to be shown pure, and was not.
---@param tally craps.core.Tally
---@param first integer
---@param count integer
---@param is_shared boolean it must stop short of any side effect or error
---@return boolean
function Run:play(tally, first, count, is_shared) end

---@return "compiled"|"forgetful"|"direct" engine
---@return string? why
function Run:engine() end

--- The nets of these latest sessions, for core.products.
---@param first integer
---@param count integer
---@return string
function Run:nets(first, count) end

--- The bytes that count against its max_memory.
---@return integer
function Run:memory() end

---@param session integer 0 for a list of throws
---@param stop_after? integer rolls
---@return craps.Replay
function Run:replay(session, stop_after) end

--- Works for a moment; returns the figures, or else its outlook.
---@param tolerance number
---@return any
function Run:exact(tolerance) end

---@return craps.LongRun
function Run:long_run() end

--- The message of the warning `order`, if it is due. The run is good for nothing else afterwards.
---@return string?
function Run:order() end

function Run:close() end

---@param description table
---@return craps.core.Run
function core.run(description) end

--- The sums of the products of every two strategies' nets, over one block of sessions.
---@param nets string[] from each run's `nets`
---@param count integer
---@return string
function core.products(nets, count) end

---@param sums string empty for no sessions
---@param more string
---@return string
function core.add_products(sums, more) end

--- The net of strategy `a` less that of a later one, `b`.
---@param sums string
---@param a integer
---@param b integer
---@return number mean
---@return number? standard_error nil for one session
function core.difference(sums, a, b) end

--- Forked processes. Closing them kills and reaps them all.
---@class craps.core.Workers
local Workers = {}

--- Returns how many were started. In each, `answer` turns a message into its reply.
---@param answer fun(request: string): string
---@return integer
function Workers:start(answer) end

---@param worker integer
---@param text string
function Workers:send(worker, text) end

--- Returns nothing if no reply came for a moment.
---@return integer? worker
---@return string? text
function Workers:receive() end

---@param count integer
---@return craps.core.Workers
function core.workers(count) end

---@type craps.core.System
core.system = nil

return core
