#include "models/cost.h"

#include "models/seq2seq.h"

namespace kgtrain {
namespace {

double graph_layer_count(bool present, const StackShape& stack) {
  return present ? stack.layers() - stack.first_graph_layer() : 0;
}

}  // namespace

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

  const double graph_encoders = graph_layer_count(model.graph.encoder, model.encoder);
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
              graph_layer_count(model.graph.decoder, model.decoder) *
                  (refining * square + attention(model.decoder, target, concepts, target * concepts) +
                   2 * target * square);
  return 6 * products;  // A multiplication and an addition, forward and twice backward.
}

Footprint footprint_of(const Seq2Seq& seq2seq, std::int64_t tokens, double target_share, bool recompute) {
  const Architecture& model = seq2seq.architecture();
  const double target = tokens * target_share;
  const double source = tokens - target;
  const double width = model.width;
  // ReLU keeps its output alone; other activations their input too.
  const double feed_forward_copies =
      (model.gated ? 3 : 2) - (!model.gated && model.activation == Activation::kRelu ? 1 : 0);
  const double encoder_layer = source * (4 * width + 4 * model.encoder.inner_width +
                                         feed_forward_copies * model.encoder.feed_forward_width);
  const double decoder_layer = target * (6 * width + 6 * model.decoder.inner_width +
                                         feed_forward_copies * model.decoder.feed_forward_width) +
                               source * 2 * model.decoder.inner_width;
  // Graph layers work in fp32, mostly on the concepts, which are about half as many as the source's tokens.
  const double graph_layer = 20 * source * width + 4 * target * width;
  const double graph_layers = graph_layer_count(model.graph.encoder, model.encoder) +
                              graph_layer_count(model.graph.decoder, model.decoder);
  const double largest_layer = std::max(encoder_layer, decoder_layer) + (model.graph.any() ? graph_layer : 0);

  Footprint footprint{
      .activations = static_cast<std::int64_t>(model.encoder.layers() * encoder_layer +
                                               model.decoder.layers() * decoder_layer +
                                               graph_layers * graph_layer + largest_layer),
      .recomputed_activations = static_cast<std::int64_t>(
          width * (model.encoder.layers() * source + model.decoder.layers() * target) + 2 * largest_layer),
      .logits = static_cast<std::int64_t>(target) * model.vocabulary,
      .recompute = recompute};
  for (const Block& block : seq2seq.blocks()) footprint.block_sizes.push_back(block.size());
  return footprint;
}

}  // namespace kgtrain
