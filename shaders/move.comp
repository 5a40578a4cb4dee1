// One box of a Move. An invocation makes TURNS transfers, a group's width apart.
//
//   CELL              uint, or uvec4 where whole rows are copied
//   COMBINE           ASSIGN, ADD, MUL, MIN or MAX; FLOATS says whether cells are floats or ints
//   COLLIDES          two transfers may write one cell
//   FLOAT_ATOMICS     the driver adds floats atomically
//   BINS              if not 0, each group reduces into this many cells of shared memory first
//   INDICES           their number; bit k of WIDE and of ON_DST describes the k-th
//
// Operand 0 is the destination, 1 the source, and the indices follow. Only a window of each is
// bound: a transfer outside the windows is left to another dispatch.

#define ASSIGN 0
#define ADD 1
#define MUL 2
#define MIN 3
#define MAX 4
#define OPERANDS (2 + INDICES)

layout(std430, binding = 0) restrict buffer Status { uint faulted; };
#if FLOAT_ATOMICS
layout(std430, binding = 1) restrict buffer Dst { float dst[]; };
#elif COLLIDES && COMBINE != ASSIGN
layout(std430, binding = 1) coherent restrict buffer Dst { uint dst[]; };
#else
layout(std430, binding = 1) restrict buffer Dst { CELL dst[]; };
#endif
layout(std430, binding = 2) readonly restrict buffer Src { CELL src[]; };

uniform uint starts[OPERANDS];
uniform uint steps[OPERANDS * RANK];
uniform uvec2 windows;  // Cells of the destination and of the source.

#if INDICES > 0
#define NEVER 0u
#define MODULO 2u

layout(std430, binding = 3) readonly restrict buffer Index { uint words[]; } indices[INDICES];
uniform uvec3 lookups[INDICES];  // Size, scale and Wrap.

// The coordinate for a 64-bit index outside [0, size), or one that is no less than `size`.
uint wrapped(uvec2 index, uint size, uint wrap) {
  if (wrap == NEVER) return size;
  if (wrap != MODULO) return index.y == ~0u && int(index.x) < 0 ? index.x + size : size;
  bool negative = int(index.y) < 0;
  if (negative) index = ~index;
  uint rest = index.y % size;
  for (int bit = 31; bit >= 0; --bit) {
    rest = 2u * rest + ((index.x >> bit) & 1u);
    if (rest >= size) rest -= size;
  }
  return negative ? size - 1u - rest : rest;
}
#endif

// Whether the transfer is this dispatch's to make.
bool locate(uint cell, out uint to, out uint from) {
  bool good = cell < cells;
  cell = min(cell, cells - 1u);
  uint at[OPERANDS] = starts;
  for (int axis = 0; axis < RANK; ++axis) {
    uint coordinate = take_coordinate(cell, axis);
    for (int k = 0; k < OPERANDS; ++k) at[k] += coordinate * steps[k * RANK + axis];
  }
  to = at[0];
  from = at[1];
#if INDICES > 0
  for (int k = 0; k < INDICES; ++k) {
    bool wide = ((WIDE >> k) & 1u) != 0u;
    uint word = wide ? 2u * at[2 + k] : at[2 + k];
    uint low = indices[k].words[word];
    uint high = wide ? indices[k].words[word + 1u] : uint(int(low) >> 31);
    uint size = lookups[k].x;
    if (high != 0u || low >= size) {
      low = wrapped(uvec2(low, high), size, lookups[k].z);
      if (low >= size) {
        faulted = 1u;
        good = false;
      }
    }
    if (((ON_DST >> k) & 1u) != 0u) {
      to += low * lookups[k].y;
    } else {
      from += low * lookups[k].y;
    }
  }
#endif
  return good && to < windows.x && from < windows.y;
}

#if COMBINE != ASSIGN
#if FLOATS
#define VALUE uintBitsToFloat
#define BITS floatBitsToUint
const uint kIdentity[5] = uint[](0u, 0x80000000u, 0x3f800000u, 0x7f800000u, 0xff800000u);
#else
#define VALUE int
#define BITS uint
const uint kIdentity[5] = uint[](0u, 0u, 1u, 0x7fffffffu, 0x80000000u);
#endif

// By its bits, since GLSL promises nothing about comparing with nan.
bool is_nan(uint bits) { return FLOATS != 0 && (bits & 0x7fffffffu) > 0x7f800000u; }

uint combined(uint old, uint value) {
  if (COMBINE == ADD) return BITS(VALUE(old) + VALUE(value));
  if (COMBINE == MUL) return BITS(VALUE(old) * VALUE(value));
  if (is_nan(old)) return old;
  bool wins = COMBINE == MIN ? VALUE(value) < VALUE(old) : VALUE(value) > VALUE(old);
  return wins || is_nan(value) ? value : old;
}

// A macro, since GLSL cannot pass a place in memory to a function.
#if COMBINE == ADD && !FLOATS
#define REDUCE(place, value) atomicAdd(place, value)
#else
#define REDUCE(place, value)                     \
  for (uint old = place;;) {                     \
    uint next = combined(old, value);            \
    if (next == old) break;                      \
    uint seen = atomicCompSwap(place, old, next); \
    if (seen == old) break;                      \
    old = seen;                                  \
  }
#endif
#endif

void write(uint to, CELL value) {
#if COMBINE == ASSIGN
  dst[to] = value;
#elif !COLLIDES
  dst[to] = combined(dst[to], value);
#elif FLOAT_ATOMICS
  atomicAdd(dst[to], uintBitsToFloat(value));
#else
  REDUCE(dst[to], value);
#endif
}

#if BINS > 0

shared uint bins[BINS];

void main() {
  uint lane = gl_LocalInvocationID.x;
  for (uint bin = lane; bin < windows.x; bin += GROUP) bins[bin] = kIdentity[COMBINE];
  barrier();
  for (uint turn = 0u; turn < TURNS; ++turn) {
    uint to, from;
    if (!locate((gl_WorkGroupID.x * TURNS + turn) * GROUP + lane, to, from)) continue;
    uint value = src[from];
    REDUCE(bins[to], value);
  }
  barrier();
  for (uint bin = lane; bin < windows.x; bin += GROUP) {
    if (bins[bin] != kIdentity[COMBINE]) write(bin, bins[bin]);
  }
}

#else

void main() {
  uint first = gl_WorkGroupID.x * TURNS * GROUP + gl_LocalInvocationID.x;
  // All the reads come first, so that they wait for memory together.
  uint to[TURNS], from[TURNS];
  bool ours[TURNS];
  CELL values[TURNS];
  for (uint turn = 0u; turn < TURNS; ++turn) {
    ours[turn] = locate(first + turn * GROUP, to[turn], from[turn]);
  }
  for (uint turn = 0u; turn < TURNS; ++turn) values[turn] = src[ours[turn] ? from[turn] : 0u];
  for (uint turn = 0u; turn < TURNS; ++turn) {
    if (ours[turn]) write(to[turn], values[turn]);
  }
}

#endif
