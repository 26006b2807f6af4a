-- Bank craps as most casinos deal it. To start from it, write extends = "casino".
local craps = require "craps"

return craps.variant {
  name = "casino",
  extends = require("craps.variant").EVERY_BET,
  line = { win = { 7, 11 }, lose = { 2, 3, 12 } },
}
