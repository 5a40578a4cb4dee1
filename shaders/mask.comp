// One box of a mask, a block of GROUP * TURNS cells to each group.
//
// Without COMPRESS a group writes how many cells of its block are chosen. With it, a group reads
// where its block starts in the destination, and copies the chosen cells there in order.
// Operand 0 is the mask, in bytes, and 1 the source.

layout(std430, binding = 0) restrict buffer Blocks { uint blocks[]; };
layout(std430, binding = 1) readonly restrict buffer Mask { uint flags[]; };
#if COMPRESS
layout(std430, binding = 2) readonly restrict buffer Src { uint src[]; };
layout(std430, binding = 3) writeonly restrict buffer Dst { uint dst[]; };
#endif

uniform uint starts[2];
uniform uint steps[2 * RANK];

shared uint chosen[GROUP];  // For each invocation, a bit for each of its TURNS cells in a row,
shared uint totals[GROUP];  // and the number chosen up to the end of them.

uint offset_of(uint cell, int operand) {
  uint offset = starts[operand];
  for (int axis = 0; axis < RANK; ++axis) {
    offset += take_coordinate(cell, axis) * steps[operand * RANK + axis];
  }
  return offset;
}

uint read_flags(uint first) {
  uint bits = 0u;
  uint at = starts[0] + first;
  if (RANK == 1 && steps[0] == 1u && at % 4u == 0u && first + TURNS <= cells) {
    // The product gathers the low bits of a word's four bytes at its top.
    for (uint k = 0u; k < TURNS; k += 4u) bits |= (flags[(at + k) / 4u] * 0x10204080u >> 28) << k;
    return bits;
  }
  for (uint k = 0u; k < TURNS && first + k < cells; ++k) {
    at = offset_of(first + k, 0);
    bits |= ((flags[at / 4u] >> (at % 4u * 8u)) & 1u) << k;
  }
  return bits;
}

void main() {
  uint lane = gl_LocalInvocationID.x;
  uint first = gl_WorkGroupID.x * GROUP * TURNS;
  chosen[lane] = read_flags(first + lane * TURNS);
  uint total = uint(bitCount(chosen[lane]));
  totals[lane] = total;
  barrier();
  for (uint reach = 1u; reach < GROUP; reach *= 2u) {
    if (lane >= reach) total += totals[lane - reach];
    barrier();
    totals[lane] = total;
    barrier();
  }
#if COMPRESS
  uint start = blocks[gl_WorkGroupID.x];
  for (uint cell = lane; cell < GROUP * TURNS; cell += GROUP) {
    uint from_here = chosen[cell / TURNS] >> (cell % TURNS);
    if ((from_here & 1u) == 0u) continue;
    dst[start + totals[cell / TURNS] - uint(bitCount(from_here))] = src[offset_of(first + cell, 1)];
  }
#else
  if (lane == GROUP - 1u) blocks[gl_WorkGroupID.x] = total;
#endif
}
