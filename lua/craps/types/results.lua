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
---@field old_hash? string the one that release 0.1.0 gave it
---@field name? string
---@field params? table<string, any>

--- The place at a table that sessions start from. `bankroll` is its worth.
---@class craps.Position
---@field point? integer
---@field cash number
---@field bets table<string, number>
---@field hash string of all else that a strategy or a roll can depend on

---@class craps.Warning
---@field code "rounding"|"idle"|"come"|"order"|"undone"|"adjusted"
---@field message string names the bet or the line, and what to change

--- Each session's greatest fall in worth from an earlier peak.
---@class craps.Drawdown
---@field mean number
---@field median number
---@field distribution { fall: number, share: number }[] ascending

--- All that a result depends on.
---@class craps.Settings
---@field strategy craps.StrategySettings
---@field seed? integer
---@field first? integer the first session
---@field sessions? integer
---@field ranges? { first: integer, last: integer }[] only if merged sessions have gaps
---@field session? integer the one that was replayed
---@field stop_after? integer the rolls that a replay was cut to
---@field bankroll? number
---@field win_goal? number
---@field stop_loss? number
---@field rolls? integer
---@field shooters? integer
---@field runout boolean
---@field visits? integer only if more than one
---@field details? true
---@field from? craps.Position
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
---@field reached_goal? number the share whose final net is at least `win_goal`; for one visit
---@field broke number the share that end with less than the table minimum
---@field ended craps.Endings why play stopped
---@field warnings craps.Warning[]
---@field stakes? { bet: string, amount: number }[] what a stock bot bets at this table
---@field bets? table<string, { wagered: number, net: number }> with `details`: means of a session
---@field drawdown? craps.Drawdown with `details`; absent from an exact result, like `hands`
---@field hands? { share: number, net: number }[] by length, of those that ended in a seven-out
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
---@field standings? table<string, craps.Standing> with the option `rank`

---@class craps.SweepRow
---@field params table<string, any>
---@field rules? table<string, any> its values of `vary_rules`
---@field rank? integer with the option `rank`: 1 for the best
---@field within_noise? boolean it ranks below the best, but luck could explain that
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
---@field visit? integer only in a trip of several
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
---@field warnings craps.Warning[]
---@field stakes? { bet: string, amount: number }[]
---@field settings craps.Settings
