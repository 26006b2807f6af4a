-- Nothing loses on the first roll: 2, 3, 11 and 12 become points like any other number.
return {
  name = "crapless",
  extends = "casino",
  line = { win = { 7 }, lose = {} },
  bets = { dont_pass = false, dont_come = false, place_lose = false, fire = false },
}
