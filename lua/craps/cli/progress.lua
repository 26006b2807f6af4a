-- The progress bar, which is drawn on standard error and only on a terminal.
local errors = require "craps.cli.errors"
local internal = require "craps.internal"
local terminal = require "craps.cli.terminal"

---@class craps.cli.Progress
---@field start number
---@field unit? string
---@field drawn? number when it last was
local Progress = {}
Progress.__index = Progress

local QUIET_SECONDS, FRAME_SECONDS = 0.4, 0.1
local LONGEST_BAR, SHORTEST_BAR = 30, 8
local TEXT_WIDTH = 48 -- what the share, the rate and the time left may need

--- The bar of the experiment that is running.
---@type craps.cli.Progress?
local current

---@param count number
---@return string
local function rounded(count)
  for _, step in ipairs { { 1e9, "B" }, { 1e6, "M" }, { 1e3, "k" } } do
    if count >= step[1] then
      return ("%.1f%s"):format(count / step[1], step[2])
    end
  end
  return ("%.0f"):format(count)
end

---@param seconds number
---@return string
local function duration(seconds)
  seconds = math.ceil(seconds)
  if seconds < 60 then
    return ("%.0fs"):format(seconds)
  elseif seconds < 3600 then
    return ("%.0fm %02.0fs"):format(seconds // 60, seconds % 60)
  elseif seconds < 2 * 86400 then
    return ("%.0fh %02.0fm"):format(seconds // 3600, seconds % 3600 // 60)
  end
  return ("%.0f days"):format(seconds / 86400)
end

--- One frame. `unit` is what is counted, if that means anything to the user.
---@param state { done: integer, total: integer, seconds: number, unit: string? }
---@param style { width: integer, unicode: boolean }
---@return string
function Progress.line(state, style)
  local share, rate = state.done / state.total, state.done / state.seconds
  local text = ("%3d%%"):format(math.floor(100 * share))
  if state.done > 0 then
    local speed = state.unit and ("%s %s/s"):format(rounded(rate), state.unit)
      or ("%.1f%%/s"):format(100 * rate / state.total)
    text = ("%s  %s  %s left"):format(text, speed, duration((state.total - state.done) / rate))
  end
  local room = math.min(LONGEST_BAR, style.width - TEXT_WIDTH)
  if room < SHORTEST_BAR then
    return text:sub(1, style.width - 1)
  end
  local full = math.floor(share * room)
  local bar = (style.unicode and "█" or "#"):rep(full)
    .. (style.unicode and "░" or "-"):rep(room - full)
  return bar .. " " .. text
end

function Progress:__close()
  current = nil
  if self.drawn then
    internal.system.write(io.stderr, terminal.CLEAR)
  end
end

---@param done integer
---@param total integer
function Progress:update(done, total)
  local now = internal.clock()
  if now >= (self.drawn and self.drawn + FRAME_SECONDS or self.start + QUIET_SECONDS) then
    local state = { done = done, total = total, seconds = now - self.start, unit = self.unit }
    self.drawn = now
    local line = Progress.line(state, terminal.style(io.stderr))
    internal.system.write(io.stderr, terminal.CLEAR .. line)
  end
end

--- The `progress` option of an experiment that `Progress.run` will run; nil if no bar can be drawn.
---@return function?
function Progress.option()
  if not terminal.is_capable(io.stderr) then
    return nil
  end
  return function(done, total)
    return current and current:update(done, total)
  end
end

--- Runs an experiment under a bar, which is wiped however it ends.
---@param experiment { run: function }
---@param checked table a plan, or what has a list of `plans`
---@return any answer
---@return craps.Status
function Progress.run(experiment, checked)
  local plans = checked.plans or { checked }
  local unit = plans[1].sessions and plans[1].engine ~= "exact" and "sessions" or nil
  local bar <close> = setmetatable({ start = internal.clock(), unit = unit }, Progress)
  current = bar
  return errors.playing(plans, experiment.run, checked)
end

return Progress
