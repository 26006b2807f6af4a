---@meta craps.core
-- For the type checker: the private C module, whose source is in src/bind/. Money is in cents.
-- luacheck: no unused

---@class craps.core
local core = {}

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

---@param seed integer
---@param generator string
function core.seed(seed, generator) end

--- Throws the module's own dice, which craps.seed seeds.
---@return integer sum
---@return integer a
---@return integer b
function core.roll_dice() end

---@param seed integer
---@param generator string
---@param session integer
---@param weights? integer[] all 36
---@return craps.Dice
function core.dice(seed, generator, session, weights) end

---@param throws string a byte for each
---@return craps.Dice
function core.listed_dice(throws) end

---@param steps string an outcome and a point for every point and way
---@return userdata
function core.line(steps) end

--- The roll that a line function is given.
---@param way integer
---@param point integer
---@return craps.Roll
function core.line_roll(way, point) end

--- Runs a bet's function over every case, and returns its machine.
---@param name string
---@param spot craps.Spot
---@param line userdata
---@param is_stock? boolean
---@param terms? any
---@return userdata
function core.tabulate(name, spot, line, is_stock, terms) end

---@param machine userdata
---@return string bytes
---@return boolean has_one_pay
function core.describe_machine(machine) end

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

---@param house userdata
---@param bankroll integer
---@param dice? craps.Dice
---@return craps.Table
function core.table(house, bankroll, dice) end

---@param house userdata
---@param bet string
---@param dice craps.Dice
---@param amount integer 0 for unrounded pays
---@param odds boolean|number
---@return { edge: number, fraction: string?, rolls: number, payouts: table[] }
function core.edge(house, bet, dice, amount, odds) end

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
---@param totals craps.core.Tally[]|craps.Tallies
---@param parts craps.core.Tally[]|craps.Tallies
function core.merge(totals, parts) end

--- One strategy, its table, and what has been learnt about it.
---@class craps.core.Run
local Run = {}

--- Returns false if the strategy had to be shown pure, and was not.
---@param tally craps.core.Tally
---@param first integer
---@param count integer
---@param processes integer that share the sessions
---@return boolean
function Run:play(tally, first, count, processes) end

---@return "compiled"|"forgetful"|"direct" engine
---@return string? why
function Run:engine() end

--- Tallies this run's latest nets less the other's.
---@param other craps.core.Run
---@param tally craps.core.Tally
---@param first integer
---@param count integer
function Run:subtract(other, tally, first, count) end

---@param session integer 0 for a list of throws
---@return craps.Replay
function Run:replay(session) end

--- Works for a moment; returns the figures, or the share done so far.
---@param tolerance number
---@return any
function Run:exact(tolerance) end

---@return craps.LongRun
function Run:long_run() end

function Run:close() end

---@param description table
---@return craps.core.Run
function core.run(description) end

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

--- 0 if the terminal does not say; nil if the file is no terminal.
---@param file file*
---@return integer?
function core.terminal_width(file) end

---@class craps.core.FileStatus
---@field kind "file"|"directory"|"stream"
---@field identity string the same for every name of one file
---@field size integer
---@field mode integer

---@param file string|file*
---@return craps.core.FileStatus?
---@return string? reason
function core.file_status(file) end

---@param path string
---@return string? target
function core.read_link(path) end

---@param file file*
---@param mode integer
function core.set_mode(file, mode) end

--- Writes past the file's buffer, and with `durable` to its disk. A closed pipe is no failure.
---@param file file*
---@param text string
---@param durable? boolean
---@return true?
---@return string? reason
function core.write(file, text, durable) end

--- Sends standard output to standard error, and returns the real one, unless it is closed.
---@return file*?
function core.divert_output() end

--- A Ctrl-C within a second of the first no longer kills the process. Call it only once.
function core.ignore_echoes() end

--- A write to a pipe that nobody reads fails from now on, and no longer kills the process.
function core.ignore_closed_pipes() end

return core
