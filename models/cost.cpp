#include "models/cost.h"

namespace kgtrain {

double attention_multiplications(const StackShape& stack, double width, double queries, double keys,
                                 double pairs) {
  // The projections of queries and outputs, those of keys and values, and the two matmuls over the pairs.
  return 2 * (stack.inner_width * (width * queries + pairs) + stack.key_width() * width * keys);
}

double training_flops(const Seq2Seq& seq2seq, const Example& example, std::int64_t classes) {
  const Architecture& model = seq2seq.architecture();
  const double source = std::ssize(example.source);
  const double target = std::ssize(example.target);
  const double width = model.width;
  const auto feed_forward = [&](const StackShape& stack) {
    return (model.gated ? 3 : 2) * width * stack.feed_forward_width;
  };
  const auto causal_layer = [&](double tokens) {
    return attention_multiplications(model.decoder, width, tokens, tokens, tokens * (tokens + 1) / 2) +
           tokens * feed_forward(model.decoder);
  };
  const double encoder_layer =
      attention_multiplications(model.encoder, width, source, source, source * source) +
      source * feed_forward(model.encoder);
  const double decoder_layer =
      model.is_decoder_only() ? causal_layer(source + target - 1)
                              : causal_layer(target) + attention_multiplications(model.decoder, width, target,
                                                                                 source, target * source);
  const double plain = model.encoder.layers() * encoder_layer + model.decoder.layers() * decoder_layer +
                       target * width * classes;
  // A multiplication and an addition, forward and twice backward; but a frozen weight needs no gradient. The
  // adapters' own work is left out.
  return (model.lora ? 4 : 6) * plain + 6 * seq2seq.extra_multiplications(example);
}

}  // namespace kgtrain
