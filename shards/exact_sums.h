#pragma once

#include "cluster/collectives/group.h"

// Sums over the ranks whose bits do not depend on how the terms are spread. Both are collective.
namespace kgtrain {

// Of all members' contiguous fp32 [rows, width], as an fp64 scalar. A row must not be cut between ranks.
Tensor exact_sum_of_squares(Group& group, at::TensorList tables);

// Adds every member's `term` [elements] to `total`, one after another.
void add_in_rank_order(Group& group, const Tensor& total, const Tensor& term);

}  // namespace kgtrain
