---@meta _
-- For the type checker: the table's part of the private C module. Money is in cents.
-- luacheck: no unused

--- All that the seats of a table share, but for the dice. A point that is off is 0.
---@class craps.SavedHand
---@field point integer
---@field rolls integer
---@field shooter integer
---@field shooter_rolls integer
---@field last? integer the throw, as its byte
---@field last_point? integer before that throw

---@class craps.SavedBet
---@field name string
---@field amount integer
---@field state? any its number in the C core, and its word in the text
---@field call? "on"|"off"
---@field locked? boolean

---@class craps.SavedResult
---@field name string
---@field stake integer
---@field verdict craps.Settled
---@field profit? integer
---@field to? string

--- All that is a seat's own.
---@class craps.SavedPlace
---@field cash integer
---@field shooter_net integer
---@field bets craps.SavedBet[]
---@field results craps.SavedResult[]

---@class craps.core
---@field moments string[] those at which a bet can be open
local core = {}

---@param house userdata
---@param bankroll integer
---@param dice? craps.Dice
---@param name? string
---@return craps.Table
function core.table(house, bankroll, dice, name) end

---@param seat craps.Table
---@param bankroll integer
---@param name? string
---@return craps.Table
function core.join(seat, bankroll, name) end

---@param seat craps.Table
---@return userdata house
---@return craps.Dice dice
function core.table_setting(seat) end

--- Why the seat's latest move to be refused was. The format takes the other three, as text.
---@param seat craps.Table
---@return string format
---@return string name
---@return number amount
---@return number limit
function core.last_refusal(seat) end

--- Unlike `not t:is_working(name)`, false for a bet that is on and only has no deciding throw yet.
---@param seat craps.Table
---@param name string
---@return boolean
function core.is_off(seat, name) end

--- Installs the parts of a table's methods that are written in Lua.
---@param helpers { join: function, save: function, copy_dice: function }
function core.table_helpers(helpers) end

---@param seat craps.Table
---@return craps.SavedHand
function core.get_hand(seat) end

---@param seat craps.Table
---@return craps.SavedPlace
function core.get_place(seat) end

--- Fills a new seat, or raises if no play leads there.
---@param seat craps.Table
---@param hand craps.SavedHand
---@param place craps.SavedPlace
function core.set_place(seat, hand, place) end
