#pragma once

#include <deque>
#include <filesystem>
#include <optional>

#include "kernels/ops/residual.h"
#include "models/architecture.h"
#include "models/batch.h"
#include "models/sublayers.h"
#include "shards/parameter_store.h"
#include "shards/pass.h"

namespace kgtrain {

// With its first `layers` layers, or all. It has no decoder.
Architecture read_roberta_architecture(const std::filesystem::path& folder,
                                       std::optional<std::int64_t> layers = {});

// RoBERTa's encoder. Parameters have the names that Transformers gives them.
class Roberta {
 public:
  // With `frozen_layers`, the embeddings and so many of the lowest layers do not train.
  explicit Roberta(const Architecture& architecture, std::int64_t frozen_layers = 0);

  const Architecture& architecture() const { return architecture_; }
  Blocks& blocks() { return blocks_; }  // Those that train.

  std::int64_t frozen_layers() const { return frozen_layers_; }
  std::int64_t frozen_parameters() const;
  // Frozen blocks are in no checkpoint, so every start fills them. Each rank holds them whole. Collective.
  void fill_frozen(Group& world, const DeviceAndPrecision& compute, const ParameterSource& source);

  // Some of a text's tokens; without indices, all.
  struct Selection {
    Tensor indices;
    Packing rows;
  };

  // The last layer's state of each token, or of those `wanted`, which spares the others its feed-forward
  // network.
  Tensor encode(Pass& pass, const Sequences& text, const Selection& wanted = {});

 private:
  struct Layer {
    Block& block;
    SelfAttention attention;
    FeedForward feed_forward;
    NormLayer attention_norm, output_norm;
    Dropout attention_dropout, output_dropout;

    Tensor operator()(const Tensor& x, const Packing& rows, const Selection& wanted) const;
  };

  void add_layer(Block& block);
  Tensor embed(Pass& pass, const Sequences& text);
  Tensor through_layers(Pass& pass, Tensor states, const Packing& rows, std::int64_t begin, std::int64_t end,
                        const Selection& wanted) const;

  Architecture architecture_;
  std::int64_t frozen_layers_;
  Blocks blocks_, frozen_blocks_;
  Blocks& embedding_blocks_;
  std::optional<ParameterStore> frozen_store_;
  Weight words_, positions_, token_types_;
  NormLayer embedding_norm_;
  Dropout embedding_dropout_;
  std::deque<Layer> layers_;
};

// The published weights in `folder`. A head that they lack gets seeded values.
ParameterSource roberta_weights(const std::filesystem::path& folder, RandomKey seed = RandomKey(0));

}  // namespace kgtrain
