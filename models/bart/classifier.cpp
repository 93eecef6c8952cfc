#include "models/bart/classifier.h"

#include "hub/config_json.h"
#include "models/sublayers.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

std::vector<std::string> read_class_labels(const std::filesystem::path& folder) {
  const ConfigJson config(folder);
  if (config.get<std::vector<std::string>>("architectures", std::vector<std::string>()) !=
      std::vector<std::string>{"BartForSequenceClassification"})
    config.reject("this is no BartForSequenceClassification", "use one, such as facebook/bart-large-mnli");
  const ConfigJson names = config.section("id2label");
  std::vector<std::string> labels;
  do {
    labels.push_back(lower_case(names.get<std::string>(std::to_string(labels.size()))));
  } while (names.has(std::to_string(labels.size())));
  return labels;
}

Linear add_head_layer(Block& head, const char* name, std::int64_t outputs, std::int64_t inputs) {
  return add_linear(head,
                    {{.name = head.name() + name, .outputs = outputs, .inputs = inputs, .biased = true}});
}

}  // namespace

BartForSequenceClassification::BartForSequenceClassification(const std::filesystem::path& folder)
    : labels_(read_class_labels(folder)),
      bart_(make_seq2seq(read_architecture(folder))),
      head_(blocks().emplace_back("classification_head")),
      dense_(add_head_layer(head_, ".dense", architecture().width, architecture().width)),
      output_(add_head_layer(head_, ".out_proj", std::ssize(labels_), architecture().width)) {}

// The decoder reads the sequence too, and its last state is classified.
Tensor BartForSequenceClassification::logits(Pass& pass, std::span<const TokenIds> sequences,
                                             at::Device device) {
  std::vector<Example> examples;
  std::vector<std::int64_t> last_rows;
  for (const TokenIds& tokens : sequences) {
    examples.push_back({.source = tokens, .target = tokens});
    last_rows.push_back((last_rows.empty() ? -1 : last_rows.back()) + std::ssize(tokens));
  }
  const Tensor states = bart_->states_before_labels(pass, bart_->prepare(examples, {}, {}, device));
  return pass.visit(
      head_, [&] { return output_(dense_(states.index_select(0, to_tensor(last_rows, device))).tanh()); });
}

}  // namespace kgtrain
