---@meta
-- For the type checker: what the C module has for the command alone. Paths are UTF-8. A call that
-- fails returns nil, the reason and its number.
-- luacheck: no unused

---@class craps.core.System
---@field BROKEN_PIPE integer the number of the failure to write to a pipe whose reader has left
local system = {}

--- Takes over the signals and the standard streams; see src/base/system.h. Call it only once.
---@param words string[] the script's arguments, as the interpreter gave them
---@return string[] words as the user typed them
function system.begin_command(words) end

--- Ends the process as Ctrl-C would have.
function system.die_of_interrupt() end

--- 0 if the terminal does not say; nil if the file is no terminal.
---@param file file*
---@return integer?
function system.terminal_width(file) end

---@return boolean
function system.shows_unicode() end

--- The columns that a character takes on a terminal.
---@param code integer
---@return integer
function system.character_width(code) end

--- Sends standard output to standard error, and returns the real one, unless it is closed.
---@return file*?
function system.divert_output() end

---@class craps.core.FileStatus
---@field kind "file"|"directory"|"stream"
---@field identity string the same for every name of one file
---@field size integer

---@param file string|file*
---@return craps.core.FileStatus?, string?
function system.status(file) end

--- As io.open, with a reason that does not repeat the path.
---@param path string
---@param mode string
---@return file*?, string?
function system.open(path, mode) end

---@param path string
---@return true?, string?
function system.remove(path) end

--- The names in a folder, in no order, "." and ".." among them.
---@param folder string
---@return string[]?, string?
function system.list(folder) end

--- The full path of a file that exists, with no link in it.
---@param path string
---@return string?, string?
function system.real_path(path) end

--- Writes past the file's buffer.
---@param file file*
---@param text string
---@return true?, string?, integer?
function system.write(file, text) end

---@param file file*
---@param size integer
---@return true?, string?
function system.truncate(file, size) end

--- Writes a new file through to the disk, and returns its name.
---@param start string of that name
---@param model string the file whose permissions it gets
---@param text string
---@return string?, string?
function system.write_temporary(start, model, text) end

--- Puts one file in the place of another in the same folder, for good.
---@param from string
---@param to string
---@return true?, string?
function system.replace(from, to) end

--- A C function that calls `f`. The evaluator does not look inside it, so the `why` of a strategy
--- that calls it names the strategy's own line.
---@generic F: function
---@param f F
---@return F
function system.opaque(f) end

--- Another `math` library, with random numbers of its own.
---@return table
function system.new_math() end
