-- Where an error came from, for --traceback. The engines keep only the message of a strategy's
-- error, so its own frames are found by playing the session again.
local replay = require "craps.experiments.replay"

-- An exact analysis fails in no particular session, so this many are searched.
local SEARCHED_SESSIONS = 100

--- The strategy's frames, if it raises this message in this session.
---@param plan craps.Plan
---@param session? integer nil for the plan's own dice
---@param message string
---@return string?
local function frames_in(plan, session, message)
  local frames
  local function note(raised)
    if type(raised) ~= "string" or message:find(raised, 1, true) then
      frames =
        debug.traceback(nil, 2):match "^(.*)\n%s*%[C%]: in [^\n]*xpcall'\n[^\n]*traceback%.lua"
    end
  end
  local function watched(...)
    assert(xpcall(plan.strategy, note, ...))
  end
  pcall(replay.run, setmetatable({ strategy = watched }, { __index = plan }), session)
  return frames
end

---@param problem craps.cli.Problem
---@return string?
return function(problem)
  local failed = math.tointeger(tonumber(problem.message:match "^session (%d+), "))
  for _, plan in ipairs(problem.plans or {}) do
    local is_exact = plan.engine == "exact"
    for try = 1, is_exact and problem.message:find ":%d+: " and SEARCHED_SESSIONS or 1 do
      local frames = frames_in(plan, is_exact and try or failed, problem.message)
      if frames then
        return frames
      end
    end
  end
  return problem.traceback
end
