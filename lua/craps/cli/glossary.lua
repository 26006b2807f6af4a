-- A line on each stock variant, family of bets and house rule, for craps list.
local family = require("craps.internal").family

local glossary = {}

glossary.variants = {
  casino = "bank craps, as most casinos deal it (the default)",
  crapless = "nothing loses on the first roll: 2, 3, 11 and 12 become points",
  high_point = "the roll after the point must be higher",
  new_york = "no come or place bets, and commission is paid up front",
  simplified = "one roll decides: 5 to 9 lose",
}

glossary.bets = {
  pass = "with the shooter: wins when the game is won",
  pass_odds = "true odds behind a pass bet",
  dont_pass = "against the shooter: wins when the game is lost",
  dont_pass_odds = "true odds behind a don't pass bet",
  come = "a pass bet whose first roll is the next one",
  come_odds = "true odds behind a come bet",
  dont_come = "a don't pass bet whose first roll is the next one",
  dont_come_odds = "true odds behind a don't come bet",
  put = "a come bet put straight on a number",
  put_odds = "true odds behind a put bet",
  place = "the number before a 7",
  place_lose = "a 7 before the number",
  buy = "the number before a 7, at true odds less commission",
  lay = "a 7 before the number, at true odds less commission",
  big = "the number before a 7, at even money",
  hard = "the number as a pair, before a 7 or the easy way",
  field = "one roll: 2, 3, 4, 9, 10, 11 or 12",
  any = "one roll: 7",
  any_craps = "one roll: 2, 3 or 12",
  two = "one roll: 2",
  three = "one roll: 3",
  eleven = "one roll: 11",
  twelve = "one roll: 12",
  hop = "one roll: those two faces",
  horn = "one roll: equal parts on 2, 3, 11 and 12",
  horn_high = "one roll: the horn, with a fifth part on the number",
  world = "one roll: the horn, with a fifth part on 7",
  c_and_e = "one roll: half on any craps, half on 11",
  small = "every sum from 2 to 6 before a 7",
  tall = "every sum from 8 to 12 before a 7",
  all = "every sum but 7 before a 7",
  repeater = "the number, two to six times, before a 7",
  hot_roller = "point numbers thrown in every way before a 7",
  fire = "four or more different points made by one shooter",
  sharp_shooter = "three or more points made by one shooter",
  replay = "one point made three or more times by one shooter",
}

glossary.rules = {
  min = "the least line, place or field bet, as in --min 10",
  max = "the most on any spot but odds, as in --max 5000",
  limits = "one bet's own min and max, as in --rule limits.fire.max=5",
  max_pay = "the most that one bet wins on one roll, as in --rule max_pay=25000",
  chip = "bets are multiples of it and pays round down to it, as in --rule chip=0.01",
  odds = "the most odds, as in --odds 10, --odds 3-4-5x or --rule odds.6=5",
  dont_odds = "the most odds behind a don't, if it differs, as in --rule dont_odds=2",
  field = "what 2 and 12 pay in the field, as in --rule field.12=2",
  bar = "the first roll on which don't bets push, as in --rule bar=2",
  commission = "on buy and lay bets: from each win, or up front with --rule commission=bet",
  commission_rate = "the share that commission takes, as in --rule commission_rate=0.04",
  commission_rounding = "down, nearest or up, to a chip, as in --rule commission_rounding=up",
  working = "which bets work on a come-out, as in --rule working.hard=true",
  pays = "other pays, as in --rule pays.two=29 or --rule pays.fire.4=39",
}

--- What a bet is, if that is known. A user's bet says so itself.
---@param name string
---@param spot craps.Spot
---@return string?
function glossary.about(name, spot)
  return spot.about or not spot.declared and glossary.bets[family(name)] or nil
end

return glossary
