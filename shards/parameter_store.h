#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "cluster/devices/devices.h"
#include "kernels/block.h"
#include "shards/checkpoint/tensor_file.h"
#include "shards/gradient_reducer.h"
#include "shards/layout.h"

namespace kgtrain {

// Slices are multiples of so many elements, a cache line in bf16.
constexpr std::int64_t kSliceUnit = 32;

// This rank's slice of a block's flat buffer.
struct Shard {
  // The part of one parameter that lies in the slice; its length may be 0.
  struct Overlap {
    const Parameter* parameter;
    std::int64_t in_parameter;
    std::int64_t in_shard;
    std::int64_t length;
  };

  Block* block = nullptr;
  std::int64_t begin = 0;
  // All three are flat and of one length.
  Tensor weights;    // The fp32 masters; of a frozen block, its values in the compute type.
  Tensor gradients;  // fp32; the sum over all ranks once finish_gradients() returns.
  Tensor bf16_copy;  // The slice of the block's values, if those stay in memory and are not fp32.

  std::vector<Overlap> overlaps() const;
};

// Writes the fp32 values of a flattened parameter from `first` on.
using ParameterSource =
    std::function<void(const Parameter& parameter, std::int64_t first, std::span<float> values)>;

// Owns the memory of a model's blocks, and moves values and gradients between ranks as the layout demands.
// It knows no model. All ranks must enter and leave the same blocks in the same order.
class ParameterStore {
 public:
  ParameterStore(Group& world, Blocks& blocks, const DeviceAndPrecision& compute, const Layout& layout);
  ~ParameterStore();

  at::Device device() const { return compute_.device; }
  const DeviceAndPrecision& compute() const { return compute_; }
  Group& world() { return world_; }
  // Which of the ranks' shares of a batch this rank takes. In exact mode, they are added in that order.
  int turn() const { return in_order_ ? in_order_->rank() : world_.rank(); }
  // Of the trainable blocks.
  std::vector<Shard>& shards() { return shards_; }
  // The ranks whose shards make one whole copy.
  Group& shard_group() { return *shard_group_; }

  // These set the trainable weights. A rank reads only its slices. Collective.
  void fill(const ParameterSource& source);
  void load(const std::filesystem::path& checkpoint);
  // Frozen weights are in no checkpoint, so every start calls this, a resume too. Collective.
  void fill_frozen(const ParameterSource& source);
  // Makes changed masters the blocks' values.
  void publish();
  // Calls `update` on each shard and its index, to write the masters and the bf16 copy, and publishes them.
  // On a GPU, a block's all-gather runs beside the later updates and the next forward pass, until the block's
  // visit.
  void update_shards(const std::function<void(const Shard&, std::size_t)>& update);

  // Each parameter as "PREFIX<name>SUFFIX", with its pieces cut from slices[i], which is laid out as shard i.
  std::vector<LogicalTensor> describe(const std::string& prefix, const std::string& suffix,
                                      const Tensors& slices) const;
  std::vector<LogicalTensor> describe_weights() const;

  // Makes the block's values usable until release(), and starts gathering those of `next`, if any.
  void gather(Block& block, const Block* next);
  void release(Block& block);
  // For loops whose length differs by rank: whether this rank must take part in another pass, for its own
  // sake or to serve its shards. Collective if parameters are sharded.
  bool any_needs_weights(bool needed) {
    return layout_.shards_parameters() ? shard_group_->any(needed) : needed;
  }
  // The block that holds the model's adapters, if it has any.
  Block* adapters() const {
    return !blocks_.empty() && blocks_.front().holds_adapters() ? &blocks_.front() : nullptr;
  }
  // The block declared after this one; after the last, the first that a pass visits.
  const Block* following(const Block& block) const;

  // Backward through a micro-batch opens a block's gradients before adding to them, and closes them after
  // its last visit. They are then reduced while backward goes on. Every micro-batch must open every
  // trainable block, or that block would be updated from an earlier step's gradients.
  void begin_micro_batch(bool first, bool last);
  void open_gradients(Block& block);
  void close_gradients(Block& block);
  void finish_gradients();

 private:
  enum class GradientState { kUntouched, kOpen, kClosed };  // In this micro-batch.

  bool stays_gathered(const Block& block) const {
    return !layout_.shards_parameters() || block.holds_adapters();
  }
  // Its place among the trainable shards, or the frozen ones.
  std::size_t index_of(const Block& block) const;
  void publish_shards(const std::vector<Shard>& shards);
  Pending start_publishing(const Shard& shard);
  void finish_publishing();
  void require_all_visited();
  void start_gather(const Block& block);
  void drop_prefetched();

  Group& world_;
  Blocks& blocks_;
  DeviceAndPrecision compute_;
  Layout layout_;
  std::unique_ptr<Group> shard_group_;
  std::unique_ptr<Group> replicas_;
  std::unique_ptr<Group> in_order_;  // In exact mode.
  GradientReducer reducer_;
  std::vector<Shard> shards_;
  std::vector<Shard> frozen_shards_;
  std::vector<GradientState> gradient_states_;  // By trainable shard.

  Block* prefetched_ = nullptr;
  Pending gathering_;
  std::vector<Pending> publishing_;  // By trainable shard.
  bool first_micro_batch_ = true;
  bool last_micro_batch_ = true;
};

}  // namespace kgtrain
