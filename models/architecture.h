#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "kernels/low_rank.h"
#include "kernels/ops/activation_kind.h"

namespace kgtrain {

// Which of BART's layers, in the upper half of each stack, read the graph.
struct GraphLayers {
  bool encoder = false;
  bool decoder = false;
  bool graft = true;  // Else `replace`: graph encoder layers lose their self-attention.

  bool any() const { return encoder || decoder; }
};

// What a stage may change in a published model.
struct ArchitectureChanges {
  std::optional<std::int64_t> encoder_layers;  // Keeps that many: evenly spaced, or an encoder's lowest.
  std::optional<std::int64_t> decoder_layers;
  std::optional<double> dropout;  // Every dropout rate.
  std::int64_t least_vocabulary = 0;
  std::optional<GraphLayers> graph;
  std::optional<LowRank> lora;
};

struct StackShape {
  std::vector<std::int64_t> published_layers;  // The index of each layer in the published weights.
  std::int64_t published_count = 0;
  std::int64_t heads = 0;
  std::int64_t inner_width = 0;  // Of all heads together.
  std::int64_t feed_forward_width = 0;
  std::int64_t group_size = 1;  // The query heads that share a head of keys and values.

  std::int64_t key_width() const { return inner_width / group_size; }
  std::int64_t layers() const { return std::ssize(published_layers); }
  std::int64_t first_graph_layer() const { return layers() / 2; }
  std::int64_t upper_layers() const { return layers() - first_graph_layer(); }
};

// Attention takes the square of a sequence's length, so even a model without a limit needs one.
constexpr std::int64_t kMostTokens = 8192;

struct ModelFamily;

// A model's shapes, from Transformers' config.json.
struct Architecture {
  const ModelFamily* family = nullptr;
  std::int64_t vocabulary = 0;
  std::int64_t published_vocabulary = 0;
  std::int64_t width = 0;
  StackShape encoder;  // Without layers in a model that is a decoder alone.
  StackShape decoder;  // Without layers in a model that is an encoder alone.
  Activation activation = Activation::kRelu;
  bool gated = false;
  bool tied = true;
  bool published_may_be_tied = false;  // Then an output matrix that the file lacks starts as the embedding.
  bool rms_norm_first = false;  // An RMS norm before each sublayer, as in T5, not a LayerNorm after it.
  double embedding_scale = 1;
  double output_scale = 1;
  double norm_epsilon = 1e-5;
  double initial_scale = 0.02;  // BART's deviation; T5's factor.
  double dropout = 0;
  double attention_dropout = 0;
  double activation_dropout = 0;

  std::optional<std::int64_t> positions;  // The limit on a sequence's length; T5 has none.
  std::int64_t buckets = 0;               // T5's relative positions.
  std::int64_t bucket_distance = 0;
  std::int64_t token_types = 0;  // RoBERTa's. We use the first alone.
  std::vector<float>
      rotary_frequencies;            // Llama's, in radians a position, for each pair of a head's columns.
  bool input_biases = false;         // Of its queries, keys and values,
  bool output_bias = false;          // its attention's output,
  bool feed_forward_biases = false;  // and its feed-forward layers.
  bool head_norms = false;           // Qwen3's RMS norm on each head of queries and keys.

  std::optional<std::int64_t> start_token;  // Opens BART's sources and targets.
  std::int64_t end_token = 0;
  std::int64_t decoder_start_token = 0;

  GraphLayers graph;
  std::optional<LowRank> lora;

  std::string json;  // A config.json that gives this architecture without any changes but `lora`.

  // Such a model reads the source as a prompt, and continues it.
  bool is_decoder_only() const { return encoder.layers() == 0; }
  std::int64_t graph_encoder_layers() const { return graph.encoder ? encoder.upper_layers() : 0; }
  std::int64_t graph_decoder_layers() const { return graph.decoder ? decoder.upper_layers() : 0; }
};

enum class ModelKind { kSeq2Seq, kEncoder };

// A `model_type` that is not supported as that kind is an InputError, which lists those that are.
Architecture read_architecture(const std::filesystem::path& model_folder,
                               const ArchitectureChanges& changes = {}, ModelKind kind = ModelKind::kSeq2Seq);

}  // namespace kgtrain
