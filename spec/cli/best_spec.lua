local command = require "spec.support.command"

local DOUBLING = "--bankroll 300 --win-goal 300 --min 15 --max 5000"

local function text_of(arguments)
  local ran = command.run("best " .. arguments)
  assert.equal(0, ran.status, ran.err)
  return (ran.out:gsub("%s+", " "))
end

local function assert_has(text, ...)
  for _, part in ipairs { ... } do
    assert.matches(part, text, 1, true)
  end
end

describe("craps best", function()
  it("sets the chance beside two systems and the ceiling, with a card and its limits", function()
    local text = text_of(DOUBLING)
    assert_has(text, "The best play 49.73%", "A martingale 46.56%", "Flat betting 36.22%")
    assert_has(text, "No play can pass 49.84%", "still loses money on average")
    assert_has(text, "A short card, with a chance of 49.6", "It leaves out other bets")
  end)

  it("shows a plan that is short as it is, and a long one under a limit in outline", function()
    local bold = text_of "--bankroll 300 --win-goal 300 --odds 0 --bets pass"
    assert_has(bold, "$1 to $300 pass all you have $301 to $599 pass what you lack of the goal")
    local ahead = text_of "--objective ahead --bankroll 50 --min 5 --max 100 --rolls 20"
    assert_has(ahead, "being ahead after 20 rolls is 76.71%", "Rolls left", "only an outline")
  end)

  it("says so when there is no chance, or when the house has no edge", function()
    assert_has(text_of "--bankroll 10 --min 15 --win-goal 10", "no play within this search has any")
    local fair = text_of "--bankroll 20 --win-goal 20 --bets field --rule field.2=3"
    assert_has(fair, "not every bet favours the house")
    assert.not_matches("still loses", fair)
  end)

  it("writes a strategy for which craps exact gives the same chance", function()
    local folder <close> = command.folder()
    assert.equal(0, folder:run("best --output best.lua " .. DOUBLING).status)
    local found = folder:json("best " .. DOUBLING)
    assert.equal(found.source, folder:read "best.lua")
    assert.near(0.4973140683, found.chance, 1e-10)
    assert.near(0.3622, found.systems.flat, 1e-4)
    assert.near(found.chance, folder:json("exact best.lua " .. DOUBLING).reached_goal, 1e-9)
  end)

  it("lists the plan as CSV, and draws its chart in HTML", function()
    local csv = command.run("best --format csv " .. DOUBLING).out
    assert.matches(
      "^chance,gap,ceiling,most_left,fewest_left,point,from,to,bet,behind,stake,odds4,",
      csv
    )
    assert.matches("\n0%.4973140682%d*,[^,]+,0%.49838%d*,,,,15,", csv)
    local html = command.run("best --format html " .. DOUBLING).out
    assert_has(html, "The chance against the bankroll", "<svg", "Your bankroll")
  end)

  it("words its refusals with flags, as wrong usage", function()
    for arguments, message in pairs {
      [""] = "the objective 'goal' needs --win-goal",
      ["--win-goal 5 --bets pass,come"] = "cannot use 'come'",
      ["--bankroll 50000 --win-goal 50000 --step 1"] = "A --step of ",
    } do
      local ran = command.run("best " .. arguments)
      assert.equal(2, ran.status)
      assert_has(ran.err, message)
    end
  end)
end)
