#include "models/bart/graph_cost.h"

#include "cluster/devices/devices.h"
#include "kernels/dispatch.h"
#include "models/cost.h"

namespace kgtrain {

double graph_multiplications(const Architecture& model, const Example& example) {
  const double source = std::ssize(example.source);
  const double target = std::ssize(example.target);
  const double concepts = std::ssize(example.concepts);
  const double width = model.width;
  const double square = width * width;
  const double encoders = model.graph_encoder_layers();
  const double replaced_attention =
      model.graph.graft
          ? 0
          : encoders * attention_multiplications(model.encoder, width, source, source, source * source);

  // A matmul of frozen vectors needs no gradient for its input: two thirds of the work.
  constexpr double kFrozen = 2.0 / 3;
  double slots = 0;
  for (const ConceptMention& mention : example.concepts) slots += 1 + std::ssize(mention.neighbours);
  // Of a graph attention, only the values take a matmul of any size.
  const double refining = example.with_neighbours ? kFrozen * slots + concepts : kFrozen * concepts;
  const double decoder_layer =
      refining * square +
      attention_multiplications(model.decoder, width, target, concepts, target * concepts) +
      2 * target * square;
  return encoders * concepts * square * (kFrozen + 2 + (model.graph.graft ? 1 : 0)) +
         model.graph_decoder_layers() * decoder_layer - replaced_attention;
}

// Graph layers work in fp32, mostly on the concepts, which are about half as many as the source's tokens.
Seq2Seq::ExtraMemory graph_memory(const Architecture& model, double source, double target,
                                  const DeviceAndPrecision& compute) {
  if (!model.graph.any()) return {};
  const double weight_copies = use_tuned_kernels() ? 0 : 6;  // Square matrices, in fp32.
  const double width = model.width;
  const double for_concepts = compute.device.is_cpu()
                                  ? 20 * source * width * compute.value_bytes()
                                  : (12 * source + weight_copies * width) * width * sizeof(float);
  return {.layers = model.graph_encoder_layers() + model.graph_decoder_layers(),
          .bytes_per_layer = for_concepts + 4 * target * width * compute.value_bytes()};
}

}  // namespace kgtrain
