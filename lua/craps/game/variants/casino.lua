-- Bank craps as most casinos deal it.
return {
  name = "casino",
  extends = "casino", -- every stock bet, laid out to suit the line
  line = { win = { 7, 11 }, lose = { 2, 3, 12 } },
}
