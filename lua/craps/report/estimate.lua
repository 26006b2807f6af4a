-- The figures of a result, each with the digits that its sample supports.
local format = require "craps.report.format"
local strings = require "craps.report.strings"

local estimate = {}

local Z_95 = 1.96
local NEARLY_CERTAIN = 1 - 2 ^ -53

estimate.ENDINGS = { "limit", "win_goal", "stop_loss", "bust", "left" }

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

---@param figure { mean: number, low: number?, high: number? }
---@param show fun(value: number, step: number): string
---@param finest number the step when there is no margin of error
---@return craps.report.Estimate
local function with_interval(figure, show, finest)
  local margin = figure.low and (figure.high - figure.low) / 2 or 0
  if margin <= 1e-12 * math.abs(figure.mean) then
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

--- An exact mean is a sum of floats, so a fair game leaves a speck in place of zero.
---@param mean number
---@param scale number the size of what was summed
---@return number
function estimate.without_speck(mean, scale)
  return math.abs(mean) < 1e-12 * scale and 0 or mean
end

--- An average profit, or a difference between two.
---@param figure { mean: number, low: number?, high: number? }
---@return craps.report.Estimate
function estimate.money(figure)
  return with_interval(figure, format.signed_money, format.money_step(figure.mean))
end

---@param result craps.Result
---@return { mean: number, low: number?, high: number? }
function estimate.net(result)
  if result.sessions then
    return result.net
  end
  return { mean = estimate.without_speck(result.net.mean, result.net.sd + result.wagered) }
end

---@param result craps.Result
---@return craps.report.Estimate
function estimate.edge(result)
  if result.wagered == 0 then
    return { text = "none", step = 1 }
  end
  local edge = (result.sessions or estimate.net(result).mean ~= 0) and result.edge or { mean = 0 }
  return with_interval(edge, format.percent, math.min(1e-4, format.step_for(edge.mean, 3)))
end

--- Wilson's interval, which holds up for shares near 0 and 1.
---@param share number
---@param sessions? integer nil for an exact share
---@return number? low, number? high
function estimate.share_interval(share, sessions)
  if not sessions or sessions < 2 then
    return nil, nil
  end
  local pull = Z_95 ^ 2 / sessions
  local centre = (share + pull / 2) / (1 + pull)
  local margin = math.sqrt(pull * share * (1 - share) + pull ^ 2 / 4) / (1 + pull)
  return share > 0 and centre - margin or 0, share < 1 and centre + margin or 1
end

---@param share number
---@param sessions? integer nil for an exact share
---@return craps.report.Estimate
function estimate.share(share, sessions)
  local low, high = estimate.share_interval(share, sessions)
  if not (low and high) then
    return { text = format.chance(share), step = 1e-4 }
  end
  local step = math.max(format.step_within((high - low) / 2), format.step_for(1 / sessions, 1))
  local interval = estimate.range(format.chance(low, step), format.chance(high, step))
  return { text = format.chance(share, step), interval = interval, step = step }
end

--- In floats 1 - 1e-200 is 1, and a sum of everything may not be: the rest says which is certain.
---@param share number
---@param rest number
---@return number
function estimate.against(share, rest)
  return rest == 0 and share > 0 and 1 or math.min(share, NEARLY_CERTAIN)
end

--- The share of sessions that ended for this reason.
---@param result craps.Result
---@param ending string
---@return number
function estimate.ended(result, ending)
  local rest = result.unaccounted or 0
  for _, other in ipairs(estimate.ENDINGS) do
    rest = rest + (other ~= ending and result.ended[other] or 0)
  end
  return estimate.against(result.ended[ending] or 0, rest)
end

---@param result craps.Result
---@return number
function estimate.ahead(result)
  return estimate.against(result.ahead, result.net.min > 0 and (result.unaccounted or 0) or 1)
end

return estimate
