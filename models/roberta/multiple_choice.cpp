#include "models/roberta/multiple_choice.h"

#include <ATen/ops/cross_entropy_loss.h>

#include <limits>

namespace kgtrain {
namespace {

Linear add_dense(Block& head, const char* name, std::int64_t outputs, const Architecture& model) {
  return add_linear(head, {{.name = name,
                            .outputs = outputs,
                            .inputs = model.width,
                            .initial = Initial::normal(model.initial_scale),
                            .biased = true,
                            .added = true}});
}

}  // namespace

struct RobertaForMultipleChoice::Packed {
  Sequences text;
  Roberta::Selection first_tokens;  // One for each choice.
  Packing questions;                // Over those rows.
  Tensor answers;
};

std::int64_t ChoiceExample::tokens() const {
  std::int64_t count = 0;
  for (const TokenIds& choice : choices) count += std::ssize(choice);
  return count;
}

RobertaForMultipleChoice::RobertaForMultipleChoice(const Architecture& architecture,
                                                   std::int64_t frozen_layers)
    : encoder_(architecture, frozen_layers),
      head_(blocks().emplace_back("classifier")),
      pooler_(add_dense(head_, "roberta.pooler.dense", architecture.width, architecture)),
      classifier_(add_dense(head_, "classifier", 1, architecture)),
      dropout_(head_.name(), architecture.dropout) {}

RobertaForMultipleChoice::Packed RobertaForMultipleChoice::pack(Questions questions,
                                                                const std::vector<RandomKey>& keys,
                                                                at::Device device) {
  std::vector<Example> sequences;
  std::vector<RandomKey> choice_keys;
  std::vector<std::int64_t> first_tokens, choice_counts, answers;
  std::int64_t rows = 0;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    const std::vector<TokenIds>& choices = questions[i]->choices;
    for (std::int64_t choice = 0; choice < std::ssize(choices); ++choice) {
      sequences.push_back({.source = choices[choice]});
      first_tokens.push_back(rows);
      rows += std::ssize(choices[choice]);
      if (!keys.empty()) choice_keys.push_back(keys[i].with(choice));
    }
    choice_counts.push_back(std::ssize(choices));
    answers.push_back(questions[i]->answer);
  }
  return {pack_sources(sequences, choice_keys, device),
          {to_tensor(first_tokens, device),
           Packing::dense(std::vector<std::int64_t>(sequences.size(), 1), device, choice_keys)},
          Packing::dense(choice_counts, device),
          to_tensor(answers, device)};
}

Tensor RobertaForMultipleChoice::score(const Tensor& states, const Packed& packed) const {
  // In fp32, since bf16 would round near scores to ties.
  const Tensor pooled = pooler_(states).to(at::kFloat).tanh();
  return dropout_.on(packed.first_tokens.rows)
      .apply_plainly(pooled)
      .mul(classifier_.weight.variable())
      .sum(1)
      .add(classifier_.bias.variable());
}

Tensor RobertaForMultipleChoice::loss(Pass& pass, Questions questions, const std::vector<RandomKey>& keys,
                                      double weight, at::Device device) {
  const Packed packed = pack(questions, keys, device);
  const Tensor states = encoder_.encode(pass, packed.text, packed.first_tokens);
  return pass.finish(head_, [&] {
    const Packing::Padded& table = packed.questions.padded();
    const Tensor logits = score(states, packed)
                              .take(table.rows)
                              .masked_fill(table.real.logical_not(), std::numeric_limits<float>::lowest());
    return at::cross_entropy_loss(logits, packed.answers, {}, at::Reduction::Sum).mul(weight);
  });
}

Tensor RobertaForMultipleChoice::scores(Pass& pass, Questions questions, at::Device device) {
  const Packed packed = pack(questions, {}, device);
  const Tensor states = encoder_.encode(pass, packed.text, packed.first_tokens);
  return pass.visit(head_, [&] { return score(states, packed); });
}

double RobertaForMultipleChoice::training_flops(const ChoiceExample& question) const {
  const Architecture& model = architecture();
  const double width = model.width;
  // A frozen layer has no backward, which is two thirds of the work.
  const double layers = model.encoder.layers() - 2.0 / 3 * encoder_.frozen_layers();
  double products = 0;
  for (const TokenIds& choice : question.choices) {
    const double length = std::ssize(choice);
    const double a_token = width * (4 * width + 2 * model.encoder.feed_forward_width + 2 * length);
    const double spared = (length - 1) * 2 * width * model.encoder.feed_forward_width;
    products += layers * length * a_token - spared + width * width;
  }
  return (model.lora ? 4 : 6) * products;  // Frozen weights take no gradients.
}

Footprint RobertaForMultipleChoice::footprint(const MicroBatchShape& shape,
                                              const DeviceAndPrecision& compute) {
  Footprint needs = encoder_footprint(architecture(), encoder_.frozen_layers(), shape, compute);
  needs.add_blocks(blocks());
  return needs;
}

}  // namespace kgtrain
