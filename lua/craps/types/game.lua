---@meta _
-- For editors: dice, rolls and the classic game.
-- luacheck: no unused

---@alias craps.Generator
---| "standard" # the same dice on every platform and in every release
---| "glibc" # the classic C program on Linux
---| "msvc" # the classic C program on Windows
---| "macos" # the classic C program on macOS
---| "java" # 1 + new Random(seed).nextInt(6) for each die
---| "python" # random.seed(seed), then random.randint(1, 6) for each die

--- Six rows (the first die) of six whole numbers (the second): how likely each throw is.
---@alias craps.Weights integer[][]

---@class (exact) craps.DiceOptions
---@field seed? integer 1 by default
---@field session? integer the dice of this session of a simulation; 1 by default
---@field generator? craps.Generator
---@field weights? craps.Weights loaded dice
---@field throws? craps.Throw[] dice that show these throws in order, and then run out

--- A pair of dice with a stream of their own.
---@class craps.Dice
local Dice = {}

--- Throws both dice. The faces are nil only for a listed throw of which just the total is known.
---@return integer sum
---@return integer a
---@return integer b
function Dice:roll() end

--- One throw, and what it did to the pass line. Read-only.
---@class craps.Roll
---@field a integer the first die
---@field b integer the second die
---@field sum integer
---@field hard boolean both faces are equal
---@field point? integer the point as it was before this roll
---@field seven_out boolean the line lost with the point on, so the dice change hands
---@field outcome? "win"|"lose"|"push"|"point" for the pass line; "point" means that one was set

---@alias craps.GameStatus "playing"|"win"|"lose"|"push"

---@class (exact) craps.GameOptions
---@field variant? craps.VariantChoice "casino" by default
---@field dice? craps.Dice by default the module's own, which craps.seed seeds

---@class craps.GameCounts
---@field win integer games won
---@field lose integer games lost
---@field push integer games that neither won nor lost

---@class craps.GameTally: craps.GameCounts
---@field rolls integer in all of them
---@field lengths? craps.GameCounts[] by the roll that decided them; the last holds all longer ones

--- The classic game: the line, with no money. Its fields are read-only.
---@class craps.Game
---@field status craps.GameStatus
---@field point? integer nil until one is set
---@field rolls integer in this game
local Game = {}

--- Plays one roll: of the game's dice, of two given faces, or the same as a table's roll.
---@param a? integer|craps.Roll
---@param b? integer
---@return craps.GameStatus status
---@return integer sum
---@return integer a
---@return integer b
function Game:roll(a, b) end

--- Rolls until the game is decided.
---@return craps.GameStatus status
---@return integer rolls
function Game:play() end

--- Starts a new game with the same dice.
function Game:reset() end

--- Plays this many fresh games in C. The game itself stays as it is.
---@param games number a whole number, such as 1e6
---@param options? { lengths: integer? } tell games of 1 to this many rolls apart
---@return craps.GameTally
function Game:tally(games, options) end
