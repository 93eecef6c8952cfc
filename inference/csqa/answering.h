#pragma once

#include <string>
#include <vector>

#include "cluster/collectives/group.h"
#include "models/roberta/multiple_choice.h"
#include "text/datasets/commonsenseqa.h"

namespace kgtrain {

// Each choice as "<s>G: context</s>Q: question</s>C: choice</s>". `contexts` has one for each choice, or
// none to leave out the G part. Nothing is cut: a sequence that the model cannot hold is an InputError.
std::vector<ChoiceExample> encode_questions(const std::vector<Question>& questions,
                                            const std::vector<std::string>& contexts,
                                            const Tokenizer& tokenizer, const Architecture& model);

struct Answer {
  std::vector<float> scores;  // By choice.

  // The first of equals.
  std::int64_t chosen() const;
  double cross_entropy(std::int64_t right) const;
};

// In batches of about `batch_tokens` tokens. Collective, and every rank gets all answers.
std::vector<Answer> answer_questions(Group& world, RobertaForMultipleChoice& model, ParameterStore& store,
                                     const std::vector<ChoiceExample>& questions, std::int64_t batch_tokens);

}  // namespace kgtrain
