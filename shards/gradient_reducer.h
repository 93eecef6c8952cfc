#pragma once

#include <deque>

#include "cluster/collectives/group.h"

namespace kgtrain {

// Sums gradients over ranks a block at a time, in fp32, while backward goes on: first within the shard
// group, then across replicas. Only a few blocks are under way at once, which bounds the buffers.
class GradientReducer {
 public:
  // With `in_order`, that group of all ranks sums in one step instead: each adds all ranks' terms to its own
  // part of its shard, one after another. Its ranks are in the order of those parts.
  GradientReducer(Group& shard_group, Group& replicas, Group* in_order, std::size_t blocks_under_way)
      : shard_group_(shard_group),
        replicas_(replicas),
        in_order_(in_order),
        blocks_under_way_(blocks_under_way) {}

  // Which of a step's reductions of a block this is.
  struct Place {
    bool first = true;  // What the shard holds is then replaced.
    bool last = true;   // The shard is then summed across replicas.
  };

  // Adds the shard group's sum of this rank's part of `whole` to `shard` (see Group::start_reduce_scatter).
  void reduce(const Tensor& shard, const Tensor& whole, Place place);

  void finish();

 private:
  struct Transfer {
    Pending pending;
    Tensor shard;  // Undefined if nothing follows.
  };

  void advance(std::size_t left_under_way);
  Tensor own_part(const Tensor& shard) const;

  Group& shard_group_;
  Group& replicas_;
  Group* in_order_;
  std::size_t blocks_under_way_;
  std::deque<Transfer> within_group_;
  std::deque<Transfer> across_replicas_;
  std::vector<Pending> spreading_;
};

}  // namespace kgtrain
