#include "shards/parameter_store.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/error.h"
#include "cluster/activity.h"
#include "cluster/failure.h"

namespace kgtrain {
namespace {

constexpr std::string_view kWeightsPrefix = "model/";

void fill_shards(const std::vector<Shard>& shards, const ParameterSource& source) {
  for (const Shard& shard : shards) {
    const Activity activity("setting weights", Activity::Kind::kData);
    const Tensor host = shard.weights.to(at::kCPU, at::kFloat);
    for (const auto& [parameter, in_parameter, in_shard, length] : shard.overlaps()) {
      if (length > 0) source(*parameter, in_parameter, elements<float>(host).subspan(in_shard, length));
    }
    shard.weights.copy_(host);
  }
}

}  // namespace

std::vector<Shard::Overlap> Shard::overlaps() const {
  std::vector<Overlap> found;
  for (const Parameter& parameter : block->parameters()) {
    const std::int64_t from = std::max(begin, parameter.offset);
    const std::int64_t to = std::min(begin + weights.numel(), parameter.offset + parameter.size());
    found.push_back(
        {&parameter, from - parameter.offset, from - begin, std::max<std::int64_t>(0, to - from)});
  }
  return found;
}

ParameterStore::ParameterStore(Group& world, Blocks& blocks, const DeviceAndPrecision& compute,
                               const Layout& layout)
    : world_(world),
      blocks_(blocks),
      compute_(compute),
      layout_(layout),
      shard_group_(world.split(world.rank() / layout.shards())),
      replicas_(world.split(world.rank() % layout.shards())),
      in_order_(layout.exact ? world.split(0, /*key=*/shard_group_->rank()) : nullptr),
      reducer_(*shard_group_, *replicas_, in_order_.get(), layout.blocks_under_way()) {
  // Padded so that shards, and replicas' parts of a shard, are equal and start on a cache line.
  const std::int64_t unit = kSliceUnit * world.size();
  for (Block& block : blocks) {
    const std::int64_t size = (block.padded_size() + unit - 1) / unit * unit;
    const std::int64_t length = size / layout.shards();
    const at::ScalarType kept_type = block.trainable() ? at::kFloat : compute.type;
    Shard& shard = (block.trainable() ? shards_ : frozen_shards_)
                       .emplace_back(Shard{.block = &block, .begin = length * shard_group_->rank()});
    if (stays_gathered(block)) {
      block.values = zero_tensor({size}, compute.options());
      (compute.type == kept_type ? shard.weights : shard.bf16_copy) =
          block.values.narrow(0, shard.begin, length);
    }
    if (!shard.weights.defined()) shard.weights = zero_tensor({length}, compute.options().dtype(kept_type));
  }
  gradient_states_.resize(shards_.size());
  publishing_.resize(shards_.size());
}

ParameterStore::~ParameterStore() {
  // Inference leaves a prefetch under way, and an update its all-gathers. After a failure the other ranks may
  // never finish them.
  if (std::uncaught_exceptions() == 0) {
    try {
      gathering_.wait();
      finish_publishing();
    } catch (const PeerFailed&) {  // NOLINT(bugprone-empty-catch): the next collective throws it again.
    }
  }
  for (Block& block : blocks_) {
    block.values.reset();
    block.gradients.reset();
  }
}

std::size_t ParameterStore::index_of(const Block& block) const {
  const std::vector<Shard>& shards = block.trainable() ? shards_ : frozen_shards_;
  return std::ranges::find(shards, &block, &Shard::block) - shards.begin();
}

const Block* ParameterStore::following(const Block& block) const {
  const auto found = std::ranges::find_if(blocks_, [&](const Block& other) { return &other == &block; });
  return std::next(found) != blocks_.end() ? &*std::next(found) : &blocks_[adapters() != nullptr ? 1 : 0];
}

void ParameterStore::fill(const ParameterSource& source) {
  finish_publishing();
  fill_shards(shards_, source);
  publish();
}

void ParameterStore::fill_frozen(const ParameterSource& source) {
  fill_shards(frozen_shards_, source);
  publish_shards(frozen_shards_);
}

void ParameterStore::load(const std::filesystem::path& checkpoint) {
  const TensorFileReader file(checkpoint);
  const auto reject = [&](const std::string& cause) {
    throw InputError({{checkpoint}, cause, "give this stage the model settings of the one that wrote it"});
  };
  std::set<std::string> wanted;
  for (const LogicalTensor& tensor : describe_weights()) {
    if (!file.contains(tensor.name)) reject(fmt::format("the tensor {} is missing", tensor.name));
    if (file.shape(tensor.name) != tensor.shape) {
      reject(fmt::format("{} has the shape {}, not {}", tensor.name, file.shape(tensor.name), tensor.shape));
    }
    wanted.insert(tensor.name);
  }
  for (const std::string& name : file.names()) {
    if (name.starts_with(kWeightsPrefix) && !wanted.contains(name))
      reject(fmt::format("the model has no place for {}", name));
  }
  finish_publishing();
  for (const LogicalTensor& tensor : describe_weights()) file.read_into(tensor);
  publish();
}

void ParameterStore::publish() {
  finish_publishing();
  publish_shards(shards_);
}

void ParameterStore::publish_shards(const std::vector<Shard>& shards) {
  drop_prefetched();
  std::vector<Pending> gathers;
  for (const Shard& shard : shards) {
    if (!stays_gathered(*shard.block)) continue;
    if (shard.bf16_copy.defined()) shard.bf16_copy.copy_(shard.weights);
    gathers.push_back(start_publishing(shard));
  }
  for (Pending& gather : gathers) gather.wait();
}

Pending ParameterStore::start_publishing(const Shard& shard) {
  return shard_group_->start_all_gather(shard.block->values,
                                        shard.bf16_copy.defined() ? shard.bf16_copy : shard.weights);
}

void ParameterStore::finish_publishing() {
  for (Pending& gather : publishing_) gather.wait();
}

void ParameterStore::update_shards(const std::function<void(const Shard&, std::size_t)>& update) {
  finish_publishing();
  for (std::size_t index = 0; index < shards_.size(); ++index) {
    update(shards_[index], index);
    if (stays_gathered(*shards_[index].block)) publishing_[index] = start_publishing(shards_[index]);
  }
  if (layout_.shards_parameters()) drop_prefetched();
  // MPI moves data only while a rank is inside one of its calls, so there is nothing to overlap.
  if (device().is_cpu()) finish_publishing();
}

std::vector<LogicalTensor> ParameterStore::describe(const std::string& prefix, const std::string& suffix,
                                                    const Tensors& slices) const {
  std::vector<LogicalTensor> tensors;
  for (std::size_t index = 0; index < shards_.size(); ++index) {
    for (const auto& [parameter, in_parameter, in_shard, length] : shards_[index].overlaps()) {
      LogicalTensor& tensor =
          tensors.emplace_back(LogicalTensor{.name = fmt::format("{}{}{}", prefix, parameter->name, suffix),
                                             .shape = parameter->shape,
                                             .replica = replicas_->rank() > 0});
      if (length > 0) tensor.pieces.push_back({in_parameter, slices[index].narrow(0, in_shard, length)});
    }
  }
  return tensors;
}

std::vector<LogicalTensor> ParameterStore::describe_weights() const {
  Tensors weights;
  for (const Shard& shard : shards_) weights.push_back(shard.weights);
  return describe(std::string(kWeightsPrefix), "", weights);
}

void ParameterStore::start_gather(const Block& block) {
  const Shard& shard = (block.trainable() ? shards_ : frozen_shards_)[index_of(block)];
  const std::int64_t length = shard.weights.numel();
  shard.block->values = empty_tensor({length * layout_.shards()}, compute_.options());
  // Converted from the masters each time: a stored bf16 slice would add an eighth to a rank's state.
  const Tensor own = shard.block->values.narrow(0, shard.begin, length).copy_(shard.weights);
  gathering_ = shard_group_->start_all_gather(shard.block->values, own);
  prefetched_ = shard.block;
}

void ParameterStore::drop_prefetched() {
  gathering_.wait();
  if (prefetched_ != nullptr) std::exchange(prefetched_, nullptr)->values.reset();
}

void ParameterStore::gather(Block& block, const Block* next) {
  if (block.trainable()) publishing_[index_of(block)].wait();
  if (stays_gathered(block)) return;
  if (prefetched_ != &block) {
    drop_prefetched();
    start_gather(block);
  }
  gathering_.wait();
  prefetched_ = nullptr;
  if (next != nullptr && next != &block) start_gather(*next);
}

void ParameterStore::release(Block& block) {
  if (!stays_gathered(block)) block.values.reset();
}

void ParameterStore::begin_micro_batch(bool first, bool last) {
  if (!first) require_all_visited();
  first_micro_batch_ = first;
  last_micro_batch_ = last;
  // All at once: made during backward, they would break up the holes that passing blocks reuse.
  for (Shard& shard : shards_) {
    if (layout_.shards_gradients() && !shard.gradients.defined())
      shard.gradients = shard.weights.new_empty(shard.weights.sizes());
  }
}

void ParameterStore::open_gradients(Block& block) {
  const std::size_t index = index_of(block);
  if (std::exchange(gradient_states_[index], GradientState::kOpen) == GradientState::kOpen) return;
  Shard& shard = shards_[index];
  const std::int64_t length = shard.weights.numel();
  // Allocated at first use, so that a model that only generates has none.
  if (!block.gradients.defined()) block.gradients = shard.weights.new_empty({length * layout_.shards()});
  if (!shard.gradients.defined()) shard.gradients = block.gradients.narrow(0, shard.begin, length);
  if (layout_.shards_gradients() || first_micro_batch_) block.clear_gradients();
}

void ParameterStore::close_gradients(Block& block) {
  const std::size_t index = index_of(block);
  gradient_states_[index] = GradientState::kClosed;
  block.settle_gradients();
  if (layout_.shards_gradients()) {
    reducer_.reduce(shards_[index].gradients, std::exchange(block.gradients, {}),
                    {first_micro_batch_, last_micro_batch_});
  } else if (last_micro_batch_) {
    reducer_.reduce(shards_[index].gradients, block.gradients, {.first = true, .last = true});
  }
}

void ParameterStore::require_all_visited() {
  for (std::size_t index = 0; index < shards_.size(); ++index) {
    TORCH_CHECK(std::exchange(gradient_states_[index], GradientState::kUntouched) == GradientState::kClosed,
                "the model did not visit its block ", shards_[index].block->name(),
                "; visit it in every micro-batch, or make it frozen");
  }
}

void ParameterStore::finish_gradients() {
  reducer_.finish();
  require_all_visited();
}

}  // namespace kgtrain
