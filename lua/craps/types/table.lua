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

---@alias craps.Limits { min: number?, max: number? }

---@alias craps.Settled
---| "win"
---| "lose"
---| "push"
---| "pay" # paid, and still up
---| "move" # travelled to another spot
---| "return" # odds that were off, handed back

--- The house rules in force.
---@class craps.Rules
---@field min number the least line, put, place, buy, lay, big or field bet
---@field max number the most on any spot except odds
---@field limits table<string, craps.Limits> by spot or family, in place of `min` and `max`
---@field max_pay? number|false the most that one bet wins on one roll
---@field chip number bets are multiples of it, and pays round down to it
---@field odds "3-4-5x"|number|table<integer, number> the most odds, as a multiple of the flat bet
---@field dont_odds? "3-4-5x"|number|table<integer, number>|false the same behind a don't
---@field field table<integer, craps.Pay> what the field pays on 2 and 12
---@field bar integer the first roll that is a push for the don't: 2, 3 or 12
---@field commission "win"|"bet" when buy and lay bets pay it
---@field commission_rate number
---@field commission_rounding "down"|"nearest"|"up" to a chip
---@field working table<string, boolean> by spot or family: whether it works on a come-out
---@field pays table<string, craps.Pay|table> by spot or family: other pays or pay tables

--- House rules to lay over the variant's. A rule that is a table merges key by key.
---@class (exact) craps.RulesOptions
---@field min? number 1 by default
---@field max? number 1000000 by default
---@field limits? table<string, craps.Limits> such as { fire = { min = 1, max = 5 } }
---@field max_pay? number|false none by default
---@field chip? number 1 by default; 0.01 is an electronic table
---@field odds? "3-4-5x"|number|table<integer, number> one multiple, or one for each point
---@field dont_odds? "3-4-5x"|number|table<integer, number>|false as `odds` by default
---@field field? table<integer, craps.Pay> { [2] = 2, [12] = 3 } by default
---@field bar? integer 12 by default; or 2, or 3
---@field commission? "win"|"bet" "win" by default
---@field commission_rate? number 0.05 by default
---@field commission_rounding? "down"|"nearest"|"up" "down" by default
---@field working? table<string, boolean> such as { hard = true }
---@field pays? table<string, craps.Pay|table> such as { two = 29, fire = { [4] = 39 } }

---@class (exact) craps.SeatOptions
---@field bankroll? number 1000 by default
---@field name? string

---@class (exact) craps.RestoreOptions
---@field variant? craps.VariantChoice needed only for one's own

---@class (exact) craps.TableOptions: craps.SeatOptions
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
---@field seats craps.Table[] every seat at this table, in order of joining
---@field name? string
local Table = {}

--- Makes a bet this amount: places, raises or lowers it.
---@param name string a spot, such as "place6"; or "inside", "outside" or "across", for a total
---@param amount number
---@return true? ok
---@return string? message
---@return craps.RefusalCode? code
function Table:bet(name, amount) end

--- As `bet` where that bet is not up; where it is, leaves it as it is.
---@param name string
---@param amount number
---@return true? ok
---@return string? message
---@return craps.RefusalCode? code
function Table:ensure(name, amount) end

--- Raises a bet by this much.
---@param name string
---@param amount? number by default, what is up
---@return true? ok
---@return string? message
---@return craps.RefusalCode? code
function Table:press(name, amount) end

--- Takes a bet, or all of a group, off the table, with its odds.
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

--- In a strategy, ends the session before the next roll. Elsewhere, takes every bet down and gives
--- up the seat.
---@return true? ok
---@return string? message
---@return craps.RefusalCode? code
function Table:leave() end

--- Another seat, with the same dice, point and shooter. A strategy cannot call it.
---@param options? craps.SeatOptions
---@return craps.Table
function Table:join(options) end

--- Adds cash, which counts as neither a win nor a loss. A strategy cannot call it.
---@param amount number
---@return true
function Table:buy_in(amount) end

--- This seat of a separate table, whose dice go on as these would. A strategy cannot call it.
---@return craps.Table
function Table:copy() end

--- The whole table as text, for `craps.restore`. A strategy cannot call it.
---@return string
function Table:save() end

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

--- What `bet` would answer, with no effect. With no amount: whether the spot is open.
---@param name string
---@param amount? number
---@return boolean? ok
---@return string? message
---@return craps.RefusalCode? code
function Table:can_bet(name, amount) end

--- Whether a bet is up and not off, so that the next roll counts for it.
---@param name string
---@return boolean
function Table:is_working(name) end

--- How far a bet has got; nil if it is not up, or keeps no count.
---@param name string
---@return integer|string|(integer|string)[]|nil
function Table:state(name) end

--- The step in which a bet is paid with no rounding, or the sum of a group's; nil if there is none.
---@param name string
---@return number?
function Table:unit(name) end

--- The least and the most that a spot takes now.
---@param name string
---@return number least
---@return number most
function Table:limits(name) end

--- The odds that `odds` would ask for behind one flat bet; nil if none can go there now.
---@param name string the flat bet
---@param multiple? number the most allowed by default
---@return number?
function Table:odds_amount(name, multiple) end

--- The change in worth that this throw would bring.
---@param a integer
---@param b integer
---@return number
function Table:preview(a, b) end

--- Iterates over all that the last roll did, sorted by name: name, verdict, profit, and where to.
---@param group? string all by default
---@return fun(): string, craps.Settled, number, string?
function Table:settled(group) end
