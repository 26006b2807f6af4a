---@meta _
-- For editors: the table, house rules and strategies.
-- luacheck: no unused

--- What a bet pays "to 1": 4, 7.5 or "7:6".
---@alias craps.Pay number|string

---@alias craps.RefusalCode
---| "closed" # the bet cannot be placed or raised now
---| "contract" # it cannot be lowered or called off
---| "chip" # not a multiple of the chip
---| "min" # under the table minimum
---| "max" # over the table maximum
---| "odds" # over the odds limit
---| "funds" # more than the cash in hand

--- The house rules in force.
---@class craps.Rules
---@field min number the least line, put, place, buy, lay, big or field bet
---@field max number the most on any spot except odds
---@field chip number bets are multiples of it, and pays round down to it
---@field odds "3-4-5x"|number|table<integer, number> the most odds, as a multiple of the flat bet
---@field field table<integer, craps.Pay> what the field pays on 2 and 12
---@field bar integer the first roll that is a push for the don't: 2, 3 or 12
---@field commission "win"|"bet" when buy and lay bets pay it
---@field working table<string, boolean> by spot or family: whether it works on a come-out
---@field pays table<string, craps.Pay|table> by spot or family: other pays or pay tables

--- House rules to lay over the variant's. A rule that is a table merges key by key.
---@class (exact) craps.RulesOptions
---@field min? number 1 by default
---@field max? number 1000000 by default
---@field chip? number 1 by default; 0.01 is an electronic table
---@field odds? "3-4-5x"|number|table<integer, number> one multiple, or one for each point
---@field field? table<integer, craps.Pay> { [2] = 2, [12] = 3 } by default
---@field bar? integer 12 by default; or 2, or 3
---@field commission? "win"|"bet" "win" by default
---@field working? table<string, boolean> such as { hard = true }
---@field pays? table<string, craps.Pay|table> such as { two = 29, fire = { [4] = 39 } }

---@class (exact) craps.TableOptions
---@field bankroll? number 1000 by default
---@field variant? craps.VariantChoice "casino" by default
---@field rules? craps.RulesOptions|craps.Rules
---@field dice? craps.Dice by default the module's own, which craps.seed seeds

--- Called before every roll. `memory` starts each session empty.
---@alias craps.Strategy fun(t: craps.Table, memory: table)

--- One player's place at a table. Its fields are read-only. A move returns true, or, if the house
--- turns it down, nil, a message and a code; then nothing has changed.
---@class craps.Table
---@field bankroll number cash in hand
---@field worth number cash plus stakes
---@field point? integer nil while it is off
---@field rolls integer thrown at this table
---@field shooter integer counted from 1
---@field new_shooter boolean this shooter has yet to roll
---@field shooter_rolls integer since the dice changed hands
---@field shooter_net number the change in worth since the dice changed hands
---@field last? craps.Roll nil before the first
---@field rules craps.Rules
local Table = {}

--- Makes a bet this amount: places, raises or lowers it.
---@param name string a spot, such as "pass" or "place6"
---@param amount number
---@return true? ok
---@return string? message
---@return craps.RefusalCode? code
function Table:bet(name, amount) end

--- Raises a bet by this much.
---@param name string
---@param amount number
---@return true? ok
---@return string? message
---@return craps.RefusalCode? code
function Table:press(name, amount) end

--- Takes a bet off the table, with its odds.
---@param name string
---@return true? ok
---@return string? message
---@return craps.RefusalCode? code
function Table:take_down(name) end

--- Adds the whole stake of one spot to another: all or nothing.
---@param from string
---@param to string
---@return true? ok
---@return string? message
---@return craps.RefusalCode? code
function Table:move(from, to) end

--- Sets the odds behind a line bet. "come" and "dont_come" mean each such bet on a number.
---@param name string the flat bet
---@param multiple? number the most allowed by default; behind a don't, it sizes the win
---@return true? ok
---@return string? message
---@return craps.RefusalCode? code
function Table:odds(name, multiple) end

--- Calls a bet on or off for as long as it is on the table.
---@param name string
---@param working boolean|"default"
---@return true? ok
---@return string? message
---@return craps.RefusalCode? code
function Table:working(name, working) end

--- Ends the session before the next roll. Only a strategy can call it.
---@return true
function Table:leave() end

--- Settles one roll: of the table's dice, of two given faces, or the same as another table's.
--- A strategy cannot call it.
---@param a? integer|craps.Roll
---@param b? integer
---@return craps.Roll
function Table:roll(a, b) end

--- The stake on a spot, or 0.
---@param name string
---@return number
function Table:amount(name) end

--- The most, up to `amount`, that is within the limits, affordable and paid in full; or 0.
---@param name string
---@param amount number
---@return number
function Table:fit(name, amount) end

--- The bet's profit on the last roll, or nil if it was not paid.
---@param name string
---@return number?
function Table:won(name) end

--- The stake that the bet lost on the last roll, or nil if it did not lose.
---@param name string
---@return number?
function Table:lost(name) end

--- How many bets are up.
---@param family? string a name without its digits, such as "come"; all by default
---@return integer
function Table:count(family) end

--- Iterates over the bets that are up now, sorted by name: their name, amount and number.
---@param family? string all by default
---@return fun(): string, number, integer?
function Table:bets(family) end
