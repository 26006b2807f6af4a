-- The command line: reads it, runs the command, writes the report and exits.
local Output = require "craps.cli.output"
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"
local globals = require "craps.cli.globals"
local internal = require "craps.internal"
local options = require "craps.cli.options"
local parser = require "craps.cli.parser"
local terminal = require "craps.cli.terminal"
local wording = require "craps.cli.wording"

local system = internal.system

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
  output:write(reports.render(report, output.format, terminal.style(output.stream)))
  if output.format ~= "text" or output.path then
    for _, warning in ipairs(reports.warnings(report)) do
      errors.warn("%s", warning)
    end
    if report.partial and errors.interrupted() then
      errors.say "interrupted: the result is partial"
    end
  end
  if output.path and system.terminal_width(io.stderr) then
    errors.say("wrote %s", output.name)
  end
end

--- A command's module checks the arguments and reads the files. It returns the work that is left,
--- which starts only once the output is known to be writable.
---@param command craps.cli.Command
---@param args table
---@param words string[]
---@return integer status
local function run_for_report(command, args, words)
  local output = Output.new(args, command.own_format)
  globals.seed(args.seed or 1, args.shard and args.shard.index or args.first or 1)
  local work = require("craps.cli.commands." .. args.command)(args, output.format)
  output:prepare()
  local report = work()
  os.setlocale "C" -- a strategy may have changed it in play
  if not report then
    errors.say "interrupted before there was any result"
    return errors.INTERRUPTED
  end
  report.command = quoted(words)
  report.pace = args.pace or report.pace
  write_report(report, output)
  return errors.interrupted() and errors.INTERRUPTED or report.failed and errors.FAILED or 0
end

---@param args table
---@return integer status
local function converse(args)
  local given = options.checked_house(args)
  if args.record then
    files.protect_inputs(args.record, "--record")
  end
  local context = internal.data.with(given, terminal.style(io.stdout))
  context.interactive = system.terminal_width(io.stdin) ~= nil
  local status = require("craps.cli." .. args.command)(args, context)
  require("craps.cli.console").flush()
  return status
end

---@param words string[]
---@param read { args: table? } gets the command line, once that is understood
---@return integer status
local function run(words, read)
  local command, args = parser.read(words)
  if command then
    ---@cast args table
    read.args = args
    local converses = command.converses and command.converses(args)
    return converses and converse(args) or run_for_report(command, args, words)
  end
  local output = Output.new {}
  output:prepare()
  output:write(args --[[@as string]])
  return 0
end

---@param problem craps.cli.Problem
---@param words string[]
---@param args? table
local function explain(problem, words, args)
  local message = wording.of_error(problem, args)
  for _, word in ipairs(words) do
    if word == "--traceback" then
      return errors.say("%s\n%s", message, problem.traceback)
    end
  end
  errors.say("%s", message)
end

---@param arguments string[]
return function(arguments)
  local words = system.begin_command(arguments)
  local read = {}
  local ok, outcome = xpcall(run, errors.catch, words, read)
  if not ok and errors.interrupted() then
    errors.say "interrupted"
    outcome = errors.INTERRUPTED
  elseif not ok then
    local problem = outcome --[[@as craps.cli.Problem]]
    explain(problem, words, read.args)
    outcome = problem.status or errors.FAILED
  end
  if outcome == errors.INTERRUPTED then
    system.die_of_interrupt()
  end
  os.exit(outcome)
end
