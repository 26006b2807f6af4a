-- The set-up behind `make run` and `make test`, on a PATH that holds only stand-ins.
describe("the set-up script", function()
  local function run(command)
    local pipe = assert(io.popen(command .. " 2>&1"))
    local output = pipe:read "a"
    return output, select(3, pipe:close())
  end

  local bin

  local function program(name, body)
    local file <close> = assert(io.open(bin .. "/" .. name, "w"))
    file:write("#!/bin/sh\n", body, "\n")
  end

  local function set_up(packages)
    local environment = "PATH=" .. bin .. " CC=cc LUA=lua5.4 LUA_INCDIR=" .. bin
    return run(("chmod +x %s/* && %s /bin/sh .make/setup %s"):format(bin, environment, packages))
  end

  local INSTALL = "apt-get install -qq -y --no-install-recommends "

  before_each(function()
    bin = run("mktemp -d"):gsub("\n", "")
    program("id", "echo 0")
    program("env", 'shift; "$@"')
    program("apt-get", 'echo apt-get "$@"')
  end)

  after_each(function()
    run("rm -r " .. bin)
  end)

  it("says nothing and installs nothing when all is there", function()
    program("cc", "")
    program("lua5.4", "")
    program("lua.h", "")
    assert.same({ "", 0 }, { set_up "gcc libc6-dev lua5.4 liblua5.4-dev lua-busted" })
  end)

  it("installs everything on a bare system, and says so first", function()
    local all = "gcc libc6-dev lua5.4 liblua5.4-dev lua-busted parallel"
    local expected = "Installing with apt-get: %s\napt-get update -qq\n%s%s\n"
    assert.same({ expected:format(all, INSTALL, all), 0 }, { set_up(all) })
  end)

  it("installs only what is missing", function()
    program("cc", "")
    program("lua5.4", 'case "$*" in *dkjson*) exit 1 ;; esac')
    program("parallel", "echo the one from moreutils")
    local output = set_up "gcc lua5.4 lua-argparse lua-dkjson parallel"
    assert.matches(INSTALL .. "lua-dkjson parallel\n", output, 1, true)
  end)

  it("goes through sudo when not root", function()
    program("id", "echo 1000")
    program("sudo", 'printf "sudo "; "$@"')
    local expected = "Installing with sudo apt-get: gcc\nsudo apt-get update -qq\nsudo %sgcc\n"
    assert.same({ expected:format(INSTALL), 0 }, { set_up "gcc" })
  end)

  it("installs even if the update fails", function()
    program("apt-get", 'echo apt-get "$@"; [ "$1" = install ]')
    local output, status = set_up "gcc"
    assert.matches(INSTALL .. "gcc", output, 1, true)
    assert.equal(0, status)
  end)

  local function assert_gives_up(reason)
    local output, status = set_up "gcc lua5.4"
    assert.matches(reason, output, 1, true)
    assert.matches("try again: gcc lua5.4\n$", output)
    assert.equal(1, status)
  end

  it("lists the packages and stops where there is no apt-get", function()
    os.remove(bin .. "/apt-get")
    assert_gives_up "there is no apt-get"
  end)

  it("lists the packages and stops for a user without sudo", function()
    program("id", "echo 1000")
    assert_gives_up "only root can install"
  end)

  it("lists the packages and stops if the install fails", function()
    program("apt-get", "exit 100")
    assert_gives_up "apt-get failed"
  end)
end)
