---@meta _
-- For the type checker: craps.best, and the functions of src/bind/best.c.
-- luacheck: no unused

---@class craps.BestOptions
---@field bankroll? number
---@field objective? "goal"|"last"|"ahead"
---@field win_goal? number for "goal"
---@field rolls? integer no limit unless given
---@field bets? string[] spots, families and groups; by default pass and dont_pass
---@field step? number only multiples of this are staked
---@field variant? string|craps.Variant
---@field rules? table
---@field weights? table
---@field max_memory? integer
---@field progress? fun(done: integer, total: integer): boolean?

--- What to do with a worth from `from` to `to`. With neither `bet` nor `behind`, wait.
---@class craps.BestRow
---@field from number
---@field to? number nil for any more
---@field fewest_left? integer with `most_left`, the rolls left for which it holds
---@field most_left? integer
---@field point? integer 0 for off; nil if it makes no difference
---@field bet? string to make
---@field behind? string a line bet that is up already, for its odds
---@field stake? number|"all"|"rest"
---@field odds? table<integer, number|"all"|"max"> by point

---@class craps.BestCard
---@field chance number
---@field odds boolean
---@field rows { from: number, to: number, bet: string, stake: number|"max" }[]

---@class craps.BestSettings: craps.Settings
---@field objective string
---@field bets string[]
---@field step number

---@class craps.Best
---@field chance number
---@field gap number
---@field ceiling? number
---@field house_wins boolean every bet loses on average
---@field objective string
---@field step number
---@field strategy function
---@field source string
---@field options craps.ExactOptions
---@field plan craps.BestRow[]
---@field card? craps.BestCard
---@field curve { bankroll: number, chance: number }[]
---@field settings craps.BestSettings

---@class craps.core.Effort
---@field seconds number
---@field bytes number
---@field drops_a_bet boolean
---@field has_a_bet boolean

---@class craps.core
---@field objectives string[]
local core = {}

---@param question table a craps.BestQuestion
---@return craps.core.Effort
function core.best_effort(question) end

---@param question craps.BestQuestion
---@param progress fun(share: number)
---@return craps.Best # with only what the search itself finds
function core.best(question, progress) end
