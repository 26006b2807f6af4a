-- Runs the real craps command, as a user would, in a folder of its own.
--
--   local folder = command.folder()                 -- folder:remove() when done, or <close>
--   folder:write("mine.lua", "return function(t) end")
--   local ran = folder:run "sim mine.lua --rolls 5" -- { status, out, err }
--   command.run({ "play" }, { input = "23\n", env = { NO_COLOR = "1" } })
local command = {}

function command.quote(word)
  return "'" .. tostring(word):gsub("'", "'\\''") .. "'"
end

--- Nil if there is no such file.
function command.read_file(path)
  local file <close> = io.open(path, "rb")
  return file and file:read "a"
end

function command.write_file(path, text)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
end

local function first_line(script)
  local pipe <close> = assert(io.popen(script))
  return pipe:read "l"
end

command.ROOT = first_line "pwd"

-- A sanitizer's library is for craps alone: the shell's tools would fail its check for leaks.
local PRELOAD = os.getenv "LD_PRELOAD"

--- The interpreter and the command as a shell script names them. Scripts also have `craps`.
command.LUA = ("env %s%s"):format(
  PRELOAD and "LD_PRELOAD=" .. command.quote(PRELOAD) .. " " or "",
  os.getenv "CRAPS_LUA" or "lua5.4"
)
command.CRAPS = command.LUA .. " " .. command.quote(command.ROOT .. "/lua/bin/craps")

--- Runs a script of sh. Options: input, env, cwd. Returns { status, out, err }.
function command.shell(script, options)
  options = options or {}
  local input, err = os.tmpname(), os.tmpname()
  command.write_file(input, options.input or "")
  local lines = {
    "unset LD_PRELOAD LUA_PATH LUA_CPATH NO_COLOR",
    ('craps() { %s "$@"; }'):format(command.CRAPS),
    ("exec <%s 2>%s"):format(command.quote(input), command.quote(err)),
    ("cd %s || exit 99"):format(command.quote(options.cwd or ".")),
  }
  for name, value in pairs(options.env or {}) do
    lines[#lines + 1] = ("export %s=%s"):format(name, command.quote(value))
  end
  lines[#lines + 1] = script
  local pipe =
    assert(io.popen("LD_PRELOAD= exec sh -c " .. command.quote(table.concat(lines, "\n"))))
  local out = pipe:read "a"
  local _, how, code = pipe:close()
  local ran =
    { status = how == "signal" and 128 + code or code, out = out, err = command.read_file(err) }
  os.remove(input)
  os.remove(err)
  return ran
end

--- Runs craps. `arguments` is a list of words, or a string for the shell to split.
function command.run(arguments, options)
  if type(arguments) == "table" then
    local words = {}
    for i, word in ipairs(arguments) do
      words[i] = command.quote(word)
    end
    arguments = table.concat(words, " ")
  end
  return command.shell("craps " .. arguments, options)
end

local Folder = {}
Folder.__index = Folder

local function inside(folder, options)
  return setmetatable({ cwd = folder.path }, { __index = options })
end

function Folder:run(arguments, options)
  return command.run(arguments, inside(self, options))
end

function Folder:shell(script, options)
  return command.shell(script, inside(self, options))
end

--- Runs craps, which must succeed, with --format json. Returns the decoded output, and the run.
function Folder:json(arguments, options)
  local ran = self:run(arguments .. " --format json", options)
  assert(ran.status == 0, ran.err)
  return assert(require("dkjson").decode(ran.out)), ran
end

function Folder:write(name, text)
  command.write_file(self.path .. "/" .. name, text)
end

function Folder:read(name)
  return command.read_file(self.path .. "/" .. name)
end

--- The names of its files, hidden ones too, sorted and joined by spaces.
function Folder:names()
  return (self:shell("LC_ALL=C ls -A").out:gsub("\n$", ""):gsub("\n", " "))
end

function Folder:remove()
  command.shell("rm -rf " .. command.quote(self.path))
end
Folder.__close = Folder.remove

function command.folder()
  return setmetatable({ path = command.shell("mktemp -d").out:match "[^\n]+" }, Folder)
end

return command
