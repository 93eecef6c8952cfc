#include "models/footprint.h"

#include <cmath>

#include "kernels/dispatch.h"
#include "models/seq2seq.h"

namespace kgtrain {
namespace {

constexpr double kFp32 = 4;

// The bytes that the parts of a layer keep for backward, for one token. The tuned kernels keep only
// values of the compute type. The plain operators keep fp32 copies and dropout's factors too.
class KeptBytes {
 public:
  KeptBytes(const Architecture& model, const DeviceAndPrecision& compute)
      : model_(model), plain_(!use_tuned_kernels()), value_(compute.value_bytes()) {}

  double encoder_layer() const { return layer_without_source(model_.encoder); }
  double layer_without_source(const StackShape& stack) const {
    // A head's norm keeps its input.
    const double normalised_heads = model_.head_norms ? value_ * (stack.inner_width + stack.key_width()) : 0;
    return 2 * residual() + attention(stack) + normalised_heads + feed_forward(stack);
  }
  double decoder_layer() const {
    // The keys and values of the source are counted apart.
    return 3 * residual() + 1.5 * attention(model_.decoder) + feed_forward(model_.decoder);
  }
  double source_keys_and_values() const { return attention(model_.decoder) / 2; }
  double hidden_state() const { return value_ * model_.width; }

 private:
  // Queries, keys, values and the output. No scores are kept.
  double attention(const StackShape& stack) const {
    return 2 * value_ * (stack.inner_width + stack.key_width());
  }

  // Dropout, the sum and the norm.
  double residual() const {
    if (!plain_) return 2 * hidden_state();
    const double fp32_copies = 1 + (model_.rms_norm_first ? 1 : 0) + (model_.dropout > 0 ? 1 : 0);
    // Where the norm comes first, a layer's output is a further tensor.
    return fp32_copies * kFp32 * model_.width + (model_.rms_norm_first ? 1.5 : 1) * hidden_state();
  }

  double feed_forward(const StackShape& stack) const {
    const bool drops = plain_ && model_.activation_dropout > 0;
    // ReLU keeps its output alone; other activations their input too.
    const bool output_alone = !model_.gated && model_.activation == Activation::kRelu && !drops;
    const double values = model_.gated ? (plain_ ? 4 : 3) : (output_alone ? 1 : 2);
    return (values * value_ + (drops ? kFp32 : 0)) * stack.feed_forward_width;
  }

  const Architecture& model_;
  bool plain_;
  double value_;
};

// Plain attention pads a micro-batch's examples to the longest while it runs.
double padded_attention_bytes(const Architecture& model, const MicroBatchShape& shape) {
  if (use_tuned_kernels()) return 0;
  constexpr double kForEachScore = 20;  // The softmax, dropout's factors, the weights and their gradients.
  constexpr double kForEachInput = 30;  // Queries, keys and values, and their gradients.
  const StackShape& stack = model.is_decoder_only() ? model.decoder : model.encoder;
  const double longest = model.is_decoder_only()
                             ? shape.lengths.longest_source + shape.lengths.longest_target
                             : std::max(shape.lengths.longest_source, shape.lengths.longest_target);
  // A micro-batch that has the longest example has room for so many others.
  const double examples = 1 + std::max(0.0, shape.tokens - longest) / shape.lengths.mean;
  return examples * longest * (kForEachScore * stack.heads * longest + kForEachInput * stack.inner_width);
}

}  // namespace

Footprint footprint_of(const Seq2Seq& seq2seq, const MicroBatchShape& shape,
                       const DeviceAndPrecision& compute) {
  const Architecture& model = seq2seq.architecture();
  const KeptBytes kept(model, compute);
  const double target = shape.tokens * shape.lengths.target_share;
  const double source = shape.tokens - target;
  const double encoder_layer = source * kept.encoder_layer();
  const double decoded = model.is_decoder_only() ? shape.tokens : target;
  const double decoder_layer = model.is_decoder_only()
                                   ? decoded * kept.layer_without_source(model.decoder)
                                   : target * kept.decoder_layer() + source * kept.source_keys_and_values();
  const Seq2Seq::ExtraMemory extra = seq2seq.extra_memory(source, target, compute);
  const double all_layers = model.encoder.layers() * encoder_layer + model.decoder.layers() * decoder_layer +
                            extra.layers * extra.bytes_per_layer;
  const double largest_layer = std::max(encoder_layer, decoder_layer) + extra.bytes_per_layer;
  const double layer_outputs =
      kept.hidden_state() * (model.encoder.layers() * source + model.decoder.layers() * decoded);

  Footprint footprint{.activation_bytes = std::llround(all_layers + largest_layer),
                      .recomputed_activation_bytes = std::llround(layer_outputs + 2 * largest_layer),
                      .attention_bytes = std::llround(padded_attention_bytes(model, shape)),
                      .logits = static_cast<std::int64_t>(target) * model.vocabulary,
                      .recompute = shape.recompute};
  footprint.add_blocks(seq2seq.blocks());
  return footprint;
}

Footprint encoder_footprint(const Architecture& model, std::int64_t frozen_layers,
                            const MicroBatchShape& shape, const DeviceAndPrecision& compute) {
  const KeptBytes kept(model, compute);
  const double layers = model.encoder.layers() - frozen_layers;
  const double layer = shape.tokens * kept.encoder_layer();
  return {
      .activation_bytes = std::llround((layers + 1) * layer),
      .recomputed_activation_bytes = std::llround(layers * shape.tokens * kept.hidden_state() + 2 * layer),
      .attention_bytes = std::llround(padded_attention_bytes(model, shape)),
      .recompute = shape.recompute};
}

}  // namespace kgtrain
