---@meta _
-- For the type checker: the bets' part of the private C module.
-- luacheck: no unused

---@class craps.core
---@field roundings string[]
local core = {}

--- Runs a bet's function over every case.
---@param name string
---@param spot craps.Spot
---@param line userdata
---@param outcomes? table<craps.OutcomeName, integer>
---@param is_stock boolean
---@param terms? any
---@return userdata machine
---@return table<integer, string> pays
function core.tabulate(name, spot, line, outcomes, is_stock, terms) end

---@param description table
---@param line userdata
---@return userdata machine
function core.checklist(description, line) end

---@param machine userdata
---@param pays craps.Pay[] by outcome
---@return userdata machine
function core.price(machine, pays) end

---@param machine userdata
---@return string
function core.machine_bytes(machine) end

---@param machine userdata
---@return table<integer, integer|string> values from state 0
---@return (integer|string)[]? boxes
function core.machine_states(machine) end

---@param stated craps.Rules
---@param every_rule craps.Rules
---@return userdata
function core.rules_view(stated, every_rule) end

---@param house userdata
---@param bet string
---@param dice craps.Dice
---@param question table
---@return table
function core.edge(house, bet, dice, question) end

---@param search table
---@return table
function core.design(search) end

return core
