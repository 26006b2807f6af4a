/* The speed baseline: each strategy of workloads.lua written by hand in C, knowing nothing but
 * its own bets. It throws the standard dice, so its totals must equal craps.simulate's.
 *
 *   cc -O2 -o baseline baseline.c && ./baseline molly 1000000
 *
 * prints: rolls, net, wagered, summed peaks, summed troughs, CPU nanoseconds a roll.
 * The workload "dice" only throws: it is the floor for any scalar engine. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SEED = 1, BANKROLL = 500, ROLLS = 200, UNIT = 10, ODDS_WIN = 60 };

typedef struct {
  uint64_t s[4], word;
  int left;
} Dice;
typedef struct {
  int cash, worth, peak, trough, wagered, rolls;
} Seat;

static const uint64_t GOLDEN = 0x9E3779B97F4A7C15u;
static const int ODDS[13] = {[4] = 30, [5] = 40, [6] = 50, [8] = 50, [9] = 40, [10] = 30};
static const unsigned char SUM[36] = {2, 3, 4, 5, 6, 7,  3, 4, 5, 6, 7,  8,  4, 5, 6, 7,  8,  9,
                                      5, 6, 7, 8, 9, 10, 6, 7, 8, 9, 10, 11, 7, 8, 9, 10, 11, 12};

static inline uint64_t mix(uint64_t z) {
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
  z = (z ^ z >> 27) * 0x94D049BB133111EBu;
  return z ^ z >> 31;
}

static inline uint64_t rotate(uint64_t x, int k) { return x << k | x >> (64 - k); }

static inline Dice dice_for(uint64_t index) {
  uint64_t x = mix(SEED + GOLDEN) + 4 * index * GOLDEN;
  return (Dice){
      {mix(x + GOLDEN), mix(x + 2 * GOLDEN), mix(x + 3 * GOLDEN), mix(x + 4 * GOLDEN)}, 0, 0};
}

static inline __attribute__((always_inline)) int roll(Dice *d) {
  while (!d->left) {
    uint64_t *s = d->s, t = s[1] << 17;
    d->word = rotate(s[0] + s[3], 23) + s[0];
    s[2] ^= s[0], s[3] ^= s[1], s[1] ^= s[2], s[0] ^= s[3], s[2] ^= t, s[3] = rotate(s[3], 45);
    if (d->word * 2821109907456u >= 83088572416u) d->left = 8;
  }
  unsigned __int128 product = (unsigned __int128)d->word * 36;
  d->word = (uint64_t)product;
  d->left--;
  return SUM[product >> 64];
}

static inline Seat sit(void) { return (Seat){BANKROLL, BANKROLL, BANKROLL, BANKROLL, 0, 0}; }

static inline void bet(Seat *p, int *spot, int amount) {
  if (!*spot && p->cash >= amount) *spot = amount, p->cash -= amount;
}
static inline void pay(Seat *p, int stake, int prize) {
  p->cash += prize, p->worth += prize, p->wagered += stake;
}
static inline void win(Seat *p, int *spot, int prize) {
  pay(p, *spot, prize), p->cash += *spot, *spot = 0;
}
static inline void lose(Seat *p, int *spot) { p->worth -= *spot, p->wagered += *spot, *spot = 0; }

static inline void track(Seat *p) {
  if (p->worth > p->peak) p->peak = p->worth;
  if (p->worth < p->trough) p->trough = p->worth;
  p->rolls++;
}

/* Settles the pass line and moves the point: 1 for a win, -1 for a loss, else 0. */
static inline __attribute__((always_inline)) int line(Seat *p, int *pass, int *point, int sum) {
  if (*point) {
    if (sum == *point) return win(p, pass, *pass), *point = 0, 1;
    if (sum == 7) return lose(p, pass), *point = 0, -1;
    return 0;
  }
  switch (sum) {
    case 7:
    case 11: return win(p, pass, *pass), 1;
    case 2:
    case 3:
    case 12: return lose(p, pass), -1;
    default: return *point = sum, 0;
  }
}

static Seat play_dice(Dice d) {
  Seat p = sit();
  for (; p.rolls < ROLLS; p.rolls++) p.wagered += roll(&d);
  return p;
}

static Seat play_pass(Dice d) {
  Seat p = sit();
  for (int pass = 0, point = 0; p.rolls < ROLLS; track(&p)) {
    if (!point) bet(&p, &pass, UNIT);
    if (!pass) break;
    line(&p, &pass, &point, roll(&d));
  }
  return p;
}

static Seat play_martingale(Dice d) {
  Seat p = sit();
  for (int pass = 0, point = 0, stake = UNIT; p.rolls < ROLLS; track(&p)) {
    if (!point && p.cash < stake) stake = UNIT;
    if (!point) bet(&p, &pass, stake);
    if (!pass) break;
    int result = line(&p, &pass, &point, roll(&d));
    if (result) stake = result > 0 ? UNIT : 2 * stake;
  }
  return p;
}

static Seat play_iron_cross(Dice d) {
  Seat p = sit();
  for (int pass = 0, point = 0, five = 0, six = 0, eight = 0, field = 0; p.rolls < ROLLS;
       track(&p)) {
    if (!point)
      bet(&p, &pass, UNIT);
    else
      bet(&p, &five, 10), bet(&p, &six, 12), bet(&p, &eight, 12), bet(&p, &field, UNIT);
    if (p.cash == p.worth) break;
    int sum = roll(&d);
    if (point) switch (sum) {
        case 2:
        case 12: win(&p, &field, 2 * field); break;
        case 5: pay(&p, five, five ? 14 : 0), lose(&p, &field); break;
        case 6: pay(&p, six, six ? 14 : 0), lose(&p, &field); break;
        case 8: pay(&p, eight, eight ? 14 : 0), lose(&p, &field); break;
        case 7: lose(&p, &five), lose(&p, &six), lose(&p, &eight), lose(&p, &field); break;
        default: win(&p, &field, field);
      }
    line(&p, &pass, &point, sum);
  }
  return p;
}

static Seat play_molly(Dice d) {
  Seat p = sit();
  int pass = 0, odds = 0, come = 0, point = 0;
  int riding = 0, number[2] = {0}, behind[2] = {0}; /* come bets on numbers, lowest first */
  for (; p.rolls < ROLLS; track(&p)) {
    if (!point) bet(&p, &pass, UNIT);
    if (point && pass) bet(&p, &odds, ODDS[point]);
    if (point && riding < 2) bet(&p, &come, UNIT);
    for (int k = 0; k < riding; k++) bet(&p, &behind[k], ODDS[number[k]]);
    if (p.cash == p.worth) break;
    int sum = roll(&d), flat = UNIT;
    if (sum == 7) {
      for (; riding; riding--) {
        flat = UNIT, lose(&p, &flat);
        if (point)
          lose(&p, &behind[riding - 1]);
        else
          p.cash += behind[riding - 1];
      }
      win(&p, &come, come), lose(&p, &odds);
    } else if (ODDS[sum]) {
      for (int k = 0; k < riding; k++) {
        if (number[k] != sum) continue;
        win(&p, &flat, UNIT);
        if (point)
          win(&p, &behind[k], behind[k] ? ODDS_WIN : 0);
        else
          p.cash += behind[k];
        if (k == 0) number[0] = number[1], behind[0] = behind[1];
        riding--;
        break;
      }
      if (come) {
        int k = riding++;
        if (k && number[0] > sum) number[1] = number[0], behind[1] = behind[0], k = 0;
        number[k] = sum, behind[k] = 0, come = 0;
      }
      if (sum == point) win(&p, &odds, odds ? ODDS_WIN : 0);
    } else if (sum == 11)
      win(&p, &come, come);
    else
      lose(&p, &come);
    line(&p, &pass, &point, sum);
  }
  return p;
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    Seat (*play)(Dice);
  } workloads[] = {{"dice", play_dice},
                   {"pass", play_pass},
                   {"molly", play_molly},
                   {"iron_cross", play_iron_cross},
                   {"martingale", play_martingale}};
  for (size_t w = 0; argc == 3 && w < sizeof workloads / sizeof *workloads; w++) {
    if (strcmp(argv[1], workloads[w].name)) continue;
    long long sessions = strtoll(argv[2], NULL, 10), rolls = 0, net = 0, wagered = 0, peak = 0,
              trough = 0;
    clock_t start = clock();
    for (long long i = 0; i < sessions; i++) {
      Seat p = workloads[w].play(dice_for((uint64_t)i));
      rolls += p.rolls, net += p.worth - BANKROLL, wagered += p.wagered;
      peak += p.peak - BANKROLL, trough += p.trough - BANKROLL;
    }
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    printf("%lld %lld %lld %lld %lld %.3f\n", rolls, net, wagered, peak, trough,
           1e9 * seconds / (double)rolls);
    return 0;
  }
  fputs("usage: baseline dice|pass|molly|iron_cross|martingale SESSIONS\n", stderr);
  return 2;
}
