---@meta _
-- For editors: variants, new bets and their edges.

--- A line, a layout and house rules, made by craps.variant. Its fields are read-only.
---@class craps.Variant
---@field name string
---@field bets string[] the names of its spots, sorted

---@alias craps.VariantName "casino"|"crapless"|"high_point"|"new_york"|"simplified"
---@alias craps.VariantChoice craps.VariantName|string|craps.Variant

--- The sums that decide the first roll. Any other becomes the point.
---@class (exact) craps.LineLists
---@field win? integer[]
---@field lose? integer[]

--- Returns "win", "lose", "push", a new point, or nil for no effect.
---@alias craps.LineFunction fun(roll: craps.Roll): string|integer|nil

---@alias craps.Verdict
---| "win" # with the pay, or the name of an outcome
---| "lose" # with the part that is lost, if not all
---| "push" # the stake is handed back
---| "stay" # with the next state
---| "pay" # with the pay and the next state: paid, but not decided

--- Says what a roll does to a bet; nil leaves it as it is.
---@alias craps.BetFunction fun(roll: craps.Roll, state: any): craps.Verdict?, any?, any?

---@class (exact) craps.BetDeclaration
---@field on_roll craps.BetFunction
---@field pays? table<string|integer, craps.Pay> by outcome; `on_roll` then returns their names
---@field about? string a sentence for craps list, craps edge and the table's help
---@field when? "any"|"come_out"|"point"|"new_shooter"|"after_seven" it may be placed or raised
---@field locked? boolean it cannot be changed once it has seen a roll
---@field start? integer|string its first state
---@field stays_up? boolean after a win it starts again

---@class (exact) craps.VariantDeclaration
---@field name? string "custom" by default
---@field extends? craps.VariantChoice left out, the only bets are "pass" and those in `bets`
---@field line? craps.LineLists|craps.LineFunction
---@field rules? craps.RulesOptions
---@field bets? table<string, craps.BetFunction|craps.BetDeclaration|false> false removes a bet

---@class (exact) craps.EdgeOptions
---@field variant? craps.VariantChoice
---@field rules? craps.RulesOptions|craps.Rules
---@field weights? craps.Weights
---@field amount? number a stake, so that pays are rounded as at a table
---@field odds? boolean|number true for the most odds allowed, or a multiple
---@field point? integer the bet starts with this point on
---@field lengths? integer tell bets that are decided on rolls 1 to this apart

--- One bet's exact figures, from placing it to its decision.
---@class craps.Edge
---@field edge number the mean loss over the money wagered, as a fraction of 1
---@field fraction? string the same exactly, such as "1/66"
---@field return_to_player number 1 less the edge
---@field win number the chance of each ending
---@field lose number
---@field push number
---@field sd number the standard deviation of the pay
---@field rolls number the mean number of rolls to a decision
---@field pays { pay: number, probability: number }[] ascending; a lost stake is -1
---@field outcomes craps.Outcome[] the best pay first
---@field lengths? { win: number, lose: number, push: number }[] by roll; the last has all longer

---@class craps.Outcome
---@field name string|integer its key in the bet's pays, or "lose" or "push"
---@field pay number the profit on a stake of 1
---@field probability number
---@field contribution number to the player's mean profit; they add up to minus the edge
---@field repeats? true it is paid along the way, and `probability` is how often, on average

---@class (exact) craps.DesignOptions
---@field bet string
---@field choices craps.Pay[]|table<string|integer, craps.Pay[]> one list, or one for each outcome
---@field edge [number, number] the least and the most, as fractions of 1
---@field sd? [number, number]
---@field top? integer how many tables to return; 20 by default
---@field variant? craps.VariantChoice
---@field rules? craps.RulesOptions|craps.Rules
---@field weights? craps.Weights
---@field point? integer

---@class craps.DesignedTable
---@field pays table<string|integer, craps.Pay> the bet's entry for the house rule `pays`
---@field edge number
---@field sd number

---@class craps.Design
---@field count integer how many tables fit
---@field tried integer how many keep the order of the present pays
---@field tables craps.DesignedTable[] the nearest to the middle of `edge` first
---@field nearest? craps.NearestTables only if none fits

---@class craps.NearestTables
---@field below? craps.DesignedTable the one with the highest edge under the range
---@field above? craps.DesignedTable the one with the lowest edge over it
---@field sd? [number, number] the least and the most among tables whose edge is in the range
