---@meta _
-- For editors: the options of simulations and exact analyses.

---@class (exact) craps.HouseOptions
---@field variant? craps.VariantChoice "casino" by default
---@field rules? craps.RulesOptions|craps.Rules
---@field weights? craps.Weights loaded dice
---@field strict? craps.RefusalCode[] the refusals that are errors: chip, min and odds by default

---@class (exact) craps.SessionOptions: craps.HouseOptions
---@field rolls? number the most in a session; 200 unless `shooters` or `win_goal` is given
---@field shooters? number stop when this many have sevened out
---@field win_goal? number stop when this far ahead
---@field stop_loss? number stop when this far behind
---@field runout? boolean false counts the last bets at face value, without rolling them out
---@field visits? number a session is a trip of this many, with the money carried over
---@field from? craps.Table every session starts from this place, in place of a fresh table

---@class (exact) craps.SamplingOptions: craps.SessionOptions
---@field sessions? number 10000 by default
---@field first? number the number of the first session; 1 by default
---@field seed? integer 1 by default
---@field details? boolean adds `bets`, `drawdown` and `hands` to the result
---@field engine? "auto"|"direct"|"compiled"
---@field workers? integer processes; 1 by default. The result is the same for any number
---@field max_memory? number bytes for each process; 256 MiB by default
---@field progress? fun(done: integer, total: integer): boolean? false stops the run

---@class (exact) craps.SimulateOptions: craps.SamplingOptions
---@field strategy craps.Strategy
---@field bankroll? number 1000 by default

---@class (exact) craps.AnalysisOptions: craps.SamplingOptions
---@field bankroll? number 1000 by default
---@field engine? "auto"|"direct"|"compiled"|"exact"
---@field tolerance? number exact analysis stops when less than this is still playing; 1e-15

---@class (exact) craps.ExactOptions: craps.AnalysisOptions
---@field strategy craps.Strategy

---@class (exact) craps.CompareOptions: craps.AnalysisOptions
---@field strategies table<string, craps.Strategy> at least two, by name
---@field rank? craps.Measure adds `standings`

---@class (exact) craps.SweepOptions: craps.AnalysisOptions
---@field strategy fun(params: table): craps.Strategy makes the strategy for each combination
---@field vary? table<string, any[]> its parameters; or bankroll, rolls, shooters, visits and goals
---@field vary_rules? table<string, any[]> house rules
---@field rank? craps.Measure adds `rank` and `within_noise` to each row

---@class (exact) craps.BankrollOptions: craps.SamplingOptions
---@field strategy craps.Strategy
---@field confidence? number the share of sessions to see through; 0.95 by default

---@class (exact) craps.LongRunOptions: craps.ExactOptions

---@class (exact) craps.ReplayOptions: craps.SessionOptions
---@field strategy craps.Strategy
---@field bankroll? number 1000 by default
---@field throws? craps.Throw[] the rolls to play, in place of `seed` and `session`
---@field seed? integer a simulation's seed
---@field session? integer and which of its sessions to play
---@field stop_after? integer show only so many rolls, and change nothing of how they are played
