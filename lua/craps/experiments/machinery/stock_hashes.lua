-- A stock bot is known by its name and parameters, whatever its code, so that its results merge
-- from one release to the next. Release 0.1.0 hashed the code, and these are its hashes.
local core = require "craps.core"

local stock_hashes = {}

--- By name: in the command; and in the library, on Lua 5.4 and with no parameters.
local RELEASED = {
  pass = { "714188ffe280d316", "c6b8fed2f9ebefe1" },
  dont_pass = { "72311726e9e68fe2", "21e2de0bb58f635a" },
  three_point_molly = { "a003b56e738faec5", "e9847c08e2ab269e" },
  three_point_dolly = { "c8136645a3363089", "2399ca533372c0cc" },
  iron_cross = { "94898a50c1979626", "f690b833afc3fce5" },
  place_6_8 = { "d241b3badce982b9", "c2083209df0cb4a4" },
  inside = { "f766d8d59c02994c", "8c3cf43b81102ff4" },
  across = { "498824fc43aa880d", "0510a07f298074f7" },
  hammerlock = { "f814b12d26e136ac", "2de2d14ed09a0cf7" },
  press_and_regress = { "d2f34633bac04c7f", "61e423a0d8e52939" },
  five_count = { "2f975c8048bf31cb", "588ae9ef0ad2628b" },
  hedged_dont = { "38bf1ba923431109", "154b9f93a99b01db" },
  martingale = { "039c547df35f555a", "318d705e3315304f" },
  grand_martingale = { "58e3d4be64a56ab4", "b9c64b299d389847" },
  paroli = { "e3f5201ace442eac", "2e5fc0c5f5e4a37c" },
  dalembert = { "ebfe01f91002a998", "db5a658ca8cd8b39" },
  reverse_dalembert = { "c39571cb01103bee", "72a5a629f785ae75" },
  fibonacci = { "5a882e251e9660fa", "426580caa07606d6" },
  labouchere = { "72e6421b6ea87475", "d59f2788147134ab" },
  oscars_grind = { "cab2d6cb678cc6c1", "10b63cca186b63fb" },
  one_three_two_six = { "be2044c4b4eb15b2", "4c8ac372c1d2a072" },
  full_press = { "080cec4cf2e85080", "3124485759560df0" },
  half_press = { "18734cdb41259c67", "b90fc8daed801d21" },
  press_and_pull = { "002ca540fd2038c2", "8887bb6f5fad01ee" },
}

--- The hash in the command's results, which give the parameters apart.
---@param name string
---@return string
function stock_hashes.of_name(name)
  return RELEASED[name] and RELEASED[name][1] or core.hash(name)
end

--- The hash that release 0.1.0 gave to the function made with no parameters.
---@param name string
---@return string?
function stock_hashes.of_plain_function(name)
  return RELEASED[name] and RELEASED[name][2]
end

return stock_hashes
