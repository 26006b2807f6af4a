/* A function's code, in the one form that bytecode.c gives it for every Lua version. */
#ifndef CRAPS_EVALUATOR_INSTRUCTION_H
#define CRAPS_EVALUATOR_INSTRUCTION_H

#include "evaluator/value.h"

#include <lua.h>

/* What else differs between versions. */
enum {
  PAIRS_RESULTS = LUA_VERSION_NUM == 504 ? 3 : 4,
  ERRORS_CAN_BE_NIL = LUA_VERSION_NUM == 504,
  CLOSE_ARGUMENTS = LUA_VERSION_NUM == 504 ? 2 : 1, /* of __close, when there is no error */
};

/* a, b and c are registers unless said otherwise; X is `constant` if `has_constant`, else c.
 * A test jumps by `jump` if its result equals `flag`, and otherwise skips an instruction. */
#define OPCODES(X)                                                                                 \
  X(MOVE)          /* a = b */                                                                     \
  X(LOAD)          /* a = constant */                                                              \
  X(FALSE_SKIP)    /* a = false, and skip an instruction */                                        \
  X(LOAD_NIL)      /* a to a + b = nil */                                                          \
  X(GET_UPVALUE)   /* a = upvalue b */                                                             \
  X(SET_UPVALUE)   /* upvalue b = a */                                                             \
  X(GET_GLOBAL)    /* a = (upvalue b)[constant] */                                                 \
  X(SET_GLOBAL)    /* (upvalue a)[key] = X */                                                      \
  X(GET)           /* a = b[c] */                                                                  \
  X(GET_FIELD)     /* a = b[constant] */                                                           \
  X(SET)           /* a[b] = X */                                                                  \
  X(SET_FIELD)     /* a[key] = X */                                                                \
  X(NEW_MAP)       /* a = {}, with room for b keys and a list of c */                              \
  X(SET_LIST)      /* a[c + 1], ... = the b registers after a, or all if b is 0 */                 \
  X(SELF)          /* a, a + 1 = b[X], b */                                                        \
  X(ADD)           /* a = b + X, and skip the FALLBACK that follows if both are numbers */         \
  X(SUBTRACT)      /* likewise */                                                                  \
  X(MULTIPLY)      /* likewise */                                                                  \
  X(ARITHMETIC)    /* likewise, for any `event` */                                                 \
  X(FALLBACK)      /* a = `event` of b and X, or of X and b if `flag` */                           \
  X(UNARY)         /* a = `event` of b */                                                          \
  X(NOT)           /* a = not b */                                                                 \
  X(LENGTH)        /* a = #b */                                                                    \
  X(CONCAT)        /* a = the b registers from a, joined */                                        \
  X(CLOSE)         /* ends the scope of a and all above it */                                      \
  X(TO_CLOSE)      /* a is a <close> variable */                                                   \
  X(JUMP)          /* by `jump` */                                                                 \
  X(EQUAL)         /* tests b == X */                                                              \
  X(LESS)          /* tests b < X */                                                               \
  X(LESS_EQUAL)    /* tests b <= X */                                                              \
  X(GREATER)       /* tests constant < b */                                                        \
  X(GREATER_EQUAL) /* tests constant <= b */                                                       \
  X(TEST)          /* tests b */                                                                   \
  X(TEST_SET)      /* tests b, and copies it to a if it jumps */                                   \
  X(CALL)          /* calls a with b - 1 arguments for c - 1 results; 0 means all */               \
  X(TAIL_CALL)     /* likewise; a RETURN follows */                                                \
  X(RETURN)        /* b - 1 values from a; `flag` if the function has anything to close */         \
  X(FOR_PREPARE)   /* a: rounds left or the limit, a + 1: the step, a + 2: the count; c: its */    \
  X(FOR_LOOP)      /*   variable */                                                                \
  X(EACH_PREPARE)  /* a: the iterator, a + 1: its state, a + 2: what to close, a + 3: the key */   \
  X(EACH_CALL)     /* its b results go to c and on */                                              \
  X(EACH_LOOP)     /* jumps unless c is nil */                                                     \
  X(CLOSURE)       /* a = a function of child b */                                                 \
  X(VARARG)        /* a, ... = c - 1 extra arguments; from the table in b if `flag` */             \
  X(PACK_VARARGS)  /* a = the extra arguments as a table */                                        \
  X(REQUIRE_NIL)   /* an error unless a is nil */

#define AS_OPCODE(NAME) OP_##NAME,
typedef enum { OPCODES(AS_OPCODE) } Opcode;
#undef AS_OPCODE

typedef struct {
  uint8_t opcode, event;
  bool flag, has_constant;
  int32_t a, b, c;
  union {
    int32_t jump;  /* from the instruction after this */
    uint32_t hint; /* the place at which the key was last found */
  };
  int32_t line; /* 0 if the function was stripped */
  Value constant;
  const Value *key;
} Instruction;

/* Where a new closure finds an upvalue. */
typedef struct {
  bool is_local; /* of the function that makes it; else one of that function's upvalues */
  uint8_t place;
} Capture;

struct Prototype {
  Instruction *code;
  Prototype **children;
  Capture *captures;
  int capture_count, parameters, registers, line;
  bool is_vararg;
  const String *file;
};

#endif
