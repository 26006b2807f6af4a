-- Reads the files that a command is given, and remembers them so that none is written over.
local core = require "craps.core"
local craps = require "craps"
local errors = require "craps.cli.errors"

local files = {}

local ROLL_MEBIBYTES = 64
local BLOCK = 1 << 20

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
  local status = core.file_status(path)
  return status ~= nil and status.kind ~= "directory"
end

--- True if a word that names nothing was surely meant as a file.
---@param word string
---@return boolean
function files.looks_like_path(word)
  return word:find "[./]" ~= nil
end

--- Raises if writing to this path would destroy a file that has been read.
---@param path string
---@param flag string
function files.protect_inputs(path, flag)
  local status = core.file_status(path)
  if status and inputs[status.identity] then
    errors.usage("%s %s would overwrite a file that this command reads", flag, path)
  end
end

--- io.open, with a reason that does not repeat the path.
---@param path string
---@param mode string
---@return file*?, string?
function files.open(path, mode)
  local file, reason = io.open(path, mode)
  return file, reason and reason:sub(#path + 3)
end

--- A pipe has no size to check first, so this stops as soon as there is too much.
---@param file file*
---@param mebibytes integer
---@return string?, string?
local function read_up_to(file, mebibytes)
  local status = core.file_status(file)
  local blocks, size = {}, 0
  if status and status.kind == "file" then
    inputs[status.identity] = true
  end
  while math.max(size, status and status.size or 0) <= mebibytes << 20 do
    local block, reason = file:read(BLOCK)
    if reason then
      return nil, reason
    end
    blocks[#blocks + 1], size = block, size + #(block or "")
    if not block or #block < BLOCK then
      return size <= mebibytes << 20 and table.concat(blocks) or nil
    end
  end
  return nil
end

--- All of a file; "-" is standard input.
---@param path string
---@param mebibytes integer the limit
---@return string
function files.read(path, mebibytes)
  ---@type file*?, string?, string?
  local file, reason, text = io.stdin, nil, nil
  if path ~= "-" then
    file, reason = files.open(path, "rb")
  end
  if file then
    local _ <close> = path ~= "-" and file or nil
    text, reason = read_up_to(file, mebibytes)
  end
  if reason then
    errors.fail("cannot read %s: %s", files.name(path), reason)
  elseif not text then
    errors.fail("%s: the file is over the limit of %d MiB", files.name(path), mebibytes)
  end
  return text --[[@as string]]
end

---@param path string
---@param layout? craps.RollLayout
---@return craps.Throw[]
function files.read_rolls(path, layout)
  local text = files.read(path, ROLL_MEBIBYTES)
  local throws, problem = craps.parse_rolls(text, { layout = layout, name = files.name(path) })
  return throws or errors.fail("%s", problem)
end

return files
