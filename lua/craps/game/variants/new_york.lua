-- No come or place bets: numbers must be bought, and the commission is paid up front.
return {
  name = "new_york",
  extends = "casino",
  rules = { commission = "bet" },
  bets = { come = false, dont_come = false, put = false, place = false, big = false },
}
