-- A user's Lua file: a strategy or a variant. Each run of it has globals of its own, and its own
-- copies of the modules beside it, so that two strategies, or two copies of one, share nothing.
local check = require "craps.base.check"
local errors = require "craps.cli.errors"
local files = require "craps.cli.files"

---@class craps.cli.Program
---@field path string
---@field text string
---@field modules string the text of those that it loaded when it last ran
---@field search string where they are looked for
local Program = {}
Program.__index = Program

local MEBIBYTES = 64

---@param path string
---@return craps.cli.Program
function Program.read(path)
  local folder = path:match "^(.*)/" or "."
  local search = ("%s/?.lua;%s/?/init.lua;./?.lua;./?/init.lua"):format(folder, folder)
  local self = { path = path, text = files.read(path, MEBIBYTES), modules = "", search = search }
  package.path = package.path .. ";" .. search -- for a strategy that requires as it plays
  return setmetatable(self, Program)
end

---@return function
function Program:compile()
  local globals = setmetatable({}, { __index = _G })
  globals._G = globals
  local code = self.text:gsub("^\u{FEFF}", ""):gsub("^#[^\n]*", "")
  local chunk, message = load(code, "@" .. self.path, "t", globals)
  local has_line = tostring(message):find ":%d+:"
  return chunk or errors.fail("%s%s", has_line and "" or self.path .. ": ", message)
end

--- Unloads the user's modules that are not in `loaded`, and notes their text.
---@param loaded table<any, boolean>
function Program:release_modules(loaded)
  self.modules = ""
  for _, name in ipairs(check.keys(package.loaded)) do
    local is_new = not loaded[name] and type(name) == "string" and not name:find "^craps%."
    local path = is_new and package.searchpath(name, self.search)
    if path then
      self.modules, package.loaded[name] = self.modules .. files.read(path, MEBIBYTES), nil
    end
  end
end

--- Calls its chunk. An error names the file, even if it has no line.
---@param chunk function
---@param ... any
---@return any
function Program:run(chunk, ...)
  local usual_path, loaded = package.path, {}
  for name in pairs(package.loaded) do
    loaded[name] = true
  end
  local own_path = self.search .. ";" .. usual_path
  package.path = own_path
  local value = errors.amending(function(problem)
    problem.status = errors.FAILED
    if not problem.message:find ":%d+: " then
      problem.message = self.path .. ": " .. problem.message
    end
  end, chunk, ...)
  package.path = package.path == own_path and usual_path or package.path
  self:release_modules(loaded)
  return value
end

return Program
