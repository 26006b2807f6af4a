/* Plays sessions into a tally, on the fastest engine that gives the direct engine's answer.
 * Sessions that the compiled engine has finished had no side effects, so when it gives up, play
 * goes on directly from the first that it has not finished. */
#ifndef CRAPS_COMPILED_ENGINE_H
#define CRAPS_COMPILED_ENGINE_H

#include "compiled/runner.h"
#include "sim/tally.h"

/* The most sessions that are played before they are tallied. */
enum { BATCH = 512 };

/* The fastest way in which a roll may be taken. Tests and the benchmark lower it. */
typedef enum { PACE_STEPS, PACE_SHORTCUTS, PACE_PORTABLE, PACE_AVX2 } Pace;

/* The strategy in real Lua. */
typedef struct {
  void *self;
  /* Plays a session of a Play that has all but its table, dice, player and limits. */
  void (*play)(void *self, int64_t session, Play *play);
} Direct;

typedef struct {
  /* The caller sets these, and the fields of the runner's automaton. */
  Direct direct;
  uint64_t seed;
  Pace pace;
  bool is_direct;
  bool must_be_pure;  /* a doubt ends the run, where otherwise it would go on directly */
  bool measures_need; /* the cash that each session needs is tallied in place of its net */

  int64_t next, end; /* the sessions left to play */
  bool is_shared;    /* with other work, out of turn, so that no side effect or error may happen */
  Runner runner;
  Details details;
  char why[MESSAGE_SIZE]; /* it is played directly; empty if there has been no doubt */
  bool has_error;         /* the next session raises one, which only real Lua can word */
  bool has_tried_parting; /* the side bets from the states */
  int64_t failed_roll;    /* of an error that the direct engine need not repeat; or 0 */
  int batch;              /* the size of the one being played; 0 if it is played directly */
  int64_t careful_until;  /* sessions below this are played one at a time */
  Walker walkers[BATCH];
  Cents nets[BATCH]; /* of the latest sessions, by number modulo BATCH */
} Engine;

/* `planned` is about how many sessions it will play in all. */
void engine_open(Engine *e, const Limits *limits, const Dice *dice, int64_t planned);

/* Frees all that it holds. It stays usable. */
void engine_clear(Engine *e);

/* Gives it sessions to play. */
void engine_assign(Engine *e, int64_t first, int64_t count, bool is_shared);

/* Plays them, or raises. It stops short if they had to be shown pure and were not. */
void engine_play(Engine *e, Tally *tally);

/* Call it when engine_play has raised, with the message. Returns false if that is an error for the
 * user, in session `next`; otherwise play can go on. */
bool engine_recover(Engine *e, Fault fault, const char *message);

/* "compiled", "direct", or "forgetful" if most rolls were in states not worth remembering. */
const char *engine_name(const Engine *e);

#endif
