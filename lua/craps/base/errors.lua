-- An error is a value, a Problem, for as long as it is inside the library. It is put in words where
-- it leaves: by `errors.worded` for a program, and by cli/wording.lua for the command.
local core = require "craps.core"

local errors = {}

--- A piece of a message: text, which is never reworded; or a name that the command words as a flag.
--- A `term` is a call or an option that the message advises, and an `option` is one at fault.
---@alias craps.Part string|{ term: string?, option: string? }

---@class craps.Problem
---@field code string "expected", "unknown", "failed", or "raised" by a user's own code
---@field parts craps.Part[]
---@field option? string the one that it concerns
---@field culprit? any the value at fault
---@field place? string "file:line: " of the user's call
---@field source? string the chunk name of that place, where the C core found it
---@field session? integer with `roll` and `seed`, where in play it came
---@field roll? integer
---@field seed? integer
---@field traceback? string
---@field label? string tells its run from the others of a series
local Problem = core.Problem

--- The beginnings of the chunk names of the library's own files. Windows mixes its separators.
---@type string[]
local own_folders = {}

--- From now on, no mistake is blamed on a line of the package whose `folder` holds the caller.
---@param folder string
function errors.own_package(folder)
  local source = debug.getinfo(2, "S").source:gsub("\\", "/")
  own_folders[#own_folders + 1] = source:match("^(@.*/)" .. folder .. "/[^/]*$")
end

errors.own_package "base"

---@param source string
---@return boolean
local function is_own(source)
  for _, prefix in ipairs(own_folders) do
    if source:sub(1, #prefix):gsub("\\", "/") == prefix then
      return true
    end
  end
  return false
end

--- The "file:line: " of the nearest caller outside this library, where the mistake was made.
---@return string?
local function caller()
  for level = 3, math.huge do
    local frame = debug.getinfo(level, "Sl")
    if not frame then
      break
    elseif frame.currentline > 0 and not is_own(frame.source) then
      return ("%s:%d: "):format(frame.short_src, frame.currentline)
    end
  end
  return nil
end

--- Stands for an option's name among the arguments of a format.
---@param name string such as "win_goal" or "rules.field[12]"
---@return craps.Part
function errors.option(name)
  return { option = name }
end

--- Adds a piece of a format, in which {max_memory} or {craps.simulate} is a term.
---@param parts craps.Part[]
---@param text string
local function add_wording(parts, text)
  local from = 1
  for start, term, after in text:gmatch "(){([%w_.']+)}()" do
    parts[#parts + 1] = text:sub(from, start - 1)
    parts[#parts + 1] = { term = term }
    from = after
  end
  parts[#parts + 1] = text:sub(from)
end

---@param problem craps.Problem
---@param directive string such as "%d"
---@param argument any
local function add_argument(problem, directive, argument)
  local parts = problem.parts
  if getmetatable(argument) == Problem then
    table.move(argument.parts, 1, #argument.parts, #parts + 1, parts)
  elseif type(argument) == "table" then
    parts[#parts + 1] = argument
    problem.option = problem.option or argument.option
  else
    parts[#parts + 1] = directive:format(argument)
  end
end

--- Like string.format. An argument for %s may also be an `errors.option`, or another Problem.
---@param format string
---@param ... any
---@return craps.Problem
function errors.new(format, ...)
  local problem = setmetatable({ code = "failed", parts = {} }, Problem)
  local parts = problem.parts
  local from, used = 1, 0
  for start, directive, after in format:gmatch "()(%%[-+ #.%d]*[%a%%])()" do
    add_wording(parts, format:sub(from, start - 1))
    from = after
    if directive == "%%" then
      parts[#parts + 1] = "%"
    else
      used = used + 1
      add_argument(problem, directive, (select(used, ...)))
    end
  end
  add_wording(parts, format:sub(from))
  return problem
end

--- The message. `name` gives the words for a term or an option, or nil to leave it as it is.
---@param problem craps.Problem
---@param name? fun(part: { term: string?, option: string? }): string?
---@return string
function errors.word(problem, name)
  local words = {}
  if problem.session then
    local place = "session %d, roll %d (seed %d): "
    words[1] = place:format(problem.session, problem.roll, problem.seed)
  elseif problem.roll then
    words[1] = ("roll %d: "):format(problem.roll)
  end
  words[#words + 1] = problem.place
  for _, part in ipairs(problem.parts) do
    words[#words + 1] = type(part) == "string" and part
      or name and name(part --[[@as table]])
      or part.term
      or part.option
  end
  words[#words + 1] = problem.label and (" (%s)"):format(problem.label)
  return table.concat(words)
end

---@param problem craps.Problem
---@return string
function Problem.__tostring(problem)
  return errors.word(problem)
end

--- Raises a Problem, blamed on the user's own line.
---@param problem craps.Problem
---@return any never
function errors.raise(problem)
  problem.place = problem.place or not problem.roll and caller() or nil
  error(problem)
end

--- The Problem that an error is, or was before it was worded. The C core blames its own caller,
--- which may be a line of the library.
---@param raised any
---@return craps.Problem?
local function recall(raised)
  local problem = core.recall(raised)
  if problem and problem.source and is_own(problem.source) then
    problem.source = nil
    problem.place = not problem.roll and caller() or nil
  end
  return problem
end

--- Whatever a pcall caught, as a Problem.
---@param raised any
---@return craps.Problem
function errors.caught(raised)
  local problem = recall(raised)
  if problem then
    return problem
  end
  local has_text = type(raised) == "string" or (debug.getmetatable(raised) or {}).__tostring
  local text = has_text and tostring(raised) or "it raised " .. core.show(raised)
  return setmetatable({ code = "raised", parts = { text } }, Problem)
end

--- Raises again what a pcall caught, adding which of several runs it came from.
---@param raised any
---@param label? string
function errors.blame(raised, label)
  if type(raised) == "string" or getmetatable(raised) == Problem then
    raised = errors.caught(raised)
    raised.label = label
  end
  error(raised, 0)
end

--- Raises a Problem at once as the string that a program expects. It is for code that a user calls
--- with no `errors.worded` between, such as a stock bot in play. It has no place, since a
--- strategy that looks at the stack cannot be compiled.
---@param problem craps.Problem
---@return any never
function errors.tell(problem)
  error(core.remember(errors.word(problem), problem), 0)
end

---@param ok boolean
---@param ... any
---@return any ...
local function leave(ok, ...)
  if ok then
    return ...
  end
  local problem = recall((...))
  error(problem and core.remember(errors.word(problem), problem) or (...), 0)
end

--- `f` as a program calls it: a Problem leaves it as a string.
---@generic F: function
---@param f F
---@return F
function errors.worded(f)
  return function(...)
    return leave(pcall(f, ...))
  end
end

local PACKED_FIELDS = { "code", "option", "place", "label", "session", "roll", "seed", "traceback" }

--- What a worker caught, as text for its parent. The culprit stays behind.
---@param raised any
---@return string
function errors.pack(raised)
  local problem, packed = errors.caught(raised), {}
  local function add(key, value)
    packed[#packed + 1] = ("zs"):pack(key, value)
  end
  for _, key in ipairs(PACKED_FIELDS) do
    if problem[key] then
      add(key, problem[key])
    end
  end
  for _, part in ipairs(problem.parts) do
    local kind = type(part) == "string" and "text" or next(part --[[@as table]])
    add("part " .. kind, kind == "text" and part or part[kind])
  end
  return table.concat(packed)
end

---@param packed string
---@return craps.Problem
function errors.unpack(packed)
  local problem, at = setmetatable({ parts = {} }, Problem), 1
  while at <= #packed do
    local key, value
    key, value, at = ("zs"):unpack(packed, at)
    local kind = key:match "^part (.*)"
    if kind then
      table.insert(problem.parts, kind == "text" and value or { [kind] = value })
    else
      local is_number = key == "session" or key == "roll" or key == "seed"
      problem[key] = is_number and tonumber(value) or value
    end
  end
  return problem
end

--- Returns a function that is true once Ctrl-C has come. The interpreter raises its own error, but
--- not in a coroutine, and a strategy's pcall may swallow it; it always drops its handler.
---@return fun(): boolean
function errors.watch_interrupt()
  local had_handler = core.handles_interrupts()
  return function()
    return had_handler and not core.handles_interrupts()
  end
end

--- Raises as the interpreter does for Ctrl-C.
function errors.interrupt()
  error("interrupted!", 0)
end

return errors
