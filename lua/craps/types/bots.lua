---@meta
-- The stock bots and their parameters.

---@alias craps.BotOdds number|boolean|"3-4-5x"|"max"

---@class craps.UnitParameters
---@field unit? number the basic bet; the table minimum if left out

---@class craps.LineParameters: craps.UnitParameters
---@field odds? craps.BotOdds the multiple, up to what the house allows

---@class craps.ComeParameters: craps.LineParameters
---@field come_bets? integer the most that are up at once

---@class craps.PlaceParameters: craps.UnitParameters
---@field skip_point? boolean leave the point itself unplaced

---@alias craps.HitAction "collect"|"press"|"unit"|"regress"|"down"

---@class craps.SpreadParameters: craps.PlaceParameters
---@field total? number in place of `unit`: all the bets together, such as 66 inside
---@field hits? craps.HitAction[]|string for each of a shooter's wins; the last holds from then on

---@class craps.ProgressionParameters: craps.UnitParameters
---@field bet? string the bet to size
---@field at_max? "hold"|"restart"|"leave" when the next stake is over the table maximum
---@field when_short? "restart"|"all_in"|"leave" when the cash does not cover the next stake
---@field when? "any"|"come_out"|"point"|"new_shooter"|"after_seven" when to make a new bet

---@class craps.ParoliParameters: craps.ProgressionParameters
---@field wins? integer wins in a row that end a series

---@class craps.LabouchereParameters: craps.ProgressionParameters
---@field sequence? integer[]|string|integer the list that a series starts with, in units

---@class craps.Strategies
---@field pass fun(parameters?: craps.LineParameters): craps.Strategy
---@field dont_pass fun(parameters?: craps.LineParameters): craps.Strategy
---@field three_point_molly fun(parameters?: craps.ComeParameters): craps.Strategy
---@field three_point_dolly fun(parameters?: craps.ComeParameters): craps.Strategy
---@field iron_cross fun(parameters?: craps.UnitParameters): craps.Strategy
---@field place_6_8 fun(parameters?: craps.PlaceParameters): craps.Strategy
---@field inside fun(parameters?: craps.SpreadParameters): craps.Strategy
---@field across fun(parameters?: craps.SpreadParameters): craps.Strategy
---@field hammerlock fun(parameters?: craps.LineParameters): craps.Strategy
---@field press_and_regress fun(parameters?: craps.UnitParameters): craps.Strategy
---@field five_count fun(parameters?: craps.ComeParameters): craps.Strategy
---@field hedged_dont fun(parameters?: craps.UnitParameters): craps.Strategy

---@class craps.Progressions
---@field martingale fun(parameters?: craps.ProgressionParameters): craps.Strategy
---@field grand_martingale fun(parameters?: craps.ProgressionParameters): craps.Strategy
---@field paroli fun(parameters?: craps.ParoliParameters): craps.Strategy
---@field dalembert fun(parameters?: craps.ProgressionParameters): craps.Strategy
---@field reverse_dalembert fun(parameters?: craps.ProgressionParameters): craps.Strategy
---@field fibonacci fun(parameters?: craps.ProgressionParameters): craps.Strategy
---@field labouchere fun(parameters?: craps.LabouchereParameters): craps.Strategy
---@field oscars_grind fun(parameters?: craps.ProgressionParameters): craps.Strategy
---@field one_three_two_six fun(parameters?: craps.ProgressionParameters): craps.Strategy
---@field full_press fun(parameters?: craps.ProgressionParameters): craps.Strategy
---@field half_press fun(parameters?: craps.ProgressionParameters): craps.Strategy
---@field press_and_pull fun(parameters?: craps.ProgressionParameters): craps.Strategy
