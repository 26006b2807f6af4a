#include "evaluator/state.h"

#include <lauxlib.h>
#include <string.h>

#define IS_5_4 (LUA_VERSION_NUM == 504)

/* Lua's own opcodes, as far as they must be told apart. */
enum {
  LUA_MOVE,
  LUA_LOADI,
  LUA_LOADF,
  LUA_LOADK,
  LUA_LOADKX,
  LUA_LOADFALSE,
  LUA_LFALSESKIP,
  LUA_LOADTRUE,
  LUA_LOADNIL,
  LUA_GETUPVAL,
  LUA_SETUPVAL,
  LUA_GETTABUP,
  LUA_GETTABLE,
  LUA_GETI,
  LUA_GETFIELD,
  LUA_SETTABUP,
  LUA_SETTABLE,
  LUA_SETI,
  LUA_SETFIELD,
  LUA_NEWTABLE,
  LUA_SELF,
  LUA_ADDI, /* then the 24 other forms of arithmetic */
  LUA_MMBIN = LUA_ADDI + 25,
  LUA_MMBINI,
  LUA_MMBINK,
  LUA_UNM,
  LUA_BNOT,
  LUA_NOT,
  LUA_LEN,
  LUA_CONCAT,
  LUA_CLOSE,
  LUA_TBC,
  LUA_JMP,
  LUA_EQ,
  LUA_LT,
  LUA_LE,
  LUA_EQK,
  LUA_EQI,
  LUA_LTI,
  LUA_LEI,
  LUA_GTI,
  LUA_GEI,
  LUA_TEST,
  LUA_TESTSET,
  LUA_CALL,
  LUA_TAILCALL,
  LUA_RETURN,
  LUA_RETURN0,
  LUA_RETURN1,
  LUA_FORLOOP,
  LUA_FORPREP,
  LUA_TFORPREP,
  LUA_TFORCALL,
  LUA_TFORLOOP,
  LUA_SETLIST,
  LUA_CLOSURE,
  LUA_VARARG,
#if !IS_5_4
  LUA_GETVARG,
  LUA_ERRNNIL,
#endif
  LUA_VARARGPREP,
  LUA_EXTRAARG,
};

enum {
  /* A constant's kind is its type, with a variant in the high bits. */
  DUMPED_TRUE = LUA_TBOOLEAN | 16,
  DUMPED_FLOAT = LUA_TNUMBER | 16,
  ABSOLUTE_LINE = -128, /* in place of a step from the line before */
  HAS_VARARG_TABLE = IS_5_4 ? 0 : 2,
  IS_VARARG = 1 | HAS_VARARG_TABLE,
  LIST_BITS = IS_5_4 ? 8 : 10, /* of a list's size in the instruction; the rest are in the next */
  LOOP_STATE = IS_5_4 ? 3 : 2, /* hidden registers of a numeric for; a generic one has one more */
};

typedef struct {
  Evaluator *e;
  const unsigned char *start, *at, *end;
  const String *file;
  Map *strings; /* by number, for a version that writes each only once */
} Reader;

static _Noreturn void unknown_format(const Reader *r) {
  doubt(r->e, "the bytecode of %s is not that of a known Lua", r->file->text);
}

static const unsigned char *take(Reader *r, size_t size) {
  if (size > (size_t)(r->end - r->at)) unknown_format(r);
  r->at += size;
  return r->at - size;
}

static int read_byte(Reader *r) { return *take(r, 1); }

/* Seven bits to a byte. The eighth marks the last byte in 5.4, and all the others in 5.5. */
static uint64_t read_unsigned(Reader *r) {
  uint64_t number = 0;
  for (;;) {
    int byte = read_byte(r);
    number = number << 7 | (uint64_t)(byte & 127);
    if (byte >> 7 == IS_5_4) return number;
  }
}

/* Of things that take at least a byte each. */
static int read_count(Reader *r) {
  uint64_t count = read_unsigned(r);
  if (count > (size_t)(r->end - r->at)) unknown_format(r);
  return (int)count;
}

static void align(Reader *r) {
  if (!IS_5_4) take(r, (size_t)(r->start - r->at) % sizeof(uint32_t));
}

static Value read_number(Reader *r, Tag tag) {
  Value number = {.tag = tag};
  if (IS_5_4 || tag == TAG_FLOAT) {
    memcpy(&number.bits, take(r, sizeof number.bits), sizeof number.bits);
    return number;
  }
  uint64_t folded = read_unsigned(r);
  number.bits = folded & 1 ? ~(folded >> 1) : folded >> 1;
  return number;
}

static Value read_string(Reader *r) {
  size_t size = read_unsigned(r);
  if (!size) {
    const Entry *earlier =
        IS_5_4 ? NULL : map_find(r->strings, integer_value((int64_t)read_unsigned(r)));
    return earlier ? earlier->value : NIL;
  }
  Value string = string_value(lasting_string(r->e, (const char *)take(r, size - IS_5_4), size - 1));
  if (!IS_5_4) map_append(r->e, r->strings, integer_value(r->strings->count + 1), string);
  return string;
}

static Value read_constant(Reader *r) {
  int kind = read_byte(r);
  if ((kind & 15) == LUA_TSTRING) return read_string(r);
  if (kind == LUA_TNUMBER) return read_number(r, TAG_INTEGER);
  if (kind == DUMPED_FLOAT) return read_number(r, TAG_FLOAT);
  if (kind == LUA_TBOOLEAN || kind == DUMPED_TRUE) return boolean_value(kind == DUMPED_TRUE);
  if (kind != LUA_TNIL) unknown_format(r);
  return NIL;
}

/* One of Lua's instructions, with its fields read in each of the ways that they can be. */
typedef struct {
  int opcode, a, b, c, wide, extra, jump, list_b, list_c;
  bool k;
} Fields;

static Fields fields_at(const unsigned char *code, int pc, int count) {
  uint32_t word = 0;
  if (pc < count) memcpy(&word, code + (size_t)pc * sizeof word, sizeof word);
  return (Fields){.opcode = (int)(word & 127),
                  .a = (int)(word >> 7 & 255),
                  .k = word >> 15 & 1,
                  .b = (int)(word >> 16 & 255),
                  .c = (int)(word >> 24),
                  .wide = (int)(word >> 15),
                  .extra = (int)(word >> 7),
                  .jump = (int)(word >> 7) - 0xFFFFFF,
                  .list_b = (int)(word >> 16 & 0xFFFF >> LIST_BITS),
                  .list_c = (int)(word >> (32 - LIST_BITS))};
}

/* Signed fields are stored with these added. */
enum { SHORT_BIAS = 127, WIDE_BIAS = 0xFFFF };

static Instruction with_constant(Opcode opcode, int a, int b, Value constant) {
  return (Instruction){
      .opcode = opcode, .a = a, .b = b, .has_constant = true, .constant = constant};
}

/* From the instruction that follows each of Lua's arithmetic, and names its true operands. */
static Instruction fallback(Fields f, int target, const Value *constants) {
  Instruction out = {.opcode = OP_FALLBACK, .a = target, .b = f.a, .c = f.b};
  if (f.opcode != LUA_MMBIN) {
    Value operand = f.opcode == LUA_MMBINI ? integer_value(f.b - SHORT_BIAS) : constants[f.b];
    out = with_constant(OP_FALLBACK, target, f.a, operand);
    out.flag = f.k;
  }
  out.event = (uint8_t)f.c;
  return out;
}

static Instruction arithmetic(Fields f, Fields next, const Value *constants) {
  /* Lua adds the negative of a small constant to subtract it, which differs for -0.0 - 0. */
  if (f.opcode == LUA_ADDI) return with_constant(OP_ADD, f.a, f.b, integer_value(f.c - SHORT_BIAS));
  Instruction out = fallback(next, f.a, constants);
  out.opcode = out.event == EVENT_ADD   ? OP_ADD
               : out.event == EVENT_SUB ? OP_SUBTRACT
               : out.event == EVENT_MUL ? OP_MULTIPLY
                                        : OP_ARITHMETIC;
  return out;
}

static Instruction test(Fields f, Fields next, const Value *constants) {
  static const uint8_t TESTS[] = {OP_EQUAL,         OP_LESS, OP_LESS_EQUAL, OP_EQUAL,
                                  OP_EQUAL,         OP_LESS, OP_LESS_EQUAL, OP_GREATER,
                                  OP_GREATER_EQUAL, OP_TEST, OP_TEST_SET};
  Instruction out = {.a = f.a, .b = f.opcode == LUA_TESTSET ? f.b : f.a, .c = f.b};
  Value small = f.c ? float_value(f.b - SHORT_BIAS) : integer_value(f.b - SHORT_BIAS);
  if (f.opcode >= LUA_EQK && f.opcode <= LUA_GEI)
    out = with_constant(0, 0, f.a, f.opcode == LUA_EQK ? constants[f.b] : small);
  out.opcode = TESTS[f.opcode - LUA_EQ];
  out.flag = f.k;
  out.jump = next.jump + 1;
  return out;
}

static Instruction store(Reader *r, Fields f, const Value *constants) {
  Instruction out = {.opcode = f.opcode == LUA_SETTABUP ? OP_SET_GLOBAL : OP_SET_FIELD,
                     .a = f.a,
                     .b = f.b,
                     .c = f.c,
                     .has_constant = f.k};
  if (f.k) out.constant = constants[f.c];
  if (f.opcode == LUA_SETTABLE) {
    out.opcode = OP_SET;
    return out;
  }
  Value *key = allocate(r->e, &r->e->lasting, sizeof *key);
  *key = f.opcode == LUA_SETI ? integer_value(f.b) : constants[f.b];
  out.key = key;
  return out;
}

static Instruction loop(Opcode opcode, Fields f, int variable, int jump) {
  return (Instruction){.opcode = opcode, .a = f.a, .b = f.c, .c = f.a + variable, .jump = jump};
}

static Instruction translate(Reader *r, Fields f, Fields next, const Value *constants) {
  static const uint8_t AS_THEY_ARE[LUA_EXTRAARG + 1] = {
    [LUA_LOADNIL] = OP_LOAD_NIL,
    [LUA_GETUPVAL] = OP_GET_UPVALUE,
    [LUA_SETUPVAL] = OP_SET_UPVALUE,
    [LUA_GETTABLE] = OP_GET,
    [LUA_NOT] = OP_NOT,
    [LUA_LEN] = OP_LENGTH,
    [LUA_CONCAT] = OP_CONCAT,
    [LUA_CLOSE] = OP_CLOSE,
    [LUA_TBC] = OP_TO_CLOSE,
    [LUA_CALL] = OP_CALL,
    [LUA_TAILCALL] = OP_TAIL_CALL,
    [LUA_RETURN] = OP_RETURN,
    [LUA_VARARG] = OP_VARARG,
#if !IS_5_4
    [LUA_GETVARG] = OP_GET,
    [LUA_ERRNNIL] = OP_REQUIRE_NIL,
#endif
  };
  if (f.opcode > LUA_EXTRAARG) unknown_format(r);
  if (f.opcode >= LUA_ADDI && f.opcode < LUA_MMBIN) return arithmetic(f, next, constants);
  if (f.opcode >= LUA_EQ && f.opcode <= LUA_TESTSET) return test(f, next, constants);
  if (f.opcode >= LUA_SETTABUP && f.opcode <= LUA_SETFIELD) return store(r, f, constants);
  int list = f.list_c + (f.k && next.opcode == LUA_EXTRAARG ? next.extra << LIST_BITS : 0);
  Instruction out = {.opcode = AS_THEY_ARE[f.opcode], .a = f.a, .b = f.b, .c = f.c, .flag = f.k};
  switch (f.opcode) {
    case LUA_LOADI: return with_constant(OP_LOAD, f.a, 0, integer_value(f.wide - WIDE_BIAS));
    case LUA_LOADF: return with_constant(OP_LOAD, f.a, 0, float_value(f.wide - WIDE_BIAS));
    case LUA_LOADK: return with_constant(OP_LOAD, f.a, 0, constants[f.wide]);
    case LUA_LOADKX: return with_constant(OP_LOAD, f.a, 0, constants[next.extra]);
    case LUA_LOADTRUE: return with_constant(OP_LOAD, f.a, 0, boolean_value(true));
    case LUA_LOADFALSE: return with_constant(OP_LOAD, f.a, 0, boolean_value(false));
    case LUA_LFALSESKIP: return (Instruction){.opcode = OP_FALSE_SKIP, .a = f.a};
    case LUA_GETTABUP: return with_constant(OP_GET_GLOBAL, f.a, f.b, constants[f.c]);
    case LUA_GETFIELD: return with_constant(OP_GET_FIELD, f.a, f.b, constants[f.c]);
    case LUA_GETI: return with_constant(OP_GET_FIELD, f.a, f.b, integer_value(f.c));
    case LUA_SELF:
      if (f.k || !IS_5_4) return with_constant(OP_SELF, f.a, f.b, constants[f.c]);
      return (Instruction){.opcode = OP_SELF, .a = f.a, .b = f.b, .c = f.c};
    case LUA_NEWTABLE:
      return (Instruction){
          .opcode = OP_NEW_MAP, .a = f.a, .b = f.list_b ? 1 << (f.list_b - 1) : 0, .c = list};
    case LUA_SETLIST:
      return (Instruction){.opcode = OP_SET_LIST, .a = f.a, .b = f.list_b, .c = list};
    case LUA_UNM: return (Instruction){.opcode = OP_UNARY, .event = EVENT_UNM, .a = f.a, .b = f.b};
    case LUA_BNOT:
      return (Instruction){.opcode = OP_UNARY, .event = EVENT_BNOT, .a = f.a, .b = f.b};
    case LUA_JMP: return (Instruction){.opcode = OP_JUMP, .jump = f.jump};
    case LUA_RETURN0: return (Instruction){.opcode = OP_RETURN, .b = 1};
    case LUA_RETURN1: return (Instruction){.opcode = OP_RETURN, .a = f.a, .b = 2};
    case LUA_FORPREP: return loop(OP_FOR_PREPARE, f, LOOP_STATE, f.wide + 1);
    case LUA_FORLOOP: return loop(OP_FOR_LOOP, f, LOOP_STATE, -f.wide);
    case LUA_TFORPREP: return loop(OP_EACH_PREPARE, f, LOOP_STATE + 1, f.wide);
    case LUA_TFORCALL: return loop(OP_EACH_CALL, f, LOOP_STATE + 1, 0);
    case LUA_TFORLOOP: return loop(OP_EACH_LOOP, f, LOOP_STATE + 1, -f.wide);
    case LUA_CLOSURE: return (Instruction){.opcode = OP_CLOSURE, .a = f.a, .b = f.wide};
    case LUA_VARARGPREP:
    case LUA_EXTRAARG: return (Instruction){.opcode = OP_JUMP};
    default: return out; /* OP_MOVE is 0 too */
  }
}

static void translate_all(Reader *r, Prototype *p, const unsigned char *code, int count,
                          const Value *constants, bool packs_varargs) {
  for (int pc = 0; pc < count; pc++) {
    Fields f = fields_at(code, pc, count);
    bool is_fallback = pc && f.opcode >= LUA_MMBIN && f.opcode <= LUA_MMBINK;
    p->code[pc] = is_fallback ? fallback(f, p->code[pc - 1].a, constants)
                              : translate(r, f, fields_at(code, pc + 1, count), constants);
    if (f.opcode == LUA_GETTABUP) {
      const char *name = constants[f.c].string->text;
      r->e->names_pairs |= !strcmp(name, "pairs") || !strcmp(name, "next");
    }
    /* Lua spares the table where it is only indexed; here it is always made. */
    packs_varargs |= f.opcode != LUA_GETTABLE && p->code[pc].opcode == OP_GET;
  }
  if (packs_varargs) p->code[0] = (Instruction){.opcode = OP_PACK_VARARGS, .a = p->parameters};
}

static int read_absolute_line(Reader *r) {
  int pc_and_line[2];
  if (IS_5_4) {
    read_unsigned(r);
    return (int)read_unsigned(r);
  }
  memcpy(pc_and_line, take(r, sizeof pc_and_line), sizeof pc_and_line);
  return pc_and_line[1];
}

static void read_debug_information(Reader *r, Prototype *p, int count) {
  int step_count = read_count(r);
  const signed char *steps = (const signed char *)take(r, (size_t)step_count);
  if (step_count && step_count != count) unknown_format(r);
  if (read_count(r)) align(r);
  for (int pc = 0, line = p->line; pc < step_count; pc++) {
    line = steps[pc] == ABSOLUTE_LINE ? read_absolute_line(r) : line + steps[pc];
    p->code[pc].line = line;
  }
  for (int locals = read_count(r); locals; locals--) {
    read_string(r);
    read_unsigned(r);
    read_unsigned(r);
  }
  for (int names = read_count(r); names; names--) read_string(r);
}

static Prototype *read_function(Reader *r) {
  Evaluator *e = r->e;
  Prototype *p = allocate(e, &e->lasting, sizeof *p);
  if (IS_5_4) read_string(r); /* the source */
  *p = (Prototype){.line = (int)read_unsigned(r), .file = r->file};
  read_unsigned(r);
  p->parameters = read_byte(r);
  int flags = read_byte(r);
  p->is_vararg = flags & IS_VARARG;
  p->registers = read_byte(r);

  int count = read_count(r);
  align(r);
  const unsigned char *code = take(r, (size_t)count * sizeof(uint32_t));
  int constant_count = read_count(r);
  Value *constants = allocate(e, &e->passing, (size_t)constant_count * sizeof *constants);
  for (int i = 0; i < constant_count; i++) constants[i] = read_constant(r);
  p->code = allocate(e, &e->lasting, (size_t)count * sizeof *p->code);
  translate_all(r, p, code, count, constants, flags & HAS_VARARG_TABLE);

  p->capture_count = read_count(r);
  p->captures = allocate(e, &e->lasting, (size_t)p->capture_count * sizeof *p->captures);
  for (int i = 0; i < p->capture_count; i++) {
    const unsigned char *capture = take(r, 3);
    p->captures[i] = (Capture){capture[0], capture[1]};
  }
  int child_count = read_count(r);
  p->children = allocate(e, &e->lasting, (size_t)child_count * sizeof(Prototype *));
  for (int i = 0; i < child_count; i++) p->children[i] = read_function(r);
  if (!IS_5_4) read_string(r); /* the source */
  read_debug_information(r, p, count);
  return p;
}

/* Lua has just written the dump, so only its version and its sizes can be a surprise. */
static void read_header(Reader *r) {
  enum { VERSION = IS_5_4 ? 0x54 : 0x55, OFFICIAL_FORMAT = 0, CHECK_BYTES = 6 };
  static const int SIZES[] = {sizeof(int), sizeof(uint32_t), sizeof(int64_t), sizeof(double)};
  take(r, sizeof LUA_SIGNATURE - 1);
  if (read_byte(r) != VERSION) unknown_format(r);
  if (read_byte(r) != OFFICIAL_FORMAT) unknown_format(r);
  take(r, CHECK_BYTES);
  for (int i = IS_5_4; i < 4; i++) {
    if (read_byte(r) != SIZES[i]) unknown_format(r);
    if (!IS_5_4) take(r, (size_t)SIZES[i]); /* a sample follows each */
  }
  if (IS_5_4) take(r, sizeof(int64_t) + sizeof(double));
  read_byte(r); /* the number of upvalues */
}

static int write_piece(lua_State *L, const void *piece, size_t size, void *evaluator) {
  Evaluator *e = evaluator;
  (void)L;
  if (size) add_text(e, piece, size);
  return 0;
}

Prototype *read_bytecode(Evaluator *e) {
  lua_State *L = lua_of(e);
  e->text.count = 0;
  lua_dump(L, write_piece, e, false);
  Value dump = string_value(lasting_string(e, e->text.items, e->text.count));
  const Entry *known = map_search(e->prototypes, dump);
  if (known) return known->value.prototype;

  lua_Debug about;
  lua_pushvalue(L, -1);
  lua_getinfo(L, ">S", &about);
  const unsigned char *start = (const unsigned char *)dump.string->text;
  Reader r = {e,
              start,
              start,
              start + dump.string->length,
              lasting_string(e, about.short_src, strlen(about.short_src)),
              new_map(e, 0, 0)};
  read_header(&r);
  Prototype *prototype = read_function(&r);
  if (r.at != r.end) unknown_format(&r);
  map_append(e, e->prototypes, dump, (Value){.prototype = prototype, .tag = TAG_PROTOTYPE});
  return prototype;
}
