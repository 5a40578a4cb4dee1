// Builds the Move of each family of indexing operations from operands that were already checked.
#pragma once

#include <string>
#include <vector>

#include "plan/move.h"

namespace gs {

// Rules that follow the last axes of a domain, or of its axes before `end`, as broadcasting does.
std::vector<DirectRule> broadcast_rules(const Shape& shape, const Shape& domain, int end);
Access broadcast_access(const Tensor& tensor, const Shape& domain, std::string role);

// Every axis follows the domain's axis of the same number.
Access straight_access(const Tensor& tensor, std::string role);

// The index cells that a lookup reads, as an access of their own.
Access index_access(const Lookup& lookup, std::string role);

// dst[p] = src[p], with `src` broadcast.
Move copy_move(const Tensor& dst, const Tensor& src);

// gather: result[i][j] = input[index[i][j]][j] for axis 0, and likewise for any axis.
Move read_along(int axis, const Tensor& input, const Tensor& index, const Tensor& result);

// scatter: input[index[i][j]][j] = src[i][j] for axis 0. A 0-d `src` goes everywhere.
Move write_along(int axis, const Tensor& input, const Tensor& index, const Tensor& src,
                 Combine combine);

// index_select and embedding: the axes of `index` take the place of `axis`.
Move read_slices(int axis, const Tensor& input, const Tensor& index, const Tensor& result);

// index_add and its kin: input[index[i]][j] = source[i][j] for axis 0, with a 1-d or 0-d `index`.
Move write_slices(int axis, const Tensor& input, const Tensor& index, const Tensor& source,
                  Combine combine, Wrap wrap);

}  // namespace gs
