---@meta argparse
-- For the type checker. argparse builds its objects at run time, so there is little to declare.

---@type any
local argparse = {}

return argparse
