-- The globals of one run of a user's file. They are its own, and so are the modules that it
-- requires, whenever it does: two strategies, or two copies of one, share nothing.
local files = require "craps.cli.files"
local internal = require "craps.internal"

local system = internal.system

local globals = { MEBIBYTES = 64 }

--- Stands for the file's folder in a search path, where a ? or a ; in its name would be misread.
local FOLDER = "\0"

local BESIDE = "%s?.lua;%s?/init.lua;./?.lua;./?/init.lua;"

local COPIED = { "coroutine", "debug", "io", "os", "string", "table", "utf8" }

--- What `math.random` starts from, so that a run repeats.
local seeds = { 1, 1 }

---@param seed integer
---@param part integer which of the shards it is
function globals.seed(seed, part)
  seeds = { seed, part }
end

--- As they were before any file was loaded.
local LIBRARIES = {}
for _, name in ipairs(COPIED) do
  LIBRARIES[name] = internal.data.with(_G[name])
end

--- A function that a file adds to its `string` also becomes a method, which all strings share.
local ADDS_METHODS = {
  __newindex = system.opaque(function(own_string, name, value)
    rawset(own_string, name, value)
    getmetatable("").__index[name] = value
  end),
}

--- As `load`, for the text of a file as an editor may save it.
---@param text string
---@param path string
---@param environment table
---@return function?, string?
function globals.compile(text, path, environment)
  local code = text:gsub("^\u{FEFF}", ""):gsub("^#[^\n]*", "")
  return load(code, "@" .. path, "t", environment)
end

--- As `package.searchpath`, but the folder may have any name.
---@param name string
---@param search string
---@param folder string
---@return string?
local function find_module(name, search, folder)
  local marks = { ["?"] = name:gsub("%.", "/"), [FOLDER] = folder }
  local masked = folder == "" and search or search:gsub(folder:gsub("%p", "%%%0"), FOLDER)
  for template in masked:gmatch "[^;]+" do
    local path = template:gsub("[?%z]", marks)
    if files.exists(path) then
      return path
    end
  end
  return nil
end

--- True if a module is in this folder or in the current one.
---@param name string
---@param folder string
---@return boolean
function globals.is_beside(name, folder)
  return find_module(name, BESIDE:format(folder, folder), folder) ~= nil
end

--- The first searcher after `package.preload`.
---@param own table the globals
---@param folder string
---@param texts table<string, string>
---@return fun(name: string): function|string, string?
local function file_searcher(own, folder, texts)
  local own_package = own.package
  return function(name)
    local path = find_module(name, own_package.path, folder)
    if not path then
      return ("no file %s%s.lua, and none on package.path"):format(folder, (name:gsub("%.", "/")))
    end
    texts[name] = files.read(path, globals.MEBIBYTES)
    local chunk, message = globals.compile(texts[name], path, own)
    return chunk or error(message, 0), path
  end
end

--- As `require`, with this `package`.
---@param own_package table
---@return fun(name: string): any, any
local function requirer(own_package)
  local loaded = own_package.loaded
  return function(name)
    if type(name) ~= "string" then
      error(("require takes a module's name, not %s"):format(internal.check.show(name)), 3)
    elseif loaded[name] then
      return loaded[name]
    elseif (name .. "."):find "^craps%." then
      return require(name)
    end
    local misses = { ("module '%s' not found:"):format(name) }
    for _, searcher in ipairs(own_package.searchers) do
      local loader, origin = searcher(name)
      if type(loader) == "function" then
        local module = loader(name, origin)
        if module ~= nil or loaded[name] == nil then
          loaded[name] = module == nil or module
        end
        return loaded[name], origin
      end
      misses[#misses + 1] = loader
    end
    error(table.concat(misses, "\n\t"), 3)
  end
end

---@param own table the globals
---@param folder string
---@param texts table<string, string>
local function add_package(own, folder, texts)
  own.package = internal.data.with(package)
  local own_package = own.package
  own_package.path = BESIDE:format(folder, folder) .. package.path
  own_package.preload = {}
  own_package.loaded = { _G = own, package = own_package, math = own.math }
  for _, name in ipairs(COPIED) do
    own_package.loaded[name] = own[name]
  end
  own_package.searchers = {
    function(name)
      return own_package.preload[name], ":preload:"
    end,
    file_searcher(own, folder, texts),
    function(name)
      package.cpath = own_package.cpath
      return package.searchers[3](name) -- Lua's own, for a module in C
    end,
  }
  own.require = system.opaque(requirer(own_package))
end

--- Code that a file loads in other ways has the file's globals too.
---@param own table
local function add_loaders(own)
  own.load = system.opaque(function(chunk, name, mode, ...)
    return load(chunk, name, mode or "bt", select("#", ...) == 0 and own or ...)
  end)
  own.loadfile = system.opaque(function(path, mode, ...)
    return loadfile(path, mode or "bt", select("#", ...) == 0 and own or ...)
  end)
  own.dofile = system.opaque(function(path)
    return assert(loadfile(path, "bt", own))()
  end)
end

--- In place of os.exit, with which a strategy could end the command as a success with no result.
local function refuse_to_exit()
  error("os.exit would lose the result; t:leave() ends a session, and error() stops the run", 3)
end

---@param folder string that of the file: empty, or with a separator at its end
---@return table globals
---@return table<string, string> texts those of the modules that it has loaded, by name
function globals.new(folder)
  local own, texts = internal.data.with(_G --[[@as table]]), {}
  for _, name in ipairs(COPIED) do
    own[name] = internal.data.with(LIBRARIES[name])
  end
  setmetatable(own.string, ADDS_METHODS)
  own._G = own
  own.pairs = internal.sorted_pairs
  own.next = internal.sorted_next
  own.os.exit = system.opaque(refuse_to_exit)
  own.math = system.new_math()
  own.math.randomseed(table.unpack(seeds))
  add_package(own, folder, texts)
  add_loaders(own)
  return own, texts
end

return globals
