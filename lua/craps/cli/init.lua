-- The command line: reads it, runs the command, writes the report and exits.
local Output = require "craps.cli.output"
local core = require "craps.core"
local errors = require "craps.cli.errors"
local houses = require "craps.house"
local options = require "craps.cli.options"
local parser = require "craps.cli.parser"
local terminal = require "craps.cli.terminal"

--- What the library's messages call things, and what the command line does.
local TERMS = {
  { "craps%.simulate", "'craps sim'" },
  { "craps%.exact", "'craps exact'" },
  { "%f[%w_]max_memory%f[^%w_]", "--max-memory" },
  { "set 'rolls'", "set --rolls" },
}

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
    output:write(require("craps.cli.json").encode(require("craps.cli.document").of(report)))
  else
    output:write(reports.render(report, output.format, output:style()))
  end
  if output.format ~= "text" then
    for _, warning in ipairs(reports.warnings(report)) do
      errors.warn("%s", warning)
    end
  end
end

--- A command's module checks the arguments and reads the files. It returns the work that is left,
--- which starts only once the output is known to be writable.
---@param args table
---@param words string[]
---@return integer status
local function run_for_report(args, words)
  local output = Output.new(args)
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
  context.colour, context.width, context.unicode = style.colour, style.width, style.unicode
  context.interactive = core.terminal_width(io.stdin) ~= nil
  local status = require("craps.cli." .. args.command)(args, context)
  local ok, reason = core.write(io.stdout, "")
  return ok and status or errors.fail("cannot write standard output: %s", reason)
end

---@param words string[]
---@return integer status
local function run(words)
  local command, args = parser.read(#words > 0 and words or { "--help" })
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
  local message = problem.message
  for _, term in ipairs(TERMS) do
    message = message:gsub(term[1], term[2])
  end
  for _, word in ipairs(words) do
    if word == "--traceback" then
      return errors.say("%s\n%s", message, problem.traceback)
    end
  end
  errors.say("%s", message:match "^[^\n]*\n?[^\n]*")
end

---@param words string[]
return function(words)
  local ok, outcome = xpcall(run, errors.catch, words)
  if ok then
    os.exit(outcome)
  elseif errors.interrupted() then
    errors.say "interrupted"
    os.exit(errors.INTERRUPTED)
  end
  explain(outcome, words)
  os.exit(outcome.status or errors.FAILED)
end
