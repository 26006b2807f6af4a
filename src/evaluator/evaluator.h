/* Runs a strategy's own bytecode, and so sees all that it reads, compares and writes. Nothing that
 * it does reaches real Lua, so at any point the strategy can still be played directly instead.
 *
 * A call that cannot be finished raises through the host, with one of two faults:
 *   FAULT_IMPURE  it has a side effect, or does what is not known here; the message is the `why`
 *   FAULT_ERROR   the strategy raised an error. Only real Lua can word that: play the session
 *                 directly, or see evaluator_push_memory
 * Either way, the table's turn says what had been read until then. */
#ifndef CRAPS_EVALUATOR_EVALUATOR_H
#define CRAPS_EVALUATOR_EVALUATOR_H

#include "compiled/answer.h"
#include "evaluator/binding.h"

typedef struct Evaluator Evaluator;

/* Replaces the strategy, the house and the table's owner, which are on top, with a userdata. The
 * host's `context` must be the running thread whenever it is used. */
Evaluator *evaluator_new(lua_State *L, Host *host, Table *table, Binding binding);

/* Frees all that it holds. It stays usable, but memories that it has saved mean nothing. */
void evaluator_forget(Evaluator *evaluator);

/* True if an upvalue, global or constant that the strategy has read has another value now. Ask
 * whenever other Lua code may have run. It costs nothing for what was never read. */
bool evaluator_is_stale(Evaluator *evaluator);

/* Calls the strategy on the table, whose turn has begun, with a memory from an earlier answer that
 * has followed the roll since. The ranges leave out the tests of funds, which are in the turn.
 * Every worth and shooter's net that the answer is used for must differ from the present one by a
 * multiple of `step`; each range of money reaches up to just under the next such amount.
 * The answer is valid until the next call. */
const Reply *evaluator_ask(Evaluator *evaluator, const uint64_t *memory, size_t length, Cents step);

/* To play without remembering: evaluator_resume sets the memory (no words: a new session), and
 * each evaluator_play is one call, which keeps the memory for the next. It tracks no gauge. */
void evaluator_resume(Evaluator *evaluator, const uint64_t *memory, size_t length);
void evaluator_play(Evaluator *evaluator);

/* The memory after evaluator_play, as in an answer. */
const Words *evaluator_memory(Evaluator *evaluator);

/* True if the strategy has ever added a key to a constant, or removed one, and put that back. The
 * real table has missed those changes, and its order of keys depends on them. */
bool evaluator_has_reshaped(const Evaluator *evaluator);

/* The calls that it has repeated in other orders of keys, ever. They are the price of memories that
 * have been saved, since those no longer know their order. */
int64_t evaluator_repeats(const Evaluator *evaluator);

/* Makes this an evaluator that only looks for a dependence on the order of keys that are strings or
 * objects, and lets side effects pass undone. After it has raised, evaluator_order_site gives the
 * file and line of the `pairs` or `next` if that was the cause, and otherwise NULL. A session
 * has at most about so many rolls. */
void evaluator_probe(Evaluator *evaluator, int64_t rolls);
const char *evaluator_order_site(const Evaluator *evaluator, int *line);

/* Whether Lua's own `pairs` or `next` is named in the code that has run, or in its upvalues'. */
bool evaluator_has_pairs(Evaluator *evaluator);
bool evaluator_has_run_next(const Evaluator *evaluator); /* since evaluator_probe */

/* `next` and `pairs` for real Lua, which give the keys that are strings last, and sorted. Where
 * there are any, they move the integers about, so `pairs` sorts those too. */
int sorted_next(lua_State *L);
int sorted_pairs(lua_State *L);

/* Pushes a saved memory as a real table, for the table as it stands before the call. */
void evaluator_push_memory(Evaluator *evaluator, const uint64_t *memory, size_t length);

#endif
