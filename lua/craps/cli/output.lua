-- Where a result goes: standard output, or a file that is written whole or not at all.
local core = require "craps.core"
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"
local terminal = require "craps.cli.terminal"

---@class craps.cli.Output
---@field format string
---@field name string for messages
---@field stream? file* written in place: standard output, a device or a pipe
---@field path? string a file to replace, links followed
local Output = {}
Output.__index = Output

local EXTENSIONS = { json = "json", csv = "csv", html = "html", htm = "html" }
local PLAIN_EXTENSIONS = { txt = true, text = true, log = true, out = true }
local STANDARD_OUTPUT =
  { ["-"] = true, ["/dev/stdout"] = true, ["/dev/fd/1"] = true, ["/proc/self/fd/1"] = true }
local LINK_LIMIT, NAME_LIMIT = 40, 255
local PROBE = ("\n"):rep(512)

---@param args table
---@return string
local function choose_format(args)
  local extension = (args.output or ""):lower():match "[^/]%.(%a[%a%d]*)$"
  local implied = EXTENSIONS[extension]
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
  return STANDARD_OUTPUT[path]
    or path:find "^/dev/fd/%d+$" ~= nil
    or path:find "^/proc/%w+/fd/%d+$" ~= nil
end

--- Renaming over a link would replace the link, and not the file that it points to.
---@param path string
---@return string
function Output:follow_links(path)
  for _ = 1, LINK_LIMIT do
    local target = not is_descriptor(path) and core.read_link(path)
    if not target then
      return path
    end
    path = target:find "^/" and target or (path:match "^.*/" or "") .. target
  end
  return self:insist(nil, "Too many levels of symbolic links")
end

--- Writes a temporary file beside the real one, and with `keep` renames it to that.
---@param text string
---@param keep boolean
function Output:write_beside(text, keep)
  local temporary = ("%s.craps-%016x.tmp"):format(self.path:match "^.*/" or "", core.entropy())
  local _ <close> = setmetatable({}, {
    __close = function()
      os.remove(temporary)
    end,
  })
  local file <close> = self:insist(files.open(temporary, "wb"))
  local old = core.file_status(self.path)
  if old then
    core.set_mode(file, old.mode)
  end
  self:insist(core.write(file, text, keep))
  if keep then
    self:insist(os.rename(temporary, self.path))
  end
end

---@param path string
function Output:aim_at(path)
  local status, reason = core.file_status(path)
  if status and (status.kind ~= "file" or is_descriptor(path)) then
    self.stream = self:insist(files.open(path, "ab"))
    return
  elseif status then
    self:insist(files.open(path, "ab")):close() -- a rename would replace even a read-only file
  else
    self:insist(not path:find "/$" and #path:match "[^/]*$" <= NAME_LIMIT, reason)
  end
  self.path, self.stream = path, nil
  self:write_beside(PROBE, false)
end

--- Checks that the result can be written, before the work of making it.
---@param path? string
function Output:prepare(path)
  self.name = path ~= "-" and path or self.name
  local target = self:follow_links(path or "-")
  if STANDARD_OUTPUT[target] then
    self:insist(self.stream, "it is closed")
  else
    files.protect_inputs(path --[[@as string]], "--output")
    self:aim_at(target)
  end
  if self.stream then
    self:insist(core.write(self.stream, ""))
  end
end

---@return craps.report.Options
function Output:style()
  return terminal.style(self.stream)
end

---@param text string
function Output:write(text)
  if self.stream then
    self:insist(core.write(self.stream, text))
  else
    self:write_beside(text, true)
  end
end

--- From here on, whatever a user's own code prints goes to standard error.
---@param args table
---@return craps.cli.Output
function Output.new(args)
  local self = { format = choose_format(args), name = "standard output" }
  self.stream = core.divert_output()
  return setmetatable(self, Output)
end

return Output
