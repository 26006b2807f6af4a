---@meta _
-- For the type checker: the dice's part of the private C module.
-- luacheck: no unused

---@class craps.core
---@field generators craps.Generator[] those that a user can name
---@field largest_seeds table<craps.Generator, integer>
local core = {}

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

--- The generator's name and its state; for listed dice, the packed throws that are left.
---@param dice? craps.Dice by default the module's own
---@return string generator
---@return integer[]|string state
function core.dice_state(dice) end

--- New dice in that state; nothing if the generator has no such state.
---@param generator string
---@param state integer[]
---@return craps.Dice?
function core.dice_in_state(generator, state) end

--- New dice that go on as these would.
---@param dice? craps.Dice by default the module's own
---@return craps.Dice
function core.copy_dice(dice) end
