-- The files that a command reads and writes. It remembers the first, so that none is written over.
local errors = require "craps.cli.errors"
local internal = require "craps.internal"

local system = internal.system

local files = { open = system.open }

local BLOCK = 1 << 20
local TEMPORARY = "craps-"
local TRIAL = ("\n"):rep(512) -- an empty file would fit on a full disk

--- What ends the name of a folder in a path: on Windows also a backslash, or a drive's colon.
local SEPARATOR = package.config:sub(1, 1) == "\\" and "[/\\:]" or "/"

---@type table<string, boolean> by identity
local inputs = {}

--- What to call a file in messages.
---@param path string
---@return string
function files.name(path)
  return path == "-" and "standard input" or path
end

---@param path string
---@return boolean
function files.exists(path)
  local status = system.status(path)
  return status ~= nil and status.kind ~= "directory"
end

---@param path string
---@return boolean
function files.is_folder(path)
  local status = system.status(path)
  return status ~= nil and status.kind == "directory"
end

--- A path's folder, which is empty or ends in a separator, and its last name.
---@param path string
---@return string folder
---@return string name
function files.split(path)
  local folder = path:match("^.*" .. SEPARATOR) or ""
  return folder, path:sub(#folder + 1)
end

--- True if a word that names nothing was surely meant as a file.
---@param word string
---@return boolean
function files.looks_like_path(word)
  return word:find "%." ~= nil or files.split(word) ~= ""
end

--- Raises if writing to this path would destroy a file that has been read, or one of `named`.
---@param path string
---@param flag string
---@param named? string[] the values of parameters, any of which a strategy may take for a path
function files.protect_inputs(path, flag, named)
  local status = system.status(path)
  if not status or status.kind ~= "file" then
    return
  elseif inputs[status.identity] then
    errors.usage("%s %s would overwrite a file that this command reads", flag, path)
  end
  for _, word in ipairs(named or {}) do
    if (system.status(word) or {}).identity == status.identity then
      errors.usage("%s %s would overwrite a file that a parameter names", flag, path)
    end
  end
end

--- A pipe has no size to check first, so this stops as soon as there is too much.
---@param file file*
---@param mebibytes integer
---@return string?, string?
local function read_up_to(file, mebibytes)
  local status = system.status(file)
  local blocks, size = {}, 0
  if status and status.kind == "file" then
    inputs[status.identity] = true
  end
  while math.max(size, status and status.size or 0) <= mebibytes << 20 do
    local block, reason = file:read(BLOCK)
    if reason then
      return nil, reason
    end
    blocks[#blocks + 1] = block
    size = size + #(block or "")
    if not block or #block < BLOCK then
      return size <= mebibytes << 20 and table.concat(blocks) or nil
    end
  end
  return nil
end

--- All of a file, or nil and the Problem; "-" is standard input.
---@param path string
---@param mebibytes integer the limit
---@return string?
---@return craps.Problem?
function files.try_read(path, mebibytes)
  ---@type file*?, string?, string?
  local file, reason, text = io.stdin, nil, nil
  if path ~= "-" then
    file, reason = files.open(path, "rb")
  end
  if file then
    local _ <close> = path ~= "-" and file or nil
    text, reason = read_up_to(file, mebibytes)
  end
  if text then
    return text
  end
  local name = files.name(path)
  if reason then
    return nil, internal.errors.new("cannot read %s: %s", name, reason)
  end
  return nil, internal.errors.new("%s: the file is over the limit of %d MiB", name, mebibytes)
end

---@param path string
---@param mebibytes integer
---@return string
function files.read(path, mebibytes)
  local text, problem = files.try_read(path, mebibytes)
  return text or errors.fail("%s", problem)
end

--- Adds to a file that is open to append: all of the text, or none of it.
---@param file file*
---@param text string
---@return true?
---@return string? reason
function files.append(file, text)
  local before = system.status(file)
  local ok, reason = system.write(file, text)
  if not ok and before then
    system.truncate(file, before.size)
  end
  return ok, reason
end

--- Finds out whether `files.replace` could write to a path, and leaves all as it was. Returns the
--- file's real path, since a rename over a link would replace the link.
---@param path string
---@param while_open? function is called while the file exists, and may raise
---@return string? real
---@return string? reason
function files.writable(path, while_open)
  local is_new = not system.status(path)
  local file, reason = files.open(path, "ab") -- a rename would replace even a read-only file
  if not file then
    return nil, reason
  end
  file:close()
  local real = assert(system.real_path(path))
  local _ <close> = setmetatable({}, {
    __close = function()
      return is_new and system.remove(real)
    end,
  })
  if while_open then
    while_open()
  end
  local trial, cause = system.write_temporary(files.split(real) .. TEMPORARY, real, TRIAL)
  return trial and system.remove(trial) and real, cause
end

--- Writes a file whole or not at all: beside its place, then renamed. If only the rename fails, the
--- reason names the file that holds the text.
---@param path string
---@param text string
---@return true?
---@return string? reason
---@return boolean? is_kept
function files.replace(path, text)
  local real = system.real_path(path) or path
  local temporary, reason = system.write_temporary(files.split(real) .. TEMPORARY, real, text)
  if not temporary then
    return nil, reason
  end
  local ok, cause = system.replace(temporary, real)
  return ok, cause and ("%s; it is kept in %s"):format(cause, temporary), true
end

return files
