-- The command line: reads it, runs the command, writes the report and exits.
local Output = require "craps.cli.output"
local core = require "craps.core"
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"
local houses = require "craps.game.house"
local options = require "craps.cli.options"
local parser = require "craps.cli.parser"
local terminal = require "craps.cli.terminal"
local wording = require "craps.cli.wording"

local exit = os.exit

--- In place of os.exit, with which a strategy could end the command as a success with no result.
local function refuse_to_exit()
  error("os.exit would lose the result; t:leave() ends a session, and error() stops the run", 2)
end

--- The command as a shell takes it.
---@param words string[]
---@return string
local function quoted(words)
  local line = { "craps" }
  for i, word in ipairs(words) do
    line[i + 1] = word:find "^[%w_+=:,./%%@-]+$" and word or "'" .. word:gsub("'", "'\\''") .. "'"
  end
  return table.concat(line, " ")
end

---@param report table
---@param output craps.cli.Output
local function write_report(report, output)
  local reports = require "craps.report"
  if output.format == "json" then
    output:write(require("craps.report.json").encode(require("craps.report.schema").of(report)))
  else
    output:write(reports.render(report, output.format, output:style()))
  end
  if output.format ~= "text" or output.path then
    for _, warning in ipairs(reports.warnings(report)) do
      errors.warn("%s", warning)
    end
    if report.partial and errors.interrupted() then
      errors.say "interrupted: the result is partial"
    end
  end
  if output.path and core.terminal_width(io.stderr) then
    errors.say("wrote %s", output.name)
  end
end

--- A command's module checks the arguments and reads the files. It returns the work that is left,
--- which starts only once the output is known to be writable.
---@param args table
---@param words string[]
---@return integer status
local function run_for_report(args, words)
  local output = Output.new(args)
  rawset(os, "exit", refuse_to_exit)
  math.randomseed(args.seed or 1, args.shard and args.shard.index or args.first or 1)
  local work = require("craps.cli.commands." .. args.command)(args, output.format)
  output:prepare(args.output)
  local report = work()
  if not report then
    errors.say "interrupted before there was any result"
    return errors.INTERRUPTED
  end
  report.command = quoted(words)
  write_report(report, output)
  return errors.interrupted() and errors.INTERRUPTED or 0
end

---@param args table
---@return integer status
local function converse(args)
  local context, style = options.house(args), terminal.style(io.stdout)
  options.check(args, houses.find, context)
  if args.record then
    files.protect_inputs(args.record, "--record")
  end
  context.colour, context.width, context.unicode = style.colour, style.width, style.unicode
  core.ignore_closed_pipes()
  context.interactive = core.terminal_width(io.stdin) ~= nil
  local status = require("craps.cli." .. args.command)(args, context)
  local ok, reason = core.write(io.stdout, "")
  return ok and status or errors.fail("cannot write standard output: %s", reason)
end

---@param words string[]
---@return integer status
local function run(words)
  core.ignore_echoes()
  local command, args = parser.read(words)
  if command then
    ---@cast args table
    return command.converses and converse(args) or run_for_report(args, words)
  end
  local output = Output.new {}
  output:prepare()
  output:write(args --[[@as string]])
  return 0
end

---@param problem craps.cli.Problem
---@param words string[]
local function explain(problem, words)
  for _, word in ipairs(words) do
    if word == "--traceback" then
      return errors.say("%s\n%s", problem.message, require "craps.cli.traceback"(problem))
    end
  end
  errors.say("%s", wording.of_error(problem.message))
end

---@param words string[]
return function(words)
  local ok, outcome = xpcall(run, errors.catch, words)
  if ok then
    exit(outcome)
  elseif errors.interrupted() then
    errors.say "interrupted"
    exit(errors.INTERRUPTED)
  end
  local problem = outcome --[[@as craps.cli.Problem]]
  explain(problem, words)
  exit(problem.status or errors.FAILED)
end
