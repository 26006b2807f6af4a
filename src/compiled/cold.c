#include "compiled/cold.h"

/* A memory with distances is known again only while the evaluator tracks money, which is slower. So
 * it does for this many calls, within which nearly every hand ends. */
enum { TRACKED_CALLS = 48 };

typedef struct {
  Cold *cold;
  int tracked_calls; /* to come; until then the memory is in the automaton's words */
  bool has_resumed;  /* the evaluator holds the memory */
} Stint;

void cold_note_idling(Cold *cold, const Session *visit) {
  Automaton *a = cold->automaton;
  if (!visit->short_of || limits_allow_idling(a->limits) || cold->shortcuts->counts_bare_rolls)
    return;
  cold->shortcuts->counts_bare_rolls = true;
  host_fail(a->pool.host, FAULT_WIDENED, "bare rolls must be counted");
}

static void call(void *self) {
  Stint *stint = self;
  Automaton *a = stint->cold->automaton;
  const Oracle *oracle = &a->oracle;
  if (stint->tracked_calls) {
    stint->tracked_calls--;
    stint->cold->cost->spent += COST_SWITCH;
    const Words *memory =
        &oracle->ask(oracle->self, a->memory.items, a->memory.count, automaton_step(a))->memory;
    ARRAY_RESERVE(&a->pool, a->memory, memory->count);
    for (size_t i = 0; i < memory->count; i++) a->memory.items[i] = memory->items[i];
    a->memory.count = memory->count;
  } else {
    if (!stint->has_resumed) oracle->resume(oracle->self, a->memory.items, a->memory.count);
    stint->has_resumed = true;
    oracle->play(oracle->self);
  }
  unsigned hand = a->table->turn.reads & READS_HAND;
  if (hand & ~a->tracked) automaton_require(a, hand);
}

static void roll(Stint *stint, int way) {
  Cold *cold = stint->cold;
  Automaton *a = cold->automaton;
  Cents before = cold->play.visit.net;
  play_roll(&cold->play, (Throw)way);
  cold->cost->evaluated++;
  if (!stint->has_resumed)
    memory_follow_roll(a->memory.items, a->memory.count, cold->play.visit.net - before,
                       roll_is_seven_out(a->table->last));
}

static bool rejoin(const Stint *stint, Walker *walker) {
  Cold *cold = stint->cold;
  Automaton *a = cold->automaton;
  const Words *memory = stint->has_resumed ? a->oracle.memory(a->oracle.self) : &a->memory;
  cold->cost->spent += COST_SWITCH + (int64_t)memory->count / WORDS_PER_COST;
  if (!automaton_rejoin(a, memory, walker)) return false;
  walker->session = cold->play.visit;
  return true;
}

/* A way back is looked for after the first call, and then only after a seven, which clears most of
 * any layout. Without a hope of learning more, an automaton that has not paid is not tried at all.
 */
static void play_on(Cold *cold, Walker *walker, Stream *stream, int way) {
  Automaton *a = cold->automaton;
  Play *play = &cold->play;
  const Throws *throws = cold->shortcuts->throws;
  bool returns = a->states.slots && cost_allows_learning(cold->cost, 0, walker->session.rolls);
  Stint stint = {.cold = cold, .tracked_calls = returns && a->has_distances ? TRACKED_CALLS : 0};
  Player player = {.self = &stint, .call = call};
  play->player = &player;
  cold->cost->spent += COST_SWITCH;
  bool was_playing = play->visit.ending == PLAYING;
  if (way != THROW_NONE) roll(&stint, way);
  for (bool looks = returns; play->visit.ending == PLAYING;) {
    play_call(play);
    if (play->visit.short_of) cold_note_idling(cold, &play->visit);
    if (play->visit.ending != PLAYING) break;
    if (looks && rejoin(&stint, walker)) return;
    way = throws_next(throws, stream);
    roll(&stint, way);
    looks = returns && way_sum(way) == 7;
  }
  if (was_playing) play_end(play);
  while (play_runs_out(play)) roll(&stint, throws_next(throws, stream));
  walker->session = play->visit;
  walker->state = NO_STATE;
}

void cold_begin(Cold *cold, Walker *walker, Stream *stream) {
  cold->play.limits = *cold->automaton->limits;
  cold->automaton->memory.count = 0;
  play_begin(&cold->play);
  play_on(cold, walker, stream, THROW_NONE);
}

void cold_play(Cold *cold, Walker *walker, Stream *stream, int way) {
  cold->play.limits = *cold->automaton->limits;
  cold->play.visit = walker->session;
  automaton_seat(cold->automaton, walker);
  play_on(cold, walker, stream, way);
}
