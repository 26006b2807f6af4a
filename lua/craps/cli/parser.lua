-- Builds the argparse parser from the declared commands and flags, and reads a command line.
local argparse = require "argparse"
local commands = require "craps.cli.commands"
local errors = require "craps.cli.errors"
local flags = require "craps.cli.flags"

local parser = {}

local SHELLS = { "bash", "zsh", "fish" }
local HELP_WIDTH = 80
local ABOUT = "Play craps, test betting strategies, and work out the odds exactly."
local EXAMPLES = {
  "craps edge",
  "craps sim iron_cross --bankroll 500 --min 10 --hours 3",
  "craps compare pass dont_pass --output report.html",
  "craps table",
}

---@param examples string[]
---@return string
local function epilog(examples)
  return "Examples:\n   " .. table.concat(examples, "\n   ")
end

--- The flags that a command takes.
---@param command craps.cli.Command
---@return craps.cli.Flag[]
function parser.flags_of(command)
  local names = (" %s %s traceback "):format(command.flags, command.unlisted or "")
  local own = {}
  for _, flag in ipairs(flags.ALL) do
    own[#own + 1] = names:find(" " .. flag.name:sub(3) .. " ", 1, true) and flag or nil
  end
  return own
end

--- argparse would print these itself and exit, where a failed write could not be reported.
---@param text string
local function answer(text)
  coroutine.yield(text:find "\n$" and text or text .. "\n")
end

---@param node table a parser or a command of argparse
local function add_help(node)
  node:add_help {
    description = "Show this help.",
    action = function()
      answer(node:get_help())
    end,
  }
end

---@param node table
---@param command craps.cli.Command
---@param with_choices boolean for completion; when parsing, our own messages are better
local function add_flags(node, command, with_choices)
  local groups = {}
  for _, flag in ipairs(parser.flags_of(command)) do
    local option = node:option(flag.name):hidden_name(flag.short or "")
    option:description(flag.help):args(flag.value and 1 or 0):count "*"
    option:hidden((command.unlisted or ""):find(flag.name:sub(3), 1, true) ~= nil)
    if flag.value then
      option:argname(flag.value)
    end
    if with_choices and flag.choices then
      option:choices(flag.choices)
    end
    if flag.heading then
      if #groups == 0 or groups[#groups][1] ~= flag.heading then
        groups[#groups + 1] = { flag.heading }
      end
      table.insert(groups[#groups], option)
    end
  end
  for _, group in ipairs(groups) do
    node:group(table.unpack(group))
  end
end

---@param root table
---@param command craps.cli.Command
---@param with_choices boolean
local function add_command(root, command, with_choices)
  local node = root:command(command.name)
  local usage = { "Usage: craps", command.name }
  for _, argument in ipairs(command.arguments) do
    node:argument(argument[2], argument[3]):target(argument[1]):args(argument.count or 1)
    usage[#usage + 1] = argument.count == "?" and "[" .. argument[2] .. "]" or argument[2]
  end
  node:summary(command.summary):description(command.description):epilog(epilog(command.examples))
  node:usage(table.concat(usage, " ") .. " [options]")
  node:target "chosen" -- by default its name, which may be a flag's too
  add_flags(node, command, with_choices)
  add_help(node)
end

---@param with_choices boolean
---@return table
local function build(with_choices)
  local root = argparse("craps", ABOUT):usage("Usage: craps COMMAND [arguments] [options]")
  root:epilog(epilog(EXAMPLES) .. "\n\n'craps COMMAND --help' gives a command's options.")
  root:command_target("command"):help_max_width(HELP_WIDTH):help_description_margin(26)
  add_help(root)
  root:flag("--version", "Show the version."):action(function()
    answer("craps " .. require("craps").version)
  end)
  for _, command in ipairs(commands) do
    add_command(root, command, with_choices)
  end
  local function complete(_, _, shell)
    local whole = build(true)
    answer(whole["get_" .. shell .. "_complete"](whole))
  end
  local completion = root:command("completion", "Print a completion script for a shell.")
  completion:argument("SHELL", "The shell."):choices(SHELLS):action(complete)
  completion:epilog(epilog {
    "source <(craps completion bash)",
    "craps completion zsh > ~/.zfunc/_craps   # a folder on fpath",
  })
  add_help(completion)
  root:option("--completion"):choices(SHELLS):action(complete):hidden(true)
  return root
end

---@param name? string
---@return craps.cli.Command?
local function command_named(name)
  for _, command in ipairs(commands) do
    if command.name == name then
      return command
    end
  end
  return nil
end

---@param list { name: string }[]
---@return string[]
local function names_of(list)
  local names = {}
  for i, item in ipairs(list) do
    names[i] = item.name
  end
  return names
end

--- Raises argparse's complaint, in one line that says what to do.
---@param message string
---@param command? craps.cli.Command
local function complain(message, command)
  local what, word = message:match "^unknown (%a+) '([^\n]*)'"
  local help = ("craps %s--help"):format(command and command.name .. " " or "")
  if what == "command" then
    errors.unknown(what, word, names_of(commands), help)
  elseif message == "a command is required" then
    errors.usage(
      "give a command ('%s' says what each does):\n%s",
      help,
      table.concat(names_of(commands), " ")
    )
  elseif what and flags.NAMED[word] then
    message = command and ("%s does not apply to 'craps %s'"):format(word, command.name)
      or word .. " must come after a command"
  elseif what then
    local names = command and names_of(parser.flags_of(command)) or { "--version" }
    errors.unknown(what, word, { "--help", table.unpack(names) }, help)
  end
  message = message:gsub("^option '(.-)' requires an argument", "%1 needs a value")
  errors.usage("%s (see '%s')", message, help)
end

--- Joins a flag to a negative number after it, which argparse would take for another flag.
--- Also lets `help` and `--traceback` come before the command.
---@param words string[]
---@return string[]
local function prepare(words)
  local joined = {}
  for _, word in ipairs(words) do
    local flag = flags.NAMED[joined[#joined]]
    if flag and flag.value and (word:find "^%-[%d.$]" or word == "-inf" or word == "-nan") then
      joined[#joined] = flag.name .. "=" .. word
    else
      joined[#joined + 1] = word
    end
  end
  if joined[1] == "help" then
    return joined[2] and { joined[2], "--help" } or { "--help" }
  elseif joined[1] == "--traceback" and joined[2] then
    joined[1], joined[2] = joined[2], joined[1]
  end
  return joined
end

--- The value of a flag that may be repeated only with the same text.
---@param flag craps.cli.Flag
---@param texts string[]
---@return any
local function read_single(flag, texts)
  for _, text in ipairs(texts) do
    if text == "" then
      errors.usage("%s needs a value", flag.name)
    elseif text ~= texts[1] then
      errors.usage("%s is given more than once", flag.name)
    end
  end
  return texts[1] and flag.read and flag.read(texts[1], flag.name) or texts[1]
end

--- The command and its arguments; or for the help and the like, only a text to print.
--- `typed` among the arguments has each flag that was given: its first text, or true for a switch.
---@param words string[]
---@return craps.cli.Command?
---@return table|string
function parser.read(words)
  local root = build(false)
  local prepared = prepare(words)
  local ok, args = coroutine.wrap(root.pparse)(root, prepared) -- `answer` yields its text
  if type(ok) == "string" then
    return nil, ok
  elseif not ok then
    complain(args, command_named(prepared[1]))
  end
  local command = assert(command_named(args.command))
  args.typed = {}
  for _, flag in ipairs(parser.flags_of(command)) do
    local key = flag.key
    if flag.value then -- argparse gives a list of texts
      args.typed[key] = args[key][1]
      args[key] = flag.repeats and args[key] or read_single(flag, args[key])
    else -- and for a switch, a count
      args[key] = args[key] > 0 or nil
      args.typed[key] = args[key]
    end
  end
  return command, args
end

return parser
