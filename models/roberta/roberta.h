#pragma once

#include <deque>

#include "kernels/ops/residual.h"
#include "models/family.h"
#include "models/sublayers.h"
#include "shards/pass.h"

namespace kgtrain {

extern const ModelFamily kRobertaFamily;

// RoBERTa's encoder. Parameters have the names that Transformers gives them.
class Roberta {
 public:
  // The row of the first position.
  static constexpr std::int64_t kPositionOffset = 2;

  // With `frozen_layers`, the embeddings and so many of the lowest layers do not train.
  explicit Roberta(const Architecture& architecture, std::int64_t frozen_layers = 0);

  const Architecture& architecture() const { return architecture_; }
  Blocks& blocks() { return blocks_; }
  std::int64_t frozen_layers() const { return frozen_layers_; }

  // Some of a text's tokens; without indices, all.
  struct Selection {
    Tensor indices;  // [selected]
    Packing rows;
  };

  // The last layer's states, [tokens, width]. With `wanted` they are [selected, width], which spares the
  // other tokens the last feed-forward network.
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

  Architecture architecture_;
  std::int64_t frozen_layers_;
  Blocks blocks_;
  Block* word_block_ = nullptr;
  Block* position_block_ = nullptr;
  Weight words_, positions_, token_types_;
  NormLayer embedding_norm_;
  Dropout embedding_dropout_;
  std::deque<Layer> layers_;
};

}  // namespace kgtrain
