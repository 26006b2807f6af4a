-- Figures as text, each with the digits that its sample supports.
local format = require "craps.report.format"
local statistics = require("craps.internal").statistics
local strings = require "craps.report.strings"

local estimate = {}

--- A margin of error this small, beside its figure, is only the rounding of floats.
local NO_MARGIN = 1e-12

--- A hundredth of a percent.
local FINEST_SHARE = 1e-4

---@class craps.report.Estimate
---@field text string
---@field interval? string "LOW to HIGH"
---@field step number

--- "LOW to HIGH", kept on one line.
---@param low string
---@param high string
---@return string
function estimate.range(low, high)
  return table.concat({ low, "to", high }, strings.GLUE)
end

---@param figure craps.Estimate
---@param show fun(value: number, step: number): string
---@param finest number the step when there is no margin of error
---@return craps.report.Estimate
local function with_interval(figure, show, finest)
  local margin = figure.low and (figure.high - figure.low) / 2 or 0
  if margin <= NO_MARGIN * math.abs(figure.mean) then
    return { text = show(figure.mean, finest), step = finest }
  end
  local step = format.step_within(margin)
  -- Which side of zero an end lies on is the verdict, so it must not be rounded away.
  local function show_end(value)
    local vanishes = value ~= 0 and math.abs(value) <= step / 2
    return show(value, vanishes and format.step_for(value, 1) or step)
  end
  local interval = estimate.range(show_end(figure.low), show_end(figure.high))
  return { text = show(figure.mean, step), interval = interval, step = step }
end

--- An average profit, or a difference between two.
---@param figure craps.Estimate
---@param show? fun(value: number, step: number): string by default, with a sign
---@return craps.report.Estimate
function estimate.money(figure, show)
  return with_interval(figure, show or format.signed_money, format.money_step(figure.mean))
end

--- An average that has no interval: to cents if it is exact, and otherwise to a few digits.
---@param amount number
---@param result craps.Result
---@param show? fun(value: number, step: number): string by default, with a sign
---@return string
function estimate.average(amount, result, show)
  local step = format.money_step(amount)
  if (result.sessions or 0) > 1 then
    local digits = format.step_for(amount, result.sessions < 1e6 and 3 or 4)
    step = math.max(step, digits, result.wagered >= 1 and 0.01 or 0)
    step = step == 0.1 and 1 or step -- tenths would be shown as cents, and look exact
  end
  return (show or format.signed_money)(amount, step)
end

---@param result craps.Result
---@return craps.report.Estimate
function estimate.edge(result)
  if result.wagered == 0 then
    return { text = "none", step = 1 }
  end
  local _, edge = statistics.means(result)
  return with_interval(edge, format.percent, math.min(FINEST_SHARE, format.step_for(edge.mean, 3)))
end

---@param share craps.Share
---@return craps.report.Estimate
function estimate.share(share)
  if not share.sessions then
    return { text = format.chance(share.mean), step = FINEST_SHARE }
  end
  local step = format.step_within((share.high - share.low) / 2)
  step = math.max(step, format.step_for(1 / share.sessions, 1))
  local interval = estimate.range(format.chance(share.low, step), format.chance(share.high, step))
  return { text = format.chance(share.mean, step), interval = interval, step = step }
end

--- A share of a result's sessions.
---@param share number
---@param result craps.Result
---@return string
function estimate.part(share, result)
  return estimate.share(statistics.share(share, result.sessions)).text
end

--- The share that end in this way; nil if the result has no such field.
---@param result craps.Result
---@param field "ahead"|"reached_goal"|"broke"
---@return string?
function estimate.outcome(result, field)
  local share = statistics.outcome(result, field)
  return share and estimate.share(share).text
end

--- The share that stopped for this reason.
---@param result craps.Result
---@param ending string
---@return string
function estimate.ended(result, ending)
  return estimate.share(statistics.ended(result, ending)).text
end

return estimate
