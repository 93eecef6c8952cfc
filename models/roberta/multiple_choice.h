#pragma once

#include <span>
#include <vector>

#include "models/footprint.h"
#include "models/roberta/roberta.h"

namespace kgtrain {

// A question as the model reads it: a sequence for each choice.
struct ChoiceExample {
  std::vector<TokenIds> choices;
  std::int64_t answer = 0;

  std::int64_t tokens() const;
};

// Transformers' RobertaForMultipleChoice: a score for each choice, from its first token's state.
class RobertaForMultipleChoice {
 public:
  using Questions = std::span<const ChoiceExample* const>;

  explicit RobertaForMultipleChoice(const Architecture& architecture, std::int64_t frozen_layers = 0);

  const Architecture& architecture() const { return encoder_.architecture(); }
  Blocks& blocks() { return encoder_.blocks(); }

  // The weighted sum of the answers' cross-entropies. Runs backward in a training pass. `keys` has one for
  // each question, or none to turn dropout off.
  Tensor loss(Pass& pass, Questions questions, const std::vector<RandomKey>& keys, double weight,
              at::Device device);
  // [choices] in fp32: the first question's choices, then the second's, and so on.
  Tensor scores(Pass& pass, Questions questions, at::Device device);

  double training_flops(const ChoiceExample& question) const;
  // The shape's examples are single choices.
  Footprint footprint(const MicroBatchShape& shape, const DeviceAndPrecision& compute);

 private:
  struct Packed;

  static Packed pack(Questions questions, const std::vector<RandomKey>& keys, at::Device device);
  Tensor score(const Tensor& states, const Packed& packed) const;

  Roberta encoder_;
  Block& head_;
  Linear pooler_;
  Linear classifier_;
  Dropout dropout_;
};

}  // namespace kgtrain
