-- Where a result goes: standard output, or a file that is written whole or not at all.
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"
local internal = require "craps.internal"

local data, system = internal.data, internal.system

---@class craps.cli.Output
---@field format string
---@field name string for messages
---@field stream? file* written in place: standard output, a device or a pipe
---@field wanted? string the path as given; nil for standard output
---@field named string[] what the parameters may name
---@field path? string a file to replace, links followed
local Output = {}
Output.__index = Output

local EXTENSIONS = { json = "json", csv = "csv", html = "html", htm = "html" }
local PLAIN_EXTENSIONS = { txt = true, text = true, log = true, out = true }

---@param args table
---@param own? string the extension of a format that only this command writes
---@return string
local function choose_format(args, own)
  local extension = select(2, files.split(args.output or "")):lower():match ".%.(%a[%a%d]*)$"
  local implied = EXTENSIONS[extension] or extension == own and own or nil
  local format = args.format or implied or args.shard and "json"
  if implied and implied ~= format then
    errors.usage("--format %s contradicts --output %s", format, args.output)
  elseif args.shard and format ~= "json" then
    errors.usage("--shard writes JSON for craps merge, so it cannot write %s", format)
  elseif not format and extension and not PLAIN_EXTENSIONS[extension] then
    errors.usage("--output: '.%s' is not .txt, .json, .csv or .html, so give --format", extension)
  end
  return format or "text"
end

---@param ok any
---@param reason? string
---@return any ok
function Output:insist(ok, reason)
  return ok or errors.fail("cannot write %s: %s", self.name, reason)
end

--- Such a path stands for a file that the shell has opened, perhaps to append to it.
---@param path string
---@return boolean
local function is_descriptor(path)
  return path == "/dev/stderr"
    or (path:find "^/dev/fd/%d+$" or path:find "^/proc/%w+/fd/%d+$") ~= nil
end

--- Each value of a parameter as it was typed, and each item of it if it is a list or a table.
---@param args table
---@return string[]
local function parameter_values(args)
  local strategies = args.strategies or { args.strategy }
  local values = {}
  for _, text in ipairs(data.concat(args.set or {}, args.vary or {}, strategies)) do
    local value = text:match "=(.*)" or ""
    values[#values + 1] = value
    for _, item in ipairs { '[^,=%[%]{}"]+', '"(.-)"' } do
      for word in value:gmatch(item) do
        values[#values + 1] = word
      end
    end
  end
  return values
end

--- A reader that has left wants no more, which is no failure.
---@param text string
function Output:write_in_place(text)
  local ok, reason, code = system.write(self.stream, text)
  self:insist(ok or code == system.BROKEN_PIPE, reason)
end

--- Checks that the result can be written, before the work of making it.
function Output:prepare()
  local path = self.wanted
  local status = path and system.status(path)
  if not path then
    self:insist(self.stream, "it is closed")
  elseif status and status.kind ~= "file" or is_descriptor(path) then
    self.stream = self:insist(files.open(path, "ab"))
  else
    self.stream = nil
    self.path = self:insist(files.writable(path, function()
      files.protect_inputs(path, "--output", self.named)
    end))
  end
  if self.stream then
    self:write_in_place ""
  end
end

--- A finished result is not lost with its folder or its disk, if it fits among the temporary files.
---@param text string
function Output:write(text)
  if self.stream then
    return self:write_in_place(text)
  end
  local ok, reason, is_kept = files.replace(self.path, text)
  local spare = not ok and not is_kept and os.tmpname()
  if spare and files.replace(spare, text) then
    reason = ("%s; it is kept in %s"):format(reason, spare)
  elseif spare then
    system.remove(spare)
  end
  self:insist(ok, reason)
end

--- True for any name of the file that standard output goes to.
---@param path? string
---@return boolean
local function is_standard_output(path)
  if not path or path == "-" or path == "/dev/stdout" then
    return true
  end
  local status, own = system.status(path), system.status(io.stdout)
  return status ~= nil and own ~= nil and status.identity == own.identity
end

--- From here on, whatever a user's own code prints goes to standard error.
---@param args table
---@param own_format? string
---@return craps.cli.Output
function Output.new(args, own_format)
  return setmetatable({
    format = choose_format(args, own_format),
    name = args.output ~= "-" and args.output or "standard output",
    wanted = not is_standard_output(args.output) and args.output or nil,
    named = parameter_values(args),
    stream = system.divert_output(),
  }, Output)
end

return Output
