#pragma once

#include <deque>
#include <filesystem>
#include <optional>

#include "kernels/residual.h"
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
  explicit Roberta(const Architecture& architecture);

  const Architecture& architecture() const { return architecture_; }
  Blocks& blocks() { return blocks_; }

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

  void add_layer(const std::string& name);

  Architecture architecture_;
  Blocks blocks_;
  Weight words_, positions_, token_types_;
  NormLayer embedding_norm_;
  Dropout embedding_dropout_;
  std::deque<Layer> layers_;
};

// The published weights in `folder`. A head that they lack gets seeded values.
ParameterSource roberta_weights(const std::filesystem::path& folder, RandomKey seed = RandomKey(0));

}  // namespace kgtrain
