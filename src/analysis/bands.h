/* One visit as a Markov chain over (node, net), found as sessions reach it.
 *
 * A node is a state of the automaton, the counters that matter, and a page of nets. A band is a run
 * of a node's nets that the next roll treats alike, and its fan says where that roll sends them.
 * Each is worked out once, from a net that can occur: elsewhere the strategy might raise an error.
 * Nets are counted in steps of the grid. All memory belongs to the automaton's pool. */
#ifndef CRAPS_ANALYSIS_BANDS_H
#define CRAPS_ANALYSIS_BANDS_H

#include "compiled/walk.h"

/* Pages let nets that are far apart cost nothing for the gap between them. */
enum { PAGE = 1024 };

/* In place of the rolls played, for a visit that ends the trip. */
enum { TRIP_OVER = -1 };

/* The throws that have one effect. */
typedef struct __attribute__((may_alias)) {
  double chance;
  int64_t change; /* in the net */
  uint32_t node;
  uint32_t ending; /* PLAYING unless they end play */
} Jump;

/* What a roll does to one bet, on average. */
typedef struct __attribute__((may_alias)) {
  double wagered, net;
  int64_t spot;
} BetMeans;

/* Interned, so it is whole words with no padding. */
typedef struct __attribute__((may_alias)) {
  double wagered; /* on average */
  uint32_t bets;  /* in Bands.bets */
  uint32_t count;
  Jump jumps[];
} Fan;

typedef struct {
  int64_t low, high;
  uint32_t fan;
} Band;

typedef enum { PHASE_PLAYING, PHASE_RUN_OUT, PHASE_DONE } Phase;

typedef struct {
  Band *bands; /* ascending */
  uint32_t count, capacity;
  int32_t expires; /* the bands hold only while fewer rolls than this have been thrown */
  Phase phase;
} Node;

/* What nodes must tell apart. Finding that it is not enough raises FAULT_WIDENED, after adding to
 * it: the analysis must then start again. All zero is the least. */
typedef struct {
  /* Caps: a node with so many rolls in the hand, or shooters before this one, stands for any more.
   * The strategy is asked at the cap, where no real session may be. */
  int64_t hand_rolls, shooters;
  bool counts_bare_rolls;
} Distinctions;

/* For a call that has failed, perhaps only because of a cap. False if there was none to lift. */
bool distinctions_lift_caps(Distinctions *distinctions);

/* Start with all zero below `grid`. */
typedef struct {
  Automaton *automaton;
  const Dice *dice;
  Distinctions *distinctions;
  bool has_details;
  bool is_last;     /* visit of the trip */
  bool keeps_rolls; /* a node past the end of play says how many rolls were played */
  Cents grid;

  Interner keys, fans, bets;
  ARRAY(Node) nodes;
  ARRAY(BetMeans) scratch;
  bool ends_early; /* a visit that another follows has ended before its limit on rolls */
  int64_t work;    /* in the units of host_tick */
  unsigned refused;
  Refusal refusals[REFUSAL_CODES];
} Bands;

/* Forgets the nodes, for a visit under other limits. */
void bands_clear(Bands *bands);

/* The fan of the first call, for a visit that begins at this net. `limits` are the automaton's. */
uint32_t bands_begin(Bands *bands, Limits *limits, int64_t net);

/* Learns the band of a net that is in none, after so many rolls. It belongs at `place` in the
 * node's list; returns its place once it has been joined to its neighbours. */
uint32_t bands_learn(Bands *bands, uint32_t id, uint32_t place, int64_t net, int64_t rolls);

/* Valid until more is learnt. */
static inline const Fan *bands_fan(const Bands *bands, uint32_t fan) {
  return (const Fan *)intern_key(&bands->fans, fan, NULL);
}

const BetMeans *bands_bets(const Bands *bands, const Fan *fan, size_t *count);

/* For a node in PHASE_DONE: the rolls played if they are kept, else 0; or TRIP_OVER. */
int64_t bands_played(const Bands *bands, uint32_t node);

#endif
