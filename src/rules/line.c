#include "rules/line.h"

static bool same_step(LineStep a, LineStep b) {
  return a.outcome == b.outcome && a.point == b.point;
}

bool line_finish(Line *line) {
  line->points = 1;
  line->sees_faces = false;
  for (int pass = 0; pass < POINTS; pass++) { /* each finds the points that are one roll further */
    for (int point = 0; point < POINTS; point++) {
      for (int way = 0; way < WAYS && line_has_point(line, point); way++) {
        const LineStep *steps = line->steps[point];
        if (steps[way].outcome > OUTCOME_POINT || steps[way].point >= POINTS) return false;
        line->points |= 1U << steps[way].point;
        line->sees_faces |= !same_step(steps[way], steps[way_of_sum(way_sum(way))]);
      }
    }
  }
  return true;
}

Roll line_throw(const Line *line, int point, Throw thrown, Host *host) {
  if (thrown < WAYS) return line_roll(line, point, thrown);
  uint64_t ways = throw_ways(thrown);
  if (!ways) host_fail(host, FAULT_ERROR, "the dice have no throws left in their list");
  Roll roll = line_roll(line, point, __builtin_ctzll(ways));
  for (int way = 0; way < WAYS; way++) {
    if (ways >> way & 1 && !same_step(line->steps[point][way], line->steps[point][roll.way]))
      host_fail(host, FAULT_ERROR,
                "only the total %d was written, but this variant's line depends on the faces",
                way_sum(way));
  }
  roll.thrown = thrown;
  return roll;
}

/* Four bits a field, in the order of Reads. */
uint32_t roll_fields(Roll roll) {
  int way = roll.way;
  return (uint32_t)(first_face(way) | second_face(way) << 4 | way_is_hard(way) << 8 |
                    way_sum(way) << 12 | roll.point << 16 | roll.outcome << 20 |
                    roll_is_seven_out(roll) << 24);
}

uint32_t roll_field_mask(unsigned reads) {
  uint32_t mask = 0;
  for (int field = 0; READS_ROLL >> field; field++)
    if (reads >> field & 1) mask |= UINT32_C(15) << 4 * field;
  return mask;
}

unsigned throw_unknowns(Throw thrown) {
  if (thrown < WAYS) return 0;
  uint64_t ways = throw_ways(thrown);
  uint64_t hard = UINT64_C(0x810204081); /* every seventh way */
  unsigned faces = ways & (ways - 1) ? READ_FIRST | READ_SECOND : 0;
  return ways & hard && ways & ~hard ? faces | READ_HARD : faces;
}
