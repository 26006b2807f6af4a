local command = require "spec.support.command"

describe("a command that reads rolls", function()
  local function run(input, flags)
    return command.run("rolls - --format csv " .. (flags or ""), { input = input })
  end
  local clean = run "4-2 5-5 1-6"

  it("reads JSON and JSON Lines, as pairs or as records", function()
    local records = '{"n":1,"die1":4,"die2":2},{"die2":5,"die1":5.0,"n":2},{"die1":"1","die2":6}'
    for _, input in ipairs {
      "[[4,2],[5,5],[1,6]]",
      "[\n[\n4,\n2,\n6\n],[5,5,10],[1,6,7]]",
      "[" .. records .. "]",
      "\xFF\xFE" .. records:gsub("},", "}\r\n"):gsub(".", "%0\0"),
      '\u{FEFF}{"seed":3,"log":[' .. records .. "]}",
      '{"data":[[4,2],[5,5],[1,6]]}',
      '{"rolls":[' .. records .. '],"players":[{"name":"Ann","score":5}]}',
      '{"r":{"die1":4,"die2":2},"total":6}{"r":{"die1":5,"die2":5}}{"r":{"die1":1,"die2":6}}',
      '{"table":3,"rolls":[[4,2],[5,5],[1,6]]}',
      '{"by":"#1","dice":[4,2],"total":6}\n{"by":"“B”","dice":"5-5"}\n{"dice":16,"total":null}',
      '[{"dice":{"a":4,"b":2}},{"dice":{"a":5,"b":5}},{"dice":{"a":1,"b":6}}]',
    } do
      assert.same(clean, run(input), input)
    end
  end)

  it("reads lists of totals as totals, wherever they stand", function()
    for _, input in ipairs {
      '{"rolls":[6,8,7,4,5],"players":[{"name":"Ann","score":5},{"name":"Bob","score":6}]}',
      '[{"shooter":"A","rolls":[6,8,7]},{"shooter":"B","rolls":[4,5]}]',
    } do
      assert.same(run "6 8 7 4 5", run(input), input)
    end
  end)

  it("names the record that is wrong, and skips none", function()
    for input, cause in pairs {
      ['[{"dice":[4,2]},{"dice":[5,9]}]'] = "record 2: a die shows 1 to 6, not 9",
      ['[{"dice":[4,2],"total":7}]'] = "record 1: the total of 4 and 2 is 6, not 7",
      ['[{"total":7},{"note":"lost"}]'] = "record 2: this row has no roll",
      ['[{"total":7},[3,4]]'] = "record 2 is not an object",
      ["[[4,2],null,[1,6]]"] = "record 2: 'null' is not a roll",
      ['{"total":7}\n{"total":'] = "the file is not valid JSON",
      ["[[3,4],[8,7],[9,10]]"] = "a die shows 1 to 6, not 8",
      ['{"columns":["a","b"],"data":[[3,4]]}'] = "of its lists (columns, data)",
      ['{"2":3,"3":5}'] = "as in a tally",
      ['[{"x":4,"y":2}]'] = "the option --columns",
    } do
      local ran = run(input)
      assert.equal(1, ran.status)
      assert.matches(cause, ran.err, 1, true)
    end
  end)

  it("takes --columns by heading or by number", function()
    local text = 'n,"x, left",9\n1,4,2\n2,5,5\n3,1,6'
    assert.same(clean, run(text, [[--columns '"x, left","9"']]))
    assert.same(clean, run(text:gsub("9", "y"), "--columns 2,3"))
    assert.same(clean, run('{"x":4,"y":2}\n{"x":5,"y":5}\n{"x":1,"y":6}', "--columns 'x, y'"))
    assert.same(clean, run("[1,4,2]\n[2,5,5]\n[3,1,6]", "--columns 2,3"))
    local ran = run(text, "--columns 1,2,3")
    assert.equal(2, ran.status)
    assert.matches("--columns must name two columns", ran.err, 1, true)
  end)

  it("warns of a row that it takes for a comment", function()
    local ran = run "who,die1,die2\nA,4,2\n#2,3,3\nB,5,5\nC,1,6"
    assert.equal(clean.out, ran.out)
    assert.matches("^craps: warning: standard input:3: ", ran.err)
  end)
end)
