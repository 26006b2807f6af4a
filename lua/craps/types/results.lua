---@meta _
-- For editors: what experiments return. All of it is plain data, and shares are fractions of 1.

--- A mean, with its 95% interval. An exact result, or one of a single session, has no interval.
---@class craps.Estimate
---@field mean number
---@field low? number
---@field high? number

---@class craps.Net: craps.Estimate
---@field sd number
---@field min number
---@field median number
---@field max number

---@alias craps.Ending "limit"|"bust"|"win_goal"|"stop_loss"|"left"

--- The share of sessions that ended for each reason.
---@class craps.Endings
---@field limit number the rolls or the shooters were used up
---@field bust number
---@field win_goal number
---@field stop_loss number
---@field left number the strategy called t:leave()

---@class craps.Refused
---@field share? number of sessions; absent from exact answers
---@field example string the house's message

--- Names a strategy. The command line adds its name and parameters.
---@class craps.StrategySettings
---@field hash string
---@field name? string
---@field params? table<string, any>

--- All that a result depends on.
---@class craps.Settings
---@field strategy craps.StrategySettings
---@field seed? integer
---@field first? integer the first session
---@field sessions? integer
---@field ranges? { first: integer, last: integer }[] only if merged sessions have gaps
---@field session? integer the one that was replayed
---@field bankroll? number
---@field win_goal? number
---@field stop_loss? number
---@field rolls? integer
---@field shooters? integer
---@field runout boolean
---@field variant string its name
---@field variant_hash string
---@field rules craps.Rules
---@field weights? craps.Weights
---@field strict craps.RefusalCode[]

---@class craps.Result
---@field engine "compiled"|"direct"|"exact"
---@field why? string what kept "auto" from compiling the strategy
---@field sessions? integer absent from an exact result, like `peak`, `trough`, `totals` and `tally`
---@field net craps.Net what a session won or lost
---@field edge craps.Estimate the loss over the money wagered
---@field ahead number the share of sessions that end with a profit
---@field ended craps.Endings
---@field rolls number the mean of a session
---@field wagered number the mean of a session
---@field peak? number the mean of each session's highest net
---@field trough? number the mean of each session's lowest net
---@field totals? { net: number, wagered: number, rolls: integer } over all sessions
---@field distribution { net: number, share: number }[] ascending; craps.quantile reads it
---@field survival number[] the share of sessions that lasted at least that many rolls
---@field refused table<craps.RefusalCode, craps.Refused>
---@field unaccounted? number the probability that an exact analysis left out
---@field settings craps.Settings
---@field tally? string exact sums, for craps.merge

--- The net of `a` less that of `b`, from sessions on the same dice.
---@class craps.Difference: craps.Estimate
---@field a string
---@field b string
---@field within_noise boolean the interval includes 0

---@class craps.Comparison
---@field results table<string, craps.Result>
---@field differences craps.Difference[] one for each pair, names sorted

---@class craps.SweepRow
---@field params table<string, any>
---@field result craps.Result

---@class craps.LongRun
---@field edge number the loss over the money wagered
---@field loss number per roll
---@field wagered number per roll
---@field refused table<craps.RefusalCode, craps.Refused>

---@class craps.Refusal
---@field code craps.RefusalCode
---@field bet string
---@field message string

--- One roll of a replay.
---@class craps.LedgerEntry
---@field roll integer counted from 1
---@field shooter integer
---@field point? integer before the roll
---@field runout? boolean the session had ended, and its last bets were being rolled out
---@field bets table<string, number> the stakes before the roll
---@field refusals craps.Refusal[] of moves before the roll
---@field a? integer nil where only the total was written
---@field b? integer
---@field sum integer
---@field outcome? "win"|"lose"|"push"|"point" for the pass line
---@field won table<string, number> the profit of each bet that was paid
---@field lost table<string, number> the loss of each bet that lost
---@field bankroll number after the roll
---@field worth number after the roll

---@class craps.Replay
---@field net number
---@field ended craps.Ending|"throws"
---@field ledger craps.LedgerEntry[]
---@field refusals craps.Refusal[] of moves that no roll followed
---@field rolls integer
---@field wagered number
---@field peak number the highest net
---@field trough number the lowest net
---@field settings craps.Settings
