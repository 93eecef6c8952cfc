#include "models/cost.h"

namespace kgtrain {

double training_flops(const Architecture& model, const Example& example, std::int64_t classes) {
  const double source = std::ssize(example.source);
  const double target = std::ssize(example.target);
  const double concepts = std::ssize(example.concepts);
  const double width = model.width;
  const double square = width * width;
  const auto feed_forward = [&](const StackShape& stack) {
    return (model.gated ? 3 : 2) * width * stack.feed_forward_width;
  };
  // Projections of the queries and outputs, of the keys and values, and the two products over visible pairs.
  const auto attention = [&](const StackShape& stack, double queries, double keys, double pairs) {
    return 2 * stack.inner_width * (width * (queries + keys) + pairs);
  };

  const double graph_encoders = model.graph_encoder_layers();
  const double attending_encoders = model.encoder.layers() - (model.graph.graft ? 0 : graph_encoders);
  double products =
      attending_encoders * attention(model.encoder, source, source, source * source) +
      model.encoder.layers() * source * feed_forward(model.encoder) +
      model.decoder.layers() *
          (attention(model.decoder, target, target, target * (target + 1) / 2) +
           attention(model.decoder, target, source, target * source) + target * feed_forward(model.decoder)) +
      target * width * classes;

  // A product of frozen vectors needs no gradient for its input: two thirds of the work.
  constexpr double kFrozen = 2.0 / 3;
  double slots = 0;
  for (const ConceptMention& mention : example.concepts) slots += 1 + std::ssize(mention.neighbours);
  // Of a graph attention, only the values take a product of any size.
  const double refining = example.with_neighbours ? kFrozen * slots + concepts : kFrozen * concepts;
  products += graph_encoders * concepts * square * (kFrozen + 2 + (model.graph.graft ? 1 : 0)) +
              model.graph_decoder_layers() *
                  (refining * square + attention(model.decoder, target, concepts, target * concepts) +
                   2 * target * square);
  return 6 * products;  // A multiplication and an addition, forward and twice backward.
}

}  // namespace kgtrain
