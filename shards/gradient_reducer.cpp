#include "shards/gradient_reducer.h"

namespace kgtrain {

void GradientReducer::reduce(const Tensor& shard, const Tensor& whole, Place place) {
  const Tensor to_spread = place.last && replicas_.size() > 1 ? shard : Tensor();
  if (in_order_ != nullptr) {
    across_replicas_.push_back(
        {in_order_->start_ordered_reduce_scatter(own_part(shard), whole, !place.first), to_spread});
  } else {
    within_group_.push_back({shard_group_.start_reduce_scatter(shard, whole, !place.first), to_spread});
  }
  advance(blocks_under_way_);
}

void GradientReducer::finish() {
  advance(0);
  for (Pending& pending : spreading_) pending.wait();
  spreading_.clear();
}

Tensor GradientReducer::own_part(const Tensor& shard) const {
  return shard.chunk(replicas_.size())[replicas_.rank()];
}

// Waits depend on the queues' lengths, never on timing, so every rank issues collectives in one order.
void GradientReducer::advance(std::size_t left_under_way) {
  for (; within_group_.size() > left_under_way; within_group_.pop_front()) {
    auto& [pending, shard] = within_group_.front();
    pending.wait();
    if (shard.defined())
      across_replicas_.push_back({replicas_.start_reduce_scatter(own_part(shard), shard), shard});
  }
  for (; across_replicas_.size() > left_under_way; across_replicas_.pop_front()) {
    auto& [pending, shard] = across_replicas_.front();
    pending.wait();
    if (shard.defined()) spreading_.push_back(replicas_.start_all_gather(shard, own_part(shard)));
  }
}

}  // namespace kgtrain
